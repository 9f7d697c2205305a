"""Products are proposed for lines that find none."""

import pytest

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.data.catalogue import Listed, Search
from huellitas_desktop.shop.catalogue.proposals.certainty import Certainty
from huellitas_desktop.shop.catalogue.proposals.comparison import Named
from huellitas_desktop.shop.catalogue.proposals.ranking import rank
from huellitas_desktop.shop.catalogue.proposals.wording import wording
from huellitas_desktop.shop.catalogue.sizes import differences
from tests.support import lists

OURS = [
    "Royal Canin Medium Adult x 15 kg",
    "Royal Canin Medium Adult x 3 kg",
    "Royal Canin Maxi Adult x 15 kg",
    "Semillas de chía x 15 kg",
    "Pro Plan Cachorro Pollo x 7,5 kg",
    "Pro Plan Cachorro Cordero x 7,5 kg",
    "Filtro externo AquaFlow AF-2200B",
    "Filtro externo AquaFlow AF-1200B",
]


def ranked(lines, products=OURS, known=None):
    return rank(list(map(Named, lines)), list(map(Named, products)), known or {}, Progress())


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("R.CANIN MED AD 15KG", 0),
        ("royal canin medium adulto 3000 gr", 1),
        ("PROPLAN CACH CORD 7.5K", 5),
        ("PRO PLAN CCHRR POLLO X7,5KG", 4),
        ("Aquaflow filter AF1200", 7),
    ],
)
def test_the_right_product_comes_first(line, first):
    assert ranked([line])[0].products[0] == first


def test_another_size_is_never_sure_and_a_stranger_has_nothing():
    found = ranked(["Royal Canin Maxi Adult x 20 kg", "Heno de alfalfa"])
    assert found[0].certainty is not Certainty.SURE
    assert found[1][:2] == (Certainty.NONE, [])


def test_a_suppliers_own_words_are_learnt_from_its_links():
    products = [
        f"{brand} {age} 3 kg"
        for brand in ("Luna", "Astro", "Cometa")
        for age in ("Senior", "Cachorro")
    ]
    lines = ["LUNA BABY 3KG", "ASTRO BABY 3KG", "COMETA BABY 3KG"]
    assert ranked(lines[2:], products)[0].chance < 0.6
    learnt = ranked(lines, products, {0: 1, 1: 3})[2]
    assert (learnt.certainty, learnt.products[0]) == (Certainty.SURE, 5)


@pytest.mark.parametrize(
    ("size", "priced"), [((250, 120, 41), True), ((250, 120, 41), False), ((1200, 500, 21), True)]
)
def test_an_abbreviated_list(size, priced):
    """In the long one, strangers beside their siblings must not teach that ADLT is Senior."""
    ours, theirs, truth = lists.task(*size)
    products = [Named(name, brand, price * priced) for name, brand, price in ours]
    found = list(rank([Named(*one) for one in theirs], products, {}, Progress()).values())
    pairs = list(zip(found, truth, strict=True))
    linkable = sum(one is not None for one in truth)
    sure = [one.products[0] == right for one, right in pairs if one.certainty is Certainty.SURE]
    assert sum(one.products[:1] == [right] for one, right in pairs) >= 0.95 * linkable
    assert sum(sure) >= max(0.7 * linkable, 0.97 * len(sure))


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("Sobre 12x85g", (85, 12, 0)),
        ("Yogur fru190", (190, 0, 0)),
        ("Correa 1,5 mts x 2", (0, 2, 1500)),
    ],
)
def test_sizes_are_read_in_one_unit(name, sizes):
    assert wording(name).sizes == sizes


def test_a_search_takes_the_starts_of_words_in_any_order():
    search = Search([Listed(str(at), "", name, "", "", "") for at, name in enumerate(OURS)])
    assert [one.sku for one in search.find("7,5 cord plan", 5)] == ["5"]


@pytest.mark.parametrize(
    "line",
    [
        "R.CANIN MED PUPPY 15KG",
        "R.CANIN MED JR 15KG",
        "R.CANIN MINI AD 15KG",
        "WHISKAS POUCH POLLO 12X85G",
    ],
)
def test_another_age_breed_or_pack_is_never_sure(line):
    products = [Named("Royal Canin Medium Adult 15 kg"), Named("Whiskas Pouch Pollo 85 g")]
    found = rank([Named(line)], products, {}, Progress())[0]
    assert found.certainty is not Certainty.SURE
    assert differences(line, products[found.products[0]].name)
