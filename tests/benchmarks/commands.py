"""Times the other commands, each as a whole process: python -m tests.benchmarks.commands"""

import sys
import tempfile
from itertools import repeat

from tests.benchmarks import busy, loads
from tests.support.postgres import Postgres, find_programs
from tests.support.shop import Shop
from tests.support.webshop import WebShop

CHANGES = 300
HUELLITAS = sys.executable, "-m", "huellitas_desktop"


def catalogue(rise):
    return "sku,name,category,price,stock\n" + "".join(
        f'S{n},"{name}",{name.split()[1]},{busy.price(n) + rise},{n % 90}\n'
        for n, name in enumerate(busy.names())
    )


def jobs(folder, site):
    for name, rise in (("first.csv", 0), ("dearer.csv", 100)):
        (folder / name).write_text(catalogue(rise))
    often = Shop(folder / "often")
    for rise in range(CHANGES):
        often.load(
            "products",
            "sku,name,price\n" + "".join(f"S{n},Cama {n},{1000 + rise}\n" for n in range(200)),
        )
    yield "Import 50,000 products", ("import", "first.csv")
    yield "Export them to XLSX", ("export", "products", "-o", "out.xlsx")
    yield "Publish them", ("publish", "webshop", site.url)
    yield "Import a new price for each", ("import", "dearer.csv")
    yield "Publish those prices", ("publish", "webshop", site.url)
    yield "`history`", ("history",)
    yield "`--help`", ("--help",)
    database = f"sqlite:///{often.workspace.address.path}"
    yield f"`explain`, after {CHANGES} changes", ("explain", "products", "S0", "--db", database)


def refusing(place):
    """Written in parts, since a child's peak memory is never counted as less than its parent's."""
    line = '{"sale_id": "T1", "date": "2025-03-04", "sku": "A", "quantity": 2, "price": 1250.5}\n'
    with (place.folder / "many.jsonl").open("w") as file:
        file.writelines(repeat(line, 5_000_001))
    *figures, output = place.run(*HUELLITAS, "import", "many.jsonl", "--json", statuses=(1,))
    assert b"5 million rows" in output
    return figures


def timed(place, site):
    yield "Refuse JSON Lines past the limit (420 MB)", refusing(place)
    for title, arguments in jobs(place.folder, site):
        yield title, place.run(*HUELLITAS, *arguments)[:2]


if __name__ == "__main__":
    postgres = Postgres(find_programs(), durable=True)
    try:
        with tempfile.TemporaryDirectory() as scratch, loads.fresh(scratch, None) as place:
            print("| Command | Seconds | Peak MB |\n|---|---|---|")
            for title, (seconds, megabytes) in timed(place, WebShop(postgres, "deployed")):
                print(f"| {title} | {seconds:.2f} | {megabytes:.0f} |", flush=True)
    finally:
        postgres.remove()
