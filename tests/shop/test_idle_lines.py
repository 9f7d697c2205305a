from huellitas_desktop.shop.stock import ledger


def test_lines_before_the_count_are_found_in_every_piece_of_a_file(shop, monkeypatch):
    monkeypatch.setattr(ledger, "LINES_AT_ONCE", 2)
    shop.load("products", "sku,name,stock,counted_on\nA,Cama,9,2025-03-15\nB,Bol,9,2025-03-25\n")
    sold = (("A", 13), ("A", 16), ("B", 26), ("B", 16), ("B", 24))
    lines = "".join(f"2025-03-{day},{sku},1,5\n" for sku, day in sold)
    run = shop.load("sales", "date,sku,quantity,price\n" + lines)
    assert run.notes[-1] == "Lines that move no stock · Before the last count: 3"
