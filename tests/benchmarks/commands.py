"""Times the other commands, each as a whole process: python -m tests.benchmarks.commands"""

import subprocess
import sys
import tempfile
import time

from tests.benchmarks import busy, loads
from tests.support.postgres import Postgres, find_programs
from tests.support.shop import Shop
from tests.support.webshop import WebShop

CHANGES = 300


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


def refusing(folder):
    (path := folder / "many.jsonl").write_text('{"sku": "A", "price": 5}\n' * 5_000_002)
    start = time.perf_counter()
    command = sys.executable, "-m", "huellitas_desktop", "import", path, "--dry-run"
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "5 million rows" in result.stdout + result.stderr
    return time.perf_counter() - start


if __name__ == "__main__":
    postgres = Postgres(find_programs(), durable=True)
    try:
        with tempfile.TemporaryDirectory() as scratch, loads.fresh(scratch, None) as place:
            print("| Command | Seconds |\n|---|---|")
            for title, arguments in jobs(place.folder, WebShop(postgres, "deployed")):
                seconds = place.run(sys.executable, "-m", "huellitas_desktop", *arguments)[0]
                print(f"| {title} | {seconds:.2f} |", flush=True)
            print(f"| Refuse JSON Lines past the limit | {refusing(place.folder):.1f} |")
    finally:
        postgres.remove()
