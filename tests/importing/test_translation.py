from dataclasses import replace

import keyring
import pytest

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.imports import loading, translating
from huellitas_desktop.shop.catalogue.rules.translate import Translate
from tests.support.keyring import MemoryKeyring
from tests.support.shop import codes
from tests.support.translation import UNKNOWN

KEY, RULES = "s3cret-key", (Translate("es"),)
LIST = "sku,name,category,brand\nA,Cat wand,Cats,Acme\nB,Salt & sand,Cats,\n"


@pytest.fixture(params=["google", "libretranslate"])
def server(request, shop, translation_server):
    keyring.set_keyring(MemoryKeyring())
    translation_server.key = KEY
    url = translation_server.url + "/language/translate/v2" * (request.param == "google")
    shop.workspace, _trial = translating.set_up(shop.workspace, request.param, url, KEY, Progress())
    translation_server.requests.clear()
    return translation_server


def test_off_until_configured(shop):
    assert "Translation is off" in shop.run("products", LIST, rules=RULES).message


def test_each_text_is_sent_once_ever_and_its_original_kept(shop, server):
    shop.load("products", LIST + "C,Secret,,\nC,Secret too,,\n", rules=RULES)
    assert shop.table("products", "name", "category", "brand") == [
        ("Varita", "Gatos", "Acme"),
        ("es:Salt & sand", "Gatos", ""),
    ]
    shop.load("products", LIST, {"unchanged": 2}, rules=RULES)
    assert [text for request in server.requests for text in request["q"]] == [
        "Cat wand",
        "Salt & sand",
        "Cats",
    ]
    assert ("Cat wand", "Varita") in shop.sql("SELECT original, translation FROM hd_translation")
    assert not [
        path
        for path in shop.workspace.home.rglob("*")
        if path.is_file() and KEY.encode() in path.read_bytes()
    ]


def test_a_product_is_the_same_one_in_either_language(shop, server):
    text = "name,price\nCat wand,5\n"
    shop.load("products", text)
    shop.load("products", text, {"updated": 1}, rules=RULES)
    shop.load("products", text, {"unchanged": 1}, rules=RULES)


def test_many_and_long_texts_keep_within_the_limits(shop, server):
    rows = "".join(f"A{n:03},Item {n},{n} {'ñ' * 900}\n" for n in range(150))
    assert codes(shop.load("products", "sku,name,description\n" + rows, rules=RULES)) == []
    assert all(
        text.startswith("es:")
        for row in shop.table("products", "name", "description")
        for text in row
    )


def test_one_text_that_is_too_long_spoils_no_other(shop, server):
    run = shop.load("products", f"sku,name,description\nA,Cat wand,{'x' * 99_000}\n", rules=RULES)
    assert (shop.table("products", "name"), codes(run)) == (["Varita"], [(2, "not-translated")])


@pytest.mark.parametrize(
    ("failure", "words"),
    [
        (
            (403, {"error": {"code": 403, "message": "Daily Limit Exceeded"}}),
            "Daily Limit Exceeded",
        ),
        ((429, {"error": "Slowdown: 20 per minute"}), "Slowdown"),
        ((400, {"error": f"bad {KEY}"}), "bad …"),
        ((502, b"<html>"), "(502) was not a translation"),
        ((200, {"translatedText": ["x", "y"], "data": {"translations": []}}), "not a translation"),
    ],
)
def test_a_failure_leaves_the_text_and_says_so(shop, server, failure, words):
    server.failure = failure
    attempt = shop.attempt("products", LIST, rules=RULES)
    server.failure, sent = None, len(server.requests)
    run = loading.load_reviewed(shop.workspace, attempt, Progress())
    assert words in run.problems[0].message(attempt.kind)
    assert (shop.table("products", "name")[0], len(server.requests)) == ("Cat wand", sent)
    shop.load("products", LIST, {"updated": 2}, rules=RULES)


def test_a_server_that_is_down(shop, server):
    server.stop()
    assert (
        "could not be reached"
        in shop.load("products", LIST, rules=RULES).problems[0].details["reason"]
    )


def test_a_wrong_key_or_no_keyring_saves_nothing(shop, translation_server):
    translation_server.key = KEY
    for key, words in (("wrong", "Invalid API key …"), (KEY, "no keyring")):
        with pytest.raises(Refusal, match=words):
            translating.set_up(
                shop.workspace, "libretranslate", translation_server.url, key, Progress()
            )
    assert list(shop.workspace.home.iterdir()) == []


@pytest.mark.parametrize("server", ["libretranslate"], indirect=True)
def test_a_mixed_catalogue_and_what_was_cached_from_one(shop_on_both, shop, server):
    mixed = f"sku,name\nA,cama para perro\nB,Cat wand\nC,{UNKNOWN}\n"
    shop_on_both.workspace = replace(shop_on_both.workspace, settings=shop.workspace.settings)
    shop = shop_on_both
    assert codes(shop.load("products", mixed, rules=RULES)) == [(4, "not-translated")]
    assert shop.table("products", "name") == ["cama para perro", "Varita", UNKNOWN]
    shop.sql(
        "UPDATE hd_translation SET translation = 'Gato quiere', service = NULL WHERE original = 'Cat wand'"
    )
    shop.sql("UPDATE hd_product SET name = 'Gato quiere' WHERE sku = 'B'")
    shop.load("products", mixed, {"updated": 1, "unchanged": 2}, rules=RULES)
    assert ("Varita", "libretranslate") in shop.sql(
        "SELECT translation, service FROM hd_translation"
    )
