import pandas as pd

from huellitas_desktop.shop.reporting.prices import spreads


def rows(prices, currencies=None):
    cents = pd.array([None if price is None else price * 100 for price in prices], dtype="Int64")
    return pd.DataFrame(
        {"price": cents, "currency": currencies or "ARS"}, index=range(2, len(prices) + 2)
    )


def test_quartiles_whiskers_and_outliers():
    (spread,) = spreads(rows([10, 11, None, 12, 13, 60]), doubtful=[7])
    assert (spread.count, spread.heights.sum(), spread.logarithmic) == (5, 5, False)
    assert (spread.quartiles, spread.whiskers) == ((11, 12, 13), (10, 13))
    assert (spread.outliers.tolist(), spread.outlier_rows.tolist()) == ([60], [7])


def test_currencies_never_mix():
    found = spreads(rows([5, 900, 1100], ["USD", "ARS", "ARS"]))
    assert [(spread.currency, spread.highest) for spread in found] == [("ARS", 1100), ("USD", 5)]


def test_skewed_prices_get_a_log_scale_unless_one_is_not_positive():
    assert [spreads(rows([first, 2, 3, 5000]))[0].logarithmic for first in (1, -1)] == [True, False]


def test_no_prices():
    assert spreads(rows([None])) == []
