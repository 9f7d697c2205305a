"""Customers who do not exist, at addresses that reach nobody."""

from collections.abc import Iterator

from huellitas_desktop.values.text import spelling

SEGMENTS = {"DogLover": 45, "CatLover": 35, "Aves": 12, "Exóticos": 8}
_DOMAINS = ("example.com", "example.net", "example.org")


def customers(count: int, seed: int) -> Iterator[dict[str, str]]:
    from faker import Faker

    fake = Faker("es_AR")
    fake.seed_instance(seed)
    random, emails = fake.random, set[str]()
    while len(emails) < count:
        first, last = fake.first_name(), fake.last_name()
        user = f"{spelling(first)}.{spelling(last)}{random.randrange(10_000)}"
        email = f"{user}@{random.choice(_DOMAINS)}"
        if email not in emails:
            emails.add(email)
            yield {
                "email": email,
                "first_name": first,
                "last_name": last,
                "address": f"{' '.join(fake.street_address().split())}, {fake.city()}",
                "phone": fake.phone_number(),
                "segment": random.choices(list(SEGMENTS), list(SEGMENTS.values()))[0],
                "generated": "true",
            }
