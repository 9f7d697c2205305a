"""The demo's catalogue with twenty slips planted in it."""

import csv
import io
import random
from collections import defaultdict

from huellitas_desktop.sources.invented.shop import catalogue


def as_file(rows, without=()):
    names = [name for name in rows[0] if name not in without]
    writer = csv.DictWriter(text := io.StringIO(), names, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def planted(seed):
    """The right rows, the rows with slips, and the right price of each slip."""
    right, chance, sizes = catalogue(seed), random.Random(seed), defaultdict(list)
    for row in right:
        sizes[row["name"]].append(row)
    wrong = {}
    for family in chance.sample([one for one in sizes.values() if len(one) > 1], 3):
        one, other = chance.sample(family, 2)
        wrong |= {one["sku"]: other["price"], other["sku"]: one["price"]}
    rest = chance.sample([row for row in right if row["sku"] not in wrong], 14)
    for at, row in enumerate(rest):
        below = round(row["cost"] * chance.uniform(0.7, 0.98))
        wrong[row["sku"]] = row["price"] * 10 if at < 5 else row["price"] / 10 if at < 10 else below
    typed = [row | {"price": wrong.get(row["sku"], row["price"])} for row in right]
    return right, typed, {row["sku"]: row["price"] for row in right if row["sku"] in wrong}
