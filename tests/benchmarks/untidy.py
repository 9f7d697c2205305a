"""Seeded files of every kind, as an Argentine hardware shop's programs and suppliers write them."""

import csv
import datetime
import json
import random
import sys
from pathlib import Path
from typing import NamedTuple

import openpyxl

_THINGS = {
    "Bulonería": ["Tornillo autoperforante", "Bulón hexagonal", "Tuerca", "Arandela plana"],
    "Electricidad": ["Cable unipolar", "Lámpara LED", "Térmica bipolar", "Cinta aisladora"],
    "Pinturas": ["Látex interior", "Esmalte sintético", "Pincel", "Rodillo de lana"],
    "Plomería": ["Codo termofusión", "Caño PVC", "Llave de paso", "Flexible mallado"],
}
_FINISHES = ["zincado", "blanco", "negro", "reforzado", "galvanizado", "mate", "bronce"]
_STORES = ["Casa Central", "Ruta 8"]
_MARKS = str.maketrans(",.", ".,")
_OPENED = datetime.datetime(2025, 1, 2, 8)


class Item(NamedTuple):
    sku: str
    name: str
    category: str
    brand: str
    barcode: str
    cents: int


def items(count):
    pick = random.Random(7)
    brands = [
        "".join(pick.sample(["ta", "ru", "mex", "lo", "fer", "vi", "dal", "co", "pra", "sun"], 3))
        for _ in range(90)
    ]
    found = []
    for n in pick.sample(range(1, count * 9), count):
        category, brand = pick.choice(list(_THINGS)), pick.choice(brands).title()
        size = f"{pick.randint(2, 60)}x{pick.randint(5, 200)}mm"
        name = f"{pick.choice(_THINGS[category])} {brand} {pick.choice(_FINISHES)} {size}"
        digits = f"779{n:09}"
        check = -sum(int(one) * (3 if at % 2 else 1) for at, one in enumerate(digits)) % 10
        cents = int(pick.lognormvariate(12.5, 1)) + 100
        found.append(Item(f"{category[0]}-{n}", name, category, brand, f"{digits}{check}", cents))
    return found


def pesos(cents):
    return "$ " + f"{cents / 100:,.2f}".translate(_MARKS)


def _write(path, rows):
    with path.open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)


