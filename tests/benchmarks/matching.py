"""Prints the matcher's table in docs/performance.md, or fits its weights.

A task is a folder with catalogue.csv, list.csv and truth.csv.
"""

import csv
import random
import resource
import time
from collections import Counter
from pathlib import Path

import click
import numpy as np
from rapidfuzz import fuzz, process, utils
from scipy import optimize, sparse

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.base.resources import vocabulary
from huellitas_desktop.shop.catalogue.proposals.comparison import Named
from huellitas_desktop.shop.catalogue.proposals.ranking import Certainty, chances_of, judge, rank
from huellitas_desktop.values.text import words
from tests.support import lists

folders = click.argument("folders", nargs=-1, type=click.Path(path_type=Path))


def read(folder):
    def rows(name):
        with (folder / f"{name}.csv").open(encoding="utf-8") as lines:
            return list(csv.DictReader(lines))

    def named(side):
        return [Named(one["name"], one.get("brand", ""), float(one["price"] or 0)) for one in side]

    ours, theirs = rows("catalogue"), rows("list")
    places = {one["sku"]: at for at, one in enumerate(ours)}
    truth = {one["code"]: places.get(one["sku"]) for one in rows("truth")}
    return named(ours), named(theirs), [truth[one["code"]] for one in theirs]


def invented(products, lines, seed):
    ours, theirs, truth = lists.task(products, lines, seed)
    return [Named(*one) for one in ours], [Named(*one) for one in theirs], truth


def unpriced(ours, theirs, truth):
    return [one._replace(price=0) for one in ours], theirs, truth


def shortened(ours, theirs, truth):
    return ours, [one._replace(name=lists.abbreviated(one.name)) for one in theirs], truth


def small(ours, theirs, truth, seed):
    """A small shop's share of a task."""
    chance = random.Random(seed)
    lines = chance.sample(range(len(theirs)), 200)
    kept = {truth[at] for at in lines if chance.random() < 0.6} - {None}
    places = {old: at for at, old in enumerate(kept | set(chance.sample(range(len(ours)), 200)))}
    return (
        [ours[at] for at in places],
        [theirs[at] for at in lines],
        [places.get(truth[at]) for at in lines],
    )


def huellitas(ours, theirs):
    found = rank(theirs, ours, {}, Progress()).values()
    return [one.products for one in found], [one.certainty is Certainty.SURE for one in found]


def tf_idf(ours, theirs):
    texts = [f" {' '.join(words(one.name))} " for one in (*ours, *theirs)]
    grams = [Counter(text[at : at + 3] for at in range(len(text) - 2)) for text in texts]
    numbers = {gram: at for at, gram in enumerate(set().union(*grams))}
    cells = [(row, numbers[g], n) for row, own in enumerate(grams) for g, n in own.items()]
    rows, columns, counts = np.array(cells).T
    table = sparse.csr_array(
        (counts * np.log(len(texts) / np.bincount(columns))[columns], (rows, columns))
    )
    table = sparse.diags_array(1 / np.sqrt(table.power(2).sum(axis=1))) @ table
    return np.argsort(-(table[len(ours) :] @ table[: len(ours)].T).toarray())[:, :3].tolist(), None


def rapid_fuzz(ours, theirs):
    names = ([one.name for one in side] for side in (theirs, ours))
    scores = process.cdist(*names, scorer=fuzz.token_set_ratio, processor=utils.default_process)
    return np.argsort(-scores, kind="stable")[:, :3].tolist(), None


def figures(matcher, ours, theirs, truth):
    started, (ranked, sure) = time.perf_counter(), matcher(ours, theirs)
    seconds, linkable = time.perf_counter() - started, sum(one is not None for one in truth)
    found = [sum(t in r[:n] for t, r in zip(truth, ranked, strict=True)) / linkable for n in (1, 3)]
    if sure:
        right = sum(s and r[0] == t for t, r, s in zip(truth, ranked, sure, strict=True))
        found += [right / linkable, right / max(sum(sure), 1)]
    return " | ".join(
        [*(f"{100 * one:.1f}" for one in found), *[""] * (4 - len(found)), f"{seconds:.1f}"]
    )


@click.group()
def main():
    pass


@main.command()
@folders
def measure(folders):
    print(
        "| Task | Matcher | First | In three | Sure | Sure and right | Seconds |\n"
        + "|---" * 7
        + "|"
    )
    large = figures(huellitas, *invented(50_000, 5_000, 99))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"| 5,000 invented lines, 50,000 products | Huellitas, in {megabytes} MB | {large} |")
    for folder in folders:
        task = read(folder)
        for title, matcher, own in (
            ("Huellitas", huellitas, task),
            ("Huellitas, with no prices", huellitas, unpriced(*task)),
            ("Character TF-IDF", tf_idf, task),
            ("RapidFuzz `token_set_ratio`", rapid_fuzz, task),
        ):
            print(f"| {folder.name} | {title} | {figures(matcher, *own)} |", flush=True)


@main.command()
@folders
def fit(folders):
    """Prints the weights under which the right products are likeliest, over all the tasks."""
    real = list(map(read, folders))
    tasks = [(task, 1) for task in real] + [(unpriced(*task), 0.3) for task in real]
    tasks += [(shortened(*real[0]), 0.3), *((small(*task, 1), 1) for task in real)]
    tasks += [(invented(150, 60, seed), 1) for seed in range(4)]
    tasks += [(unpriced(*invented(400, 150, 5)), 1), *((invented(8, 7, n), 2) for n in range(6))]
    judged = [judge(theirs, ours, {}, Progress()) for (ours, theirs, _truth), _weight in tasks]
    weights, names = vocabulary("matching")["weights"], list(judged[0].features)
    values = [np.stack([*one.features.values(), np.ones(one.products.shape)], -1) for one in judged]

    def loss(guess):
        """The gradient takes the other lines' claims as given."""
        total, slope = 0.05 * guess[:-1] @ guess[:-1], np.append(0.1 * guess[:-1], 0)
        for (_task, weight), own, rivals in zip(tasks, values, claims, strict=True):
            odds = np.exp(np.clip(own @ guess, -40, 40)) * rivals[0]
            chances, right = odds / (1 + odds.sum(1, keepdims=True)), rivals[1]
            wanted = np.where(right.any(1), (chances * right).sum(1), 1 - chances.sum(1))
            total -= weight * np.log(wanted + 0.003).sum()  # the truth has its slips
            pull = (wanted / (wanted + 0.003))[:, None] * (chances - right)
            slope += weight * np.einsum("lc,lcf->f", pull, own)
        return total, slope

    for _turn in range(5):
        guess, claims = np.array([weights[name] for name in (*names, "any")], float), []
        for ((_ours, _theirs, truth), _weight), one, own in zip(tasks, judged, values, strict=True):
            chances = chances_of(one, weights)
            odds = chances / (1 - chances.sum(1, keepdims=True)).clip(1e-12)
            right = one.products == np.array([-1 if at is None else at for at in truth])[:, None]
            claims.append((odds / np.exp(np.clip(own @ guess, -40, 40)), right))
        best = optimize.minimize(loss, guess, jac=True, method="L-BFGS-B").x
        weights = weights | dict(zip((*names, "any"), best.round(2).tolist(), strict=True))
    print("\n".join(f"{name} = {value}" for name, value in weights.items()))


if __name__ == "__main__":
    main()
