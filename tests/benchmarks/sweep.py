"""Times every command on untidy files, at two sizes: python -m tests.benchmarks.sweep"""

import shlex
import subprocess
import sys
import tempfile

from tests.benchmarks import loads, untidy
from tests.benchmarks.commands import HUELLITAS

SIZES = 5_000, 50_000
JOBS = {
    "Import the catalogue": "import articulos.csv --date-order dmy",
    "Import a count of two stores": "import conteo.csv --set counted_on=2025-01-02",
    "Import order lines, 2 a product": "import compras.csv",
    "Import till lines, 20 a product": "import caja.csv",
    "The same again": "import caja.csv",
    "`history` of that run, with its files": "history 4",
    "Import a daybook, 2 a product": "import cuaderno.csv --kind sales --set 'store=Ruta 8'",
    "Import customers, 1 a product": "import clientes.csv",
    "Import parts, 1 to 5 products": "import motors.json",
    "Match a list of a fifth of the products": "match lista.xlsx --supplier Oeste",
    "Import it, accepting the matches": "import lista.xlsx --supplier Oeste --accept-matches",
    "Import the next, and reprice": (
        "import 'lista nueva.xlsx' --supplier Oeste --markup 60 --reprice"
    ),
    "Reprice everything": "reprice --percent 8 --round 10",
    "Undo that": "undo 11",
    "Write prices into the till's file": "publish file articulos.csv -o nuevo.csv",
    "Report the stock": "report stock",
    "Report the profit": "report profit",
    "Explain a product": "explain products {sku}",
    "Export products to XLSX": "export products -o out.xlsx",
    "Export sales to CSV": "export sales -o out.csv",
    "Export sales to JSON": "export sales -o out.json",
    "Back up": "backup copy.zip",
    "Restore into an empty database": "restore copy.zip --db sqlite:///restored.db",
}


def timed(size):
    with tempfile.TemporaryDirectory() as scratch, loads.fresh(scratch, None) as place:
        # Apart, since a child's peak memory is never counted as less than its parent's.
        subprocess.run([sys.executable, "-m", untidy.__name__, place.folder, str(size)], check=True)
        for command in JOBS.values():
            arguments = shlex.split(command.format(sku=untidy.items(size)[1].sku))
            yield place.run(*HUELLITAS, *arguments, statuses=(0, 3))[:2]


if __name__ == "__main__":
    print(f"| Command | {' | '.join(f'{size:,} products' for size in SIZES)} |\n|---|---|---|")
    for title, *figures in zip(JOBS, *[list(timed(size)) for size in SIZES], strict=True):
        print(f"| {title} | {' | '.join(f'{s:.1f} s, {mb:.0f} MB' for s, mb in figures)} |")
