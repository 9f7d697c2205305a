"""Seeded sales files: a year of tickets from three stores, over 5,000 products."""

import csv
import datetime
import random
import sys
from pathlib import Path

import openpyxl

HEADER = [
    "sale_id",
    "date",
    "store",
    "sku",
    "name",
    "customer_id",
    "quantity",
    "price",
    "total",
    "payment_method",
]
SPANISH = [
    "Ticket",
    "Fecha",
    "Sucursal",
    "Código",
    "Producto",
    "Cliente",
    "Cantidad",
    "Precio",
    "Total",
    "Medio de pago",
]
KEY = ["sale_id", "sku"]
_THINGS = ["Alimento", "Arnés", "Collar", "Cucha", "Champú", "Jaula", "Rascador", "Juguete"]
_SIZES = ["pequeño", "mediano", "grande", "7,5 kg"]  # the comma has to be quoted


def products():
    pick = random.Random(1)
    return [
        (
            f"P{n:05}",
            f"{pick.choice(_THINGS)} {pick.choice(_SIZES)} {n}",
            pick.randrange(500, 5_000_000),
        )
        for n in range(5_000)
    ]


def lines(count, prefix="T"):
    """Amounts are in cents."""
    pick, catalogue, made, ticket = random.Random(2), products(), 0, 0
    while made < count:
        ticket += 1
        day = datetime.date(2025, 1, 1) + datetime.timedelta(made * 365 // count)
        store, customer = pick.choice(["Centro", "Norte", "Web"]), f"C{pick.randrange(50_000):05}"
        paid = pick.choice(["Efectivo", "Débito", "Crédito", "Transferencia"])
        for sku, name, price in pick.sample(catalogue, min(pick.randint(1, 5), count - made)):
            quantity, made = pick.randint(1, 6), made + 1
            yield [
                f"{prefix}{ticket:07}",
                day,
                store,
                sku,
                name,
                customer,
                quantity,
                price,
                quantity * price,
                paid,
            ]


def _write(path, header, rows, encoding="utf-8", **form):
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.writer(file, **{"lineterminator": "\n", **form})
        writer.writerow(header)
        writer.writerows(rows)


def plain(path, count, prefix="T", every_tenth_changed=False):
    def written(at, line):
        line[6] += every_tenth_changed and at % 10 == 0
        return [*line[:7], f"{line[7] / 100:.2f}", f"{line[6] * line[7] / 100:.2f}", line[9]]

    _write(path, HEADER, map(written, range(count), lines(count, prefix)))


def spanish(path, count):
    marks = str.maketrans(",.", ".,")
    rows = (
        [
            line[0],
            f"{line[1]:%d/%m/%Y}",
            *line[2:7],
            *(f"{cents / 100:,.2f}".translate(marks) for cents in line[7:9]),
            line[9],
        ]
        for line in lines(count)
    )
    _write(path, SPANISH, rows, "cp1252", delimiter=";", lineterminator="\r\n")


def workbook(path, count):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append(HEADER)
    for line in lines(count):
        sheet.append([*line[:7], line[7] / 100, line[8] / 100, line[9]])
    book.save(path)


def catalogue(path):
    rows = (
        [sku, name, f"{price / 100:.2f}", 400, "2025-01-01", name.split()[0]]
        for sku, name, price in products()
    )
    _write(path, ["sku", "name", "price", "stock", "counted_on", "category"], rows)


def make(folder, rows):
    """Those that are already there are kept."""
    makers = {
        "sales.csv": lambda path: plain(path, rows),
        "five.csv": lambda path: plain(path, rows * 5),
        "tenth.csv": lambda path: plain(path, rows // 10),
        "changed.csv": lambda path: plain(path, rows, every_tenth_changed=True),
        "hundred.csv": lambda path: plain(path, 100, "N"),
        "spanish.csv": lambda path: spanish(path, rows),
        "tenth.xlsx": lambda path: workbook(path, rows // 10),
        "products.csv": catalogue,
    }
    for name, maker in makers.items():
        if not (folder / name).exists():
            maker(folder / name)


if __name__ == "__main__":
    make(Path(sys.argv[1]), int(sys.argv[2]))
