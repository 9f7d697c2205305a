"""Invented pet-shop catalogues, and lists in which a supplier abbreviates them."""

import itertools
import random

BRANDS = [
    "Colita",
    "Real Canino",
    "Bigotes",
    "Pro Pata",
    "Huesito Feliz",
    "Lomo Dorado",
    "Ronroneo",
]
LINES = ["Mini", "Mediano", "Maxi", "Premium", "Urinary", "Light", "Sensitive", "Esterilizado"]
AGES = ["Adulto", "Cachorro", "Senior"]
FLAVOURS = ["", "Pollo", "Cordero", "Salmón", "Carne"]
SIZES = [0.4, 1, 1.5, 3, 7.5, 15, 20]


def catalogue(count, seed=0):
    """Names, brands and prices. Most products have siblings that differ in one word or in size."""
    chance, found = random.Random(seed), {}
    while len(found) < count:
        made_up = "".join(chance.choice("bcdfglmnprstv") + chance.choice("aeiou") for _ in range(3))
        brand = made_up.title() if count > 300 else chance.choice(BRANDS)
        level, flavour = chance.uniform(3000, 9000), chance.choice(FLAVOURS)
        parts = chance.sample(LINES, 2), chance.sample(AGES, 2), chance.sample(SIZES, 2)
        for line, age, kilos in itertools.product(*parts):
            size = f"{kilos:g} kg".replace(".", ",") if kilos >= 1 else f"{kilos * 1000:g} g"
            name = " ".join(f"{brand} {line} {age} {flavour} x {size}".split())
            found[name] = name, brand, round(level * kilos**0.85 * chance.uniform(0.9, 1.1), -1)
    return list(found.values())[:count]


def abbreviated(name, seed=0):
    """As one supplier would: the same word is always cut the same way."""
    words = []
    for word in name.upper().replace(" X ", " ").split():
        way = random.Random(f"{seed}{word}").random()
        if not word.isalpha() or len(word) < 5 or way < 0.35:
            words.append(word)
        elif way < 0.85:
            words.append(word[: 3 + int(way * 100) % 3] + "." * (way < 0.5))
        else:
            words.append(word[0] + "".join(one for one in word[1:] if one not in "AEIOU"))
    return " ".join(words).replace(" KG", "KG").replace("0 G", "0GR")


def task(products, lines, seed=0, strangers=0.15):
    """Our products; their lines; and each line's place among ours, or None."""
    chance, extra = random.Random(seed), int(lines * strangers)
    everything = catalogue(products + extra, seed)
    chance.shuffle(everything)
    chosen = [*chance.sample(range(products), lines - extra), *range(products, products + extra)]
    theirs = [
        (
            abbreviated(everything[at][0], seed),
            "",
            round(everything[at][2] * chance.gauss(0.7, 0.04)),
        )
        for at in chosen
    ]
    return everything[:products], theirs, [at if at < products else None for at in chosen]