def catalogue(ours):
    yield from (["LISTADO DE ARTÍCULOS"], ["Emitido el 02/01/2025"], [])
    yield ["Cód.", "Descripción", "Rubro", "Marca", "EAN", "Costo", "Precio venta", "Proveedor"]
    for at, one in enumerate(ours):
        name = f" {one.name.upper()}  " if at % 7 == 0 else one.name
        price = pesos(one.cents) if at % 97 else "consultar"
        cost = pesos(one.cents * 6 // 10)
        yield [
            one.sku,
            name,
            one.category,
            one.brand,
            one.barcode,
            cost,
            price,
            f"Mayorista {at % 9}",
        ]


def count(ours):
    yield ["Código", "Sucursal", "Stock"]
    yield from ([one.sku, store, one.cents % 900] for store in _STORES for one in ours)


def till(ours, lines):
    """With the time of day, discounts, returns, goods by the metre, and a total at the end."""
    pick, ticket, made, total = random.Random(8), 0, 0, 0
    yield [
        "Sucursal",
        "Comprobante",
        "Fecha y hora",
        "Código",
        "Artículo",
        "Cant.",
        "P. Unit.",
        "Descuento",
        "Importe",
        "Pago",
    ]
    while made < lines:
        ticket += 1
        when = _OPENED + datetime.timedelta(seconds=made * 700 * 86_400 // lines)
        store, paid = pick.randrange(2), pick.choice(["EFECTIVO", "Tarj. débito", "Mercado Pago"])
        sign = -1 if ticket % 150 == 0 else 1
        for one in pick.sample(ours, min(pick.randint(1, 6), lines - made)):
            halves, made = sign * pick.choice([2, 2, 2, 4, 6, 5, 20]), made + 1
            price = one.cents // 2 * 2
            off = price * halves // 20 if sign > 0 and ticket % 11 == 0 else 0
            total += (amount := price * halves // 2 - off)
            yield [
                _STORES[store],
                f"FB-{store + 1:04}-{ticket:08}",
                f"{when:%d/%m/%Y %H:%M:%S}",
                one.sku,
                one.name,
                f"{halves / 2:g}".translate(_MARKS),
                *map(pesos, (price, off, amount)),
                paid,
            ]
    yield ["TOTAL", *[""] * 7, pesos(total), ""]


def daybook(ours, lines):
    """With neither ticket numbers nor codes."""
    pick = random.Random(9)
    yield ["Fecha", "Producto", "Cantidad", "Precio"]
    for at in range(lines):
        day, one = _OPENED - datetime.timedelta(1 + at * 300 // lines), pick.choice(ours)
        yield [f"{day:%d-%m-%y}", one.name.lower(), pick.randint(1, 4), pesos(one.cents)]


def purchases(ours, lines):
    pick = random.Random(10)
    yield ["Proveedor", "Pedido", "Fecha pedido", "Fecha entrega", "Código", "Cantidad", "Precio"]
    for order in range(lines // 25):
        asked = _OPENED + datetime.timedelta(order * 700 * 25 // lines)
        days = f"{asked:%d/%m/%Y}", f"{asked + datetime.timedelta(pick.randint(1, 9)):%d/%m/%Y}"
        for one in pick.sample(ours, 25):
            cost = pesos(one.cents * 6 // 10)
            yield [f"Mayorista {order % 9}", order + 1, *days, one.sku, pick.randint(6, 48), cost]


def price_list(path, theirs, rise):
    """A workbook with section titles, in the supplier's own codes and words."""
    book = openpyxl.Workbook(write_only=True)
    sheet, section = book.create_sheet("Lista"), None
    for row in (["DISTRIBUIDORA DEL OESTE"], [], ["Artículo", "Detalle", "EAN", "Precio"]):
        sheet.append(row)
    for at, one in enumerate(sorted(theirs, key=lambda one: one.category)):
        if one.category != section:
            sheet.append([(section := one.category).upper()])
        name = one.name.upper().replace("MM", " MM").replace("AUTOPERFORANTE", "AUTOP.")
        sheet.append(
            [f"DO{at:06}", name, one.barcode if at % 2 else None, one.cents * rise // 10_000]
        )
    book.save(path)


def parts(size):
    pick = random.Random(11)
    for n in range(size):
        specs = {
            "Weight": f"{pick.randint(5, 900)} g",
            "Size": f"{pick.randint(10, 60)} × {pick.randint(10, 60)} × {pick.randint(10, 90)} mm",
            "Gear ratio": f"{pick.randint(5, 400)}:1",
            "No-load speed @ 6V": f"{pick.randint(20, 9000)} rpm",
            "Stall torque @ 6V": f"{pick.uniform(0.1, 40):.2f} kg·cm",
            f"Note {n % 40}": "see the drawing",
        }
        price = f"${pick.uniform(2, 90):.2f}"
        yield {
            "source": f"Shop {n % 3}",
            "sku": f"M{n}",
            "name": f"Gearmotor {n}",
            "price": price,
            "specs": specs,
        }


def customers(size):
    yield ["Nombre", "Apellido", "Correo", "Teléfono", "Dirección"]
    for n in range(size):
        yield [
            f"Nombre{n % 300}",
            f"Apellido{n % 977}",
            f"C{n}@example.com ",
            f"011 4{n:07}",
            f"Calle {n}",
        ]


def make(folder: Path, products):
    """A shop of so many products, with twenty times as many sales."""
    ours = items(products)
    _write(folder / "articulos.csv", catalogue(ours))
    _write(folder / "conteo.csv", count(ours))
    _write(folder / "caja.csv", till(ours, products * 20))
    _write(folder / "cuaderno.csv", daybook(ours, products * 2))
    _write(folder / "compras.csv", purchases(ours, products * 2))
    _write(folder / "clientes.csv", customers(products))
    for name, rise in (("lista.xlsx", 60), ("lista nueva.xlsx", 66)):
        price_list(folder / name, ours[: products // 5], rise)
    (folder / "motors.json").write_text(json.dumps(list(parts(products // 5))))


if __name__ == "__main__":
    make(Path(sys.argv[1]), int(sys.argv[2]))
