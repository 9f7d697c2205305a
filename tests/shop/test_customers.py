import pytest

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.history import tracing
from huellitas_desktop.shop.customers.customers import CUSTOMERS
from tests.support.shop import codes

PEOPLE = "Correo electrónico;Nombre;Apellido;Teléfono;Domicilio\nAna@Example.com;ANA;o'connor;+54 11 0555;Calle 1\n"


def test_customers_are_recognised_keyed_in_any_case_and_come_back_from_an_export(shop_on_both):
    shop = shop_on_both
    assert shop.load(None, PEOPLE, {"added": 1}).kind == "customers"
    shop.load(None, PEOPLE.replace("Ana@Example", "ANA@example"), {"unchanged": 1})
    assert [*shop.rows("customers")[0].values()] == [
        "ana@example.com",
        "Ana",
        "O'Connor",
        "Calle 1",
        "'+54 11 0555",
        "",
        "false",
    ]
    (twin := shop.another()).load(None, shop.exported("customers"))
    assert twin.exported("customers") == shop.exported("customers")


@pytest.mark.parametrize(
    "text", ["Ana <a.b+c@example.com>", "mailto:a.b+c@example.com", " A.B+C@example.com;"]
)
def test_an_address_as_mail_programs_copy_it(shop, text):
    shop.load("customers", f'email,first_name\n"{text}",Ana\n')
    assert shop.table("customers", "email") == ["a.b+c@example.com"]


@pytest.mark.parametrize(
    "text",
    [
        "ana",
        "ana@example",
        "a b@example.com",
        "a@@example.com",
        "a..b@example.com",
        "a@example,com",
        "a@example.com; b@example.com",
        "@example.com",
        "a@example.com.",
    ],
)
def test_a_malformed_address_is_held(shop, text):
    run = shop.load(
        "customers",
        f'email,first_name\n"{text}",Ana\nb@example.com,Bea\n,Sin\n',
        {"added": 1, "held": 2},
    )
    assert codes(run) == [(2, "bad-email"), (4, "missing")]


def test_repeats(shop):
    text = "email,first_name\na@example.com,Ana\nA@example.com,Ana\nb@example.com,Bea\nB@example.com,Berta\n"
    shop.load("customers", text, {"added": 1, "duplicates": 1, "held": 2})


def test_sales_that_name_their_customers_are_still_sales(shop):
    text = (
        "ticket,fecha,email,nombre,cantidad,precio,total\n1,2025-03-04,a@example.com,Cama,1,5,5\n"
    )
    assert shop.load(None, text).kind == "sales"


def test_correcting_tracing_and_coverage(shop):
    shop.load("customers", PEOPLE + "b@example.com;Bea;;;\n")

    def correct(email):
        return shop.correct("customers", "b@example.com", email=email)

    with pytest.raises(Refusal, match="Another customer has"):
        correct("ANA@example.com")
    correct("Bea@example.com")
    (story,) = tracing.explain(shop.workspace, CUSTOMERS, "BEA@example.com", Progress())
    assert [origin.value for origin in story.origins if origin.field == "email"] == [
        "b@example.com",
        "bea@example.com",
    ]
    assert ("phone", "50") in shop.report("coverage", "field", "percent", kind="customers")


def test_an_address_in_parts_is_joined_and_a_whole_name_pointed_out(shop):
    run = shop.load(
        "customers",
        "Cliente,E-mail,Calle,Número,Piso,Localidad\nANA PAZ,a@example.com,Mitre,120,,Lanús\n",
    )
    assert (shop.table("customers", "first_name", "address"), codes(run)) == (
        [("Ana Paz", "Mitre, 120, Lanús")],
        [(2, "whole-name")],
    )
