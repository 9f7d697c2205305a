"""Times two years of a busy shop: python -m tests.benchmarks.busy FOLDER [TITLE ...]

The shop is made in the folder once, which takes some minutes, and kept for the next time.
"""

import datetime
import multiprocessing
import os
import random
import shutil
import sys
import time
from functools import partial
from pathlib import Path

from huellitas_desktop.__main__ import tune
from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.answers import Older
from huellitas_desktop.services.data import dashboard, reporting
from huellitas_desktop.services.imports.previews import preview_of
from huellitas_desktop.shop.reports import REPORTS
from huellitas_desktop.tables.report import Ask, Span
from tests.benchmarks.counter import WORDS, barcode
from tests.support.shop import Shop

PRODUCTS, SUPPLIERS, LISTS, LINES_A_DAY, DAYS = 50_000, 50, 200, 2_740, 730
STORES, START = ("Centro", "Norte", "Oeste"), datetime.date(2024, 1, 1)
SOLD = "store,sale_id,date,time,sku,name,quantity,price,payment_method\n"


def names():
    chance = random.Random(1)
    return [f"{' '.join(map(chance.choice, WORDS))} {n}" for n in range(PRODUCTS)]


def price(n):
    return 1000 + n * 37 % 9000


def day_of_sales(day, called):
    chance, date = random.Random(day), START + datetime.timedelta(day)
    for at in range(LINES_A_DAY):
        ticket, n = at // 3, int(PRODUCTS * chance.random() ** 3)
        yield (
            f"{STORES[ticket % 3]},{day * 1000 + ticket},{date},{9 + ticket % 11:02}:{ticket % 60:02},"
            f'S{n},"{called[n]}",{chance.randint(1, 4)},{price(n)},{("Efectivo", "Débito")[ticket % 2]}\n'
        )


def price_list(numbers, called, rise):
    lines = (f'C{n},"{called[n]}",{barcode(n)},{round(price(n) * rise)}\n' for n in numbers)
    return "sku,name,barcode,cost\n" + "".join(lines)


def fill(shop, called):
    ours = (
        f'S{n},"{name}",{name.split()[1]},{barcode(n)},{price(n)},Casa {n % SUPPLIERS}\n'
        for n, name in enumerate(called)
    )
    shop.load("products", "sku,name,category,barcode,price,supplier\n" + "".join(ours))
    for store in STORES:
        counts = "".join(f"S{n},{store},{n % 90},{START}\n" for n in range(PRODUCTS))
        shop.load("products", "sku,store,stock,counted_on\n" + counts)
    for at in range(LISTS):
        theirs = range(at % SUPPLIERS, PRODUCTS, SUPPLIERS)
        shop.load(
            "products",
            price_list(theirs, called, 0.5 + at / LISTS / 4),
            supplier=f"Casa {at % SUPPLIERS}",
            dated=str(START + datetime.timedelta(at * DAYS // LISTS)),
            older=Older.REPLACE,
        )
    for first in range(0, DAYS, 73):
        lines = (one for day in range(first, first + 73) for one in day_of_sales(day, called))
        shop.load("sales", SOLD + "".join(lines))


def jobs(shop, called):
    def review(kind, text, **answers):
        path = shop.file(text, f"{kind}.csv")
        return lambda: preview_of(shop.workspace, shop.attempt(kind, path, **answers), Progress())

    yield "Home", lambda: dashboard.trade(shop.workspace, Progress())
    yield "Home, what needs attention", lambda: dashboard.concerns(shop.workspace, Progress())
    for name in REPORTS:
        ask = Ask(period=None, span=Span.THIRTY_DAYS)
        yield name, partial(reporting.build, shop.workspace, name, ask, Progress())
    for name in (name for name, entry in REPORTS.items() if "since" in entry.heeds):
        yield (
            f"{name}, all dates",
            partial(reporting.build, shop.workspace, name, Ask(), Progress()),
        )
    yield "A day's sales, to Review", review("sales", SOLD + "".join(day_of_sales(DAYS, called)))
    listed = price_list(range(0, PRODUCTS, 10), called, 0.8)
    yield "A list of 5,000, to Review", review("products", listed, supplier="Casa 0")


def open_shop(folder):
    tune()
    shop = Shop(folder)
    os.environ["HUELLITAS_HOME"] = str(shop.workspace.home)
    return shop


def seconds(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def time_one(folder, title):
    return seconds(dict(jobs(open_shop(folder), names()))[title])


def in_a_new_process(folder, title):
    """Where nothing is worked out yet."""
    with multiprocessing.get_context("spawn").Pool(1) as process:
        return process.apply(time_one, (folder, title))


if __name__ == "__main__":
    shop, called = open_shop(folder := Path(sys.argv[1])), names()
    if not shop.history():
        fill(shop, called)
    print("| In a busy shop, seconds | Empty cache | First after starting | After those above |")
    print("|---|---|---|---|")
    for title, job in jobs(shop, called):
        if len(sys.argv) == 2 or any(title.startswith(one) for one in sys.argv[2:]):
            shutil.rmtree(shop.workspace.home / "cache", ignore_errors=True)
            cold, warm = (in_a_new_process(folder, title) for _ in range(2))
            print(f"| {title} | {cold:.1f} | {warm:.1f} | {seconds(job):.1f} |", flush=True)
