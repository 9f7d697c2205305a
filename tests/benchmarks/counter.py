"""Times the counter among 50,000 products: xvfb-run python -m tests.benchmarks.counter"""

import os
import random
import tempfile
import time
from pathlib import Path
from statistics import median

from huellitas_desktop.__main__ import tune
from huellitas_desktop.ui.shell.application import make_application
from huellitas_desktop.ui.shell.window import Window
from tests.support.clerk import Clerk
from tests.support.shop import Shop

PRODUCTS, ORDERED, SCANS = 50_000, 300, 200
WORDS = (
    ("Alimento", "Snack", "Collar", "Correa", "Piedras", "Champú", "Juguete", "Cama"),
    ("perro", "gato", "cachorro", "senior", "mini", "aves"),
    [f"Marca{letter}{other}" for letter in "abcdefghijklm" for other in "nopqrstuvwxyz"],
    [f"{size} kg" for size in (1, 2, 3, "7,5", 10, 15, 20)],
)


def barcode(number):
    return str(7790000000000 + number * 7)


def stock_up(shop, chance):
    def line(n):
        name = " ".join(map(chance.choice, WORDS))
        return f'S{n},"{name}",{barcode(n)},{1000 + n % 900},{600 + n % 300},{1 + n % 9},Kira\n'

    shop.load(
        "products",
        "sku,name,barcode,price,cost,stock,supplier\n" + "".join(map(line, range(PRODUCTS))),
    )
    lines = "".join(f"Kira,77,S{n},12,700\n" for n in range(ORDERED))
    shop.load("orders", "supplier,order_id,sku,quantity,price\n" + lines)


def timed(clerk, action):
    """Until it has been painted."""
    start = time.perf_counter()
    action()
    clerk.window.repaint()
    return time.perf_counter() - start


def scans(clerk, chance):
    def one():
        clerk.keys(barcode(chance.randrange(2 * ORDERED)))
        taken = timed(clerk, lambda: clerk.scan("", settle=False))
        clerk.settle()
        return taken

    return [one() for _ in range(SCANS)]


def suggestions(clerk):
    box = clerk.control("Scan or search")
    for text in ("a", "alim", "alimento mini 7,5", "marcaan", "gato 3kg", "no such thing"):
        box.setText(text)
        yield timed(clerk, box.suggest)
    box.setText("")


def main():
    os.environ["HUELLITAS_LANG"] = "en"
    tune()
    _application, chance = make_application(), random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HUELLITAS_HOME"] = str(Path(folder) / "home")
        stock_up(shop := Shop(Path(folder)), chance)
        (window := Window(shop.workspace)).show()
        (clerk := Clerk(window)).settle()
        found = {"Opening the counter": [timed(clerk, lambda: clerk.click("Receive a delivery"))]}
        clerk.type("Supplier", "Kira")
        found[f"A scan, against an order of {ORDERED} lines"] = scans(clerk, chance)
        found["Suggestions for typed words"] = list(suggestions(clerk))
        clerk.press("Alt+5")
        clerk.choose("What is counted", "The whole shop")
        found["A scan, in a count of the whole shop"] = scans(clerk, chance)
        clerk.press("Ctrl+K")
        found["A scan, to a product's card"] = scans(clerk, chance)
        window.close()
    print("| Milliseconds | Median | Slowest |\n|---|---|---|")
    for name, seconds in found.items():
        print(f"| {name} | {median(seconds) * 1000:.0f} | {max(seconds) * 1000:.0f} |")


if __name__ == "__main__":
    main()
