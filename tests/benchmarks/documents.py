"""Prints the tables on PDFs and pictures in docs/performance.md."""

import tempfile
import time
from collections import Counter
from pathlib import Path

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.importing.recipe.recipe import Recipe
from huellitas_desktop.services.imports import first_looks, loading
from huellitas_desktop.sources.file import FileSource
from tests.support.printing import image_of, items, photographed, price_list, saved
from tests.support.shop import Shop

ROWS = 30
PICTURES = {
    "Screenshot": {},
    "Scan, tilted 1°": {"tilt": 1, "blur": 0.7},
    "Photo, tilted 5°, in perspective": {"tilt": 5, "blur": 1.1, "lean": 0.06},
    "Photo, blurred": {"tilt": -3, "blur": 1.7, "lean": 0.03},
    "Photo, very blurred": {"tilt": 2, "blur": 2.1},
}


def pdf_times(shop):
    path = shop.file(price_list(items(1500)), "long.pdf")
    started, first = time.perf_counter(), []
    attempt = loading.begin(shop.workspace, FileSource(path), Recipe(kind="products"), Progress())
    attempt = first_looks.with_pages(
        shop.workspace, attempt, Progress(), lambda _table: first.append(time.perf_counter())
    )
    plan = loading.preview(shop.workspace, attempt, Progress()).plan
    took = time.perf_counter() - started
    print(
        f"{len(attempt.pages)} pages, {plan.counts.added} rows: first page {first[0] - started:.1f} s, all {took:.1f} s"
    )


def outcomes(shop, rows, picture):
    """A price is right only on the row of its own code."""
    plan = shop.attempt("products", shop.file(picture, "list.jpg"), checked=True, decimal=",").plan
    if plan is None:
        return Counter({"refused": len(rows)})
    loaded, right = (
        plan.rows[plan.accepted],
        {(code, int(price * 100)) for code, _name, price in rows},
    )
    found = list(zip(loaded["sku"], loaded["price"].fillna(0), strict=True))
    counts = Counter("right" if one in right else "wrong" for one in found)
    counts["held"] = min(plan.counts.held, len(rows) - len(found))
    counts["lost"] = len(rows) - counts.total()
    return counts


def main():
    with tempfile.TemporaryDirectory() as folder:
        shop = Shop(Path(folder))
        shop.attempt("products", "sku,name\nA,B\n")
        pdf_times(shop)
        names = ("right", "held", "wrong", "lost", "refused")
        print(f"\n| Picture | {' | '.join(names)} | Seconds |\n{'|---' * 7}|")
        for at, (title, how) in enumerate(PICTURES.items()):
            counts, started = Counter(), time.perf_counter()
            for seed in range(4):
                rows = items(ROWS, 10 * at + seed)
                image = image_of(price_list(rows, ruled=bool(seed % 2)))
                counts.update(
                    outcomes(
                        shop, rows, saved(photographed(image, seed=seed, **how) if how else image)
                    )
                )
            shares = " | ".join(f"{100 * counts[name] / (4 * ROWS):.1f}%" for name in names)
            print(f"| {title} | {shares} | {(time.perf_counter() - started) / 4:.0f} |", flush=True)


if __name__ == "__main__":
    main()
