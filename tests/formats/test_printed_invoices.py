import pytest

from tests.support.printing import afip_invoice, bound, delivery_note, drawn, items, money

BOLD = "Helvetica-Bold"
LINES = [(code, name, at + 2, price) for at, (code, name, price) in enumerate(items(9))]
LETTERHEAD = [(30, 0, "Remito N° 0001-00004512"), (30, 1, "Fecha: 25/03/2025")]
COPIES = "It is printed more than once, and is read once. Pages with copies: {}."


def load(shop, pdf):
    run = shop.load(None, shop.file(pdf, "factura.pdf"))
    assert not run.counts.held, run.problems
    return run


def table(lines, top, x=(30, 90, -350, -440, -540), total="Total", brought=None):
    """With a sum under it and, if `brought` gives a label and earlier lines, one over it."""
    rows = [("Código", "Descripción", "Cantidad", "Precio", "Importe")]
    earlier = brought[1] if brought else []
    rows += [("", brought[0], "", "", worth(earlier))] if brought else []
    rows += [(*line[:2], str(line[2]), money(line[3]), worth([line])) for line in lines]
    rows.append(("", total, "", "", worth([*earlier, *lines])))
    return [
        (at, line, text)
        for line, row in enumerate(rows, top)
        for at, text in zip(x, row, strict=True)
    ]


def worth(lines):
    return money(sum(quantity * price for _code, _name, quantity, price in lines))


def goods(shop):
    return [(sku, int(quantity)) for sku, quantity in shop.table("orders", "sku", "quantity")]


def expected(lines):
    return [(code, quantity) for code, _name, quantity, _price in lines]


def heading(shop):
    return set(shop.table("orders", "supplier", "delivery_note", "shipment_date"))


def marked(mark, down=0):
    page = [(450, 0, mark), *LETTERHEAD, *table(LINES[:4], 3)]
    return [(x, line + down, text) for x, line, text in page]


def side_by_side():
    half = [*LETTERHEAD, *table(LINES[:4], 3, x=(30, 65, -195, -235, -280))]
    return drawn([*half, *((x + (290 if x > 0 else -290), *rest) for x, *rest in half)], size=7)


@pytest.mark.parametrize(
    ("pdf", "pages"),
    [
        (lambda: afip_invoice(LINES[:4], ("ORIGINAL", "DUPLICADO", "TRIPLICADO")), "2, 3"),
        (lambda: bound(*[delivery_note(LINES[:4])] * 2), "2"),
        (lambda: drawn(marked(""), [*marked("COPIA"), (30, 12, "Recibí conforme")]), "2"),
        (lambda: drawn([*marked("Original"), *marked("Duplicado - Cliente", down=25)]), "1"),
        (side_by_side, "1"),
    ],
    ids=["triplicate", "printed twice", "a copy to sign", "one over the other", "side by side"],
)
def test_copies_count_once_and_are_reported(shop, pdf, pages):
    assert COPIES.format(pages) in load(shop, pdf()).notes
    assert goods(shop) == expected(LINES[:4])


def test_each_page_of_a_long_note_has_its_own_copy(shop):
    lines = [(code, name, 2, price) for code, name, price in items(50)]
    run = load(shop, bound(*[delivery_note(lines)] * 2))
    assert (goods(shop), COPIES.format("3, 4") in run.notes) == (expected(lines), True)


def test_another_invoice_for_the_same_goods_is_no_copy(shop):
    second = afip_invoice(LINES[:2], ("DUPLICADO",), number=124, day="26/03/2025")
    load(shop, bound(afip_invoice(LINES[:2]), second))
    assert goods(shop) == expected(LINES[:2]) * 2
    assert heading(shop) == {
        ("MAYORISTA DEL SUR S.R.L.", "00002-00000123", "2025-03-25"),
        ("MAYORISTA DEL SUR S.R.L.", "00002-00000124", "2025-03-26"),
    }


@pytest.mark.parametrize(
    ("carried", "brought"),
    [
        ("Transporte", "Transporte"),
        ("Van", "Vienen"),
        ("Carried forward", "Brought forward"),
        ("Subtotal a transportar:", "Transporte de hoja 1"),
    ],
)
def test_sums_that_are_carried_forward_are_no_lines(shop, carried, brought):
    first = [*LETTERHEAD, *table(LINES[:5], 3, total=carried)]
    second = [*LETTERHEAD, *table(LINES[5:], 3, brought=(brought, LINES[:5]))]
    assert "agrees with the file's total" in " ".join(load(shop, drawn(first, second)).notes)
    assert goods(shop) == expected(LINES)


def test_transport_that_is_sold_is_a_line(shop):
    lines = [LINES[0], ("", "Transporte", 1, LINES[1][3]), LINES[2]]
    load(shop, delivery_note(lines))
    assert sorted(goods(shop)) == sorted(expected(lines))


@pytest.mark.parametrize("count", [1, 4])
def test_an_afip_invoice_has_its_number_issuer_and_date(shop, count):
    run = load(shop, afip_invoice(LINES[:count]))
    assert goods(shop) == expected(LINES[:count])
    assert heading(shop) == {("MAYORISTA DEL SUR S.R.L.", "00002-00000123", "2025-03-25")}
    assert set(shop.table("orders", "category")) == {""}
    assert "agrees with the file's total" in " ".join(run.notes)


@pytest.mark.parametrize("number", ["0002-00000123", "N° 0002-00000123"])
@pytest.mark.parametrize(
    "expiry",
    [
        [(300, 52, "Fecha de Vto. de CAE: 04/04/2025")],
        [(300, 52, "Vto. CAE"), (400, 52, "Fecha: 04/04/2025")],
    ],
)
def test_the_number_may_stand_under_the_title_and_an_expiry_is_no_date(shop, number, expiry):
    around = [
        (400, 0, "FACTURA A", BOLD),
        (400, 1, number),
        (30, 2, "Razón Social: Sur SRL"),
        (400, 2, "Fecha de Emisión: 25/03/2025"),
        (30, 3, "Señores: Huellitas"),
        (30, 52, "CAE: 75123456789012"),
        *expiry,
    ]
    second = table(LINES[5:], 5, brought=("Vienen", LINES[:5]))
    run = load(shop, drawn([*around, *table(LINES[:5], 5, total="Van")], [*around, *second]))
    assert heading(shop) == {("Sur SRL", "0002-00000123", "2025-03-25")}
    assert "By its title, the file is of March 25, 2025." in run.notes


def test_the_only_company_that_is_labelled_may_be_the_customer(shop):
    load(shop, drawn([*LETTERHEAD, (30, 2, "Razón Social: Huellitas"), *table(LINES, 4)]))
    assert heading(shop) == {("", "0001-00004512", "2025-03-25")}


def test_units_and_tax_rates_are_not_offered_as_a_number(shop):
    text = "Código;Producto;Cantidad;U. medida;Alicuota IVA;Lote\nA1;Cama;2;unidades;21%;L7\n"
    question = shop.question("orders", text)
    assert {choice.answer.value for choice in question.choices} == {"Lote"}
