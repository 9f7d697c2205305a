"""A list, from its proposed links to a till's file, through the command line."""

from tests.support.command import run

CATALOGUE = "sku,name,price\nA,Collar rojo chico,2000\nB,Cama polar grande,9000\n"
LIST = "Cod;Articulo;Precio\n71;COLLAR ROJO CHIC;1000\n"


def test_a_list_is_matched_linked_priced_and_published(shop):
    run("import", shop.file(CATALOGUE))
    proposed = run("match", shop.file(LIST), "--supplier", "Sur").stdout.splitlines()[1]
    assert proposed.startswith("71,COLLAR ROJO CHIC,A,")
    run("import", shop.file(LIST), "--supplier", "Sur", "--link", "71=B", "--discount", "10")
    run("links", "--supplier", "Sur", "--change", "71=A")
    assert "supplier,code,sku,name," in run("links").stdout.splitlines()[0]
    assert shop.table("products", "cost") == ["900.00", ""]
    run("reprice", "--markup", "40", "--round", "100", "--supplier", "Sur")
    run("publish", "file", shop.file(CATALOGUE), "-o", shop.folder / "new.csv")
    assert (shop.folder / "new.csv").read_text("utf-8") == CATALOGUE.replace("2000", "1300")


def test_links_are_changed_one_at_a_time(shop):
    refused = run("links", "--supplier", "Sur", "--change", "1=A", "--change", "2=B", status=2)
    assert "Give one" in refused.stderr
