"""Random imports, corrections, deletions and undos, beside a model that just replays them."""

import random

import pytest

from huellitas_desktop.base.progress import Progress
from huellitas_desktop.services.history import tracing, undoing
from huellitas_desktop.shop.kinds import KINDS
from huellitas_desktop.tables.run import Status

STEPS = 35
HEADERS = {"products": "sku,name,price", "orders": "order_id,sku,quantity"}
FIELDS = {"products": "price", "orders": "quantity"}


def replay(loads):
    """A load is its id and, by (kind, sku), the value written, or None for a deletion."""
    state, stamps, needs = {}, {}, {}
    for run_id, writes in loads.items():
        needs[run_id] = {stamps[key] for key in writes if key in stamps}
        for key, value in writes.items():
            if state.get(key) != value:
                state[key], stamps[key] = value, run_id
    return {key: value for key, value in state.items() if value}, stamps, needs


def builds_on(loads, run_id):
    found = {run_id}
    for later, needs in replay(loads)[2].items():
        if needs & found:
            found.add(later)
    return sorted(found - {run_id})


def stored(shop):
    return {
        (kind, sku): int(float(value))
        for kind, name in FIELDS.items()
        for sku, value in shop.table(kind, "sku", name)
    }


def load(shop, kind, chance, step):
    values = {sku: chance.randint(1, 3) for sku in chance.sample("ABCDEFGH", chance.randint(1, 3))}
    line = "{0},Collar {0},{1}\n" if kind == "products" else "7,{0},{1}\n"
    # The empty lines make each file another one.
    text = (
        f"{HEADERS[kind]}\n" + "".join(line.format(*pair) for pair in values.items()) + "\n" * step
    )
    return shop.load(kind, text), {(kind, sku): value for sku, value in values.items()}


def amend(shop, kind, chance):
    key, sku = chance.choice(list(zip(shop.keys(kind), shop.table(kind, "sku"), strict=True)))
    if value := chance.choice([None, 4, 5]):
        return shop.correct(kind, key, **{FIELDS[kind]: str(value)}), {(kind, sku): value}
    return shop.delete(kind, [key]), {(kind, sku): None}


@pytest.mark.parametrize("seed", [1, 2])
def test_the_data_is_always_that_of_the_runs_not_undone(shop_on_both, seed):
    shop, chance, loads, blocked = shop_on_both, random.Random(seed), {}, 0
    for step in range(STEPS):
        kind, move = chance.choice(list(HEADERS)), chance.random()
        if move < 0.3 and loads:
            run_id = chance.choice(list(loads))
            later = builds_on(loads, run_id)
            assert undoing.preview(shop.workspace, run_id, Progress()).run_ids == [run_id, *later]
            if later:
                blocked += 1
                with pytest.raises(undoing.Blocked):
                    undoing.undo(shop.workspace, run_id, Progress())
            undoing.undo(shop.workspace, run_id, Progress(), later)
            loads = {one: writes for one, writes in loads.items() if one not in (run_id, *later)}
        else:
            by_a_hand = move < 0.55 and shop.keys(kind)
            run, writes = amend(shop, kind, chance) if by_a_hand else load(shop, kind, chance, step)
            assert run.status is Status.LOADED
            loads[run.id] = writes
        assert stored(shop) == replay(loads)[0]

    state, stamps, _needs = replay(loads)
    assert blocked
    assert {run.id for run in shop.history() if run.status is Status.LOADED} == set(loads)
    for kind, sku in state:
        title = sku if kind == "products" else f"7 / {sku}"
        (story,) = tracing.explain(shop.workspace, KINDS[kind], title, Progress())
        assert [o.run.id for o in story.origins if o.field == FIELDS[kind]][-1] == stamps[kind, sku]
