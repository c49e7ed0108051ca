"""The first choice of target and features, and how closely a column follows the target."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from core.errors import InputError
from tabular import read_table
from tabular.guess import doubts_about, guess_selection, relation

RANDOM = np.random.default_rng(0)
ROWS = 60
AREA = RANDOM.integers(40, 200, ROWS)
ROOMS = RANDOM.integers(1, 7, ROWS)
PRICE = (3000 * AREA * RANDOM.uniform(0.8, 1.2, ROWS)).round(-3)
PER_AREA = (PRICE / AREA).round()
RATE = RANDOM.uniform(0.9, 1.4, ROWS).round(2)


def table_of(columns):
    return read_table(pd.DataFrame(columns).to_csv(index=False).encode(), "a.csv")


def guess(columns, target=None):
    selection = guess_selection(table_of(columns), target)
    return selection.target, set(selection.features)


@pytest.mark.parametrize(
    ("area", "price", "ratio"),
    [
        ("Fläche", "Verkaufspreis", "Preis je qm"),
        ("Surface", "Valeur foncière", "Prix au m²"),
        ("Area", "SalePrice", "CostPerSqFt"),
        ("Wfl", "Kaufpreis", "Preis"),
        ("Wfl", "Betrag", "Preis/m²"),
        ("面积", "总价", "单价"),
        ("a", "price", "k"),
    ],
)
def test_a_price_for_each_square_metre_is_neither_target_nor_feature(area, price, ratio):
    columns = {area: AREA, "rooms": ROOMS, price: PRICE, ratio: PER_AREA}
    assert guess(columns) == (price, {area, "rooms"})


def test_names_decide_where_the_area_is_not_in_the_file():
    columns = {"rooms": ROOMS, "Valeur foncière": PRICE, "Prix au m²": PER_AREA}
    assert guess(columns) == ("Valeur foncière", {"rooms"})
    assert guess({"rooms": ROOMS, "price": PRICE, "CostPerSqFt": PER_AREA}) == ("price", {"rooms"})


def test_a_price_for_each_square_metre_is_the_target_when_it_is_the_only_price():
    columns = {"price per m2": PER_AREA, "area": AREA, "heating cost": ROOMS * 90}
    assert guess(columns) == ("price per m2", {"area", "heating cost"})


def test_multiples_of_the_price_are_not_features():
    columns = {"area": AREA, "price": PRICE, "fee": PRICE * 0.0357}
    columns |= {"levy": (PRICE * RATE / 100).round(), "rate": RATE}
    assert guess(columns) == ("price", {"area", "rate"})


def test_made_up_tables_keep_their_exact_causes():
    assert guess({"size": AREA, "rooms": ROOMS, "price": 200 * AREA})[1] == {"size", "rooms"}
    assert guess({"u": AREA, "v": ROOMS, "y": AREA * ROOMS})[1] == {"u", "v"}


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Objekt-Nr", np.arange(ROWS) + 1001),
        ("Objekt", np.arange(ROWS) + 1001),
        ("Objekt", RANDOM.permutation(ROWS + 9)[:ROWS] + 1),
        ("Listing No", RANDOM.choice(10**6, ROWS, replace=False)),
    ],
)
def test_a_numbering_is_neither_feature_nor_target(name, values):
    assert guess({name: values, "area": AREA, "price": PRICE}) == ("price", {"area"})
    assert guess({"area": AREA, "PV": PRICE, name: values}) == ("PV", {"area"})


def test_years_and_counts_are_not_numberings():
    columns = {"year": np.arange(ROWS) + 1960, "room number": ROOMS, "price": PRICE}
    assert guess(columns)[1] == {"year", "room number"}


@pytest.mark.parametrize("gap", ["", "NA", "#REF!"])
@pytest.mark.parametrize("name", ["price", "rent"])
def test_a_blank_target_is_refused(name, gap):
    table = table_of({"area": AREA, "beds": ROOMS, name: gap})
    assert table.empty_columns == (name,)
    with pytest.raises(InputError, match=f"^{name} has no values"):
        guess_selection(table)


def test_a_blank_price_beside_a_filled_one_does_no_harm():
    assert guess({"area": AREA, "list price": PRICE, "sale price": ""})[0] == "list price"


def test_a_blank_price_is_named_when_one_column_is_left():
    with pytest.raises(InputError, match='"price" has no values'):
        table_of({"area": AREA, "price": ""})


@pytest.mark.parametrize(
    ("last", "doubt"),
    [
        ({"age": ROOMS}, "No column is named like a price, so age is the target."),
        ({"price": 0}, "price does not hold numbers that vary, so beds is the target."),
    ],
)
def test_doubts_about_the_target(last, doubt):
    table = table_of({"area": AREA, "beds": ROOMS} | last)
    assert doubts_about(table, guess_selection(table)) == [
        f"{doubt} Choose another if that is wrong."
    ]


def test_a_category_is_measured_by_adjusted_r_squared():
    levels, y = pd.Series(ROOMS).astype("category"), pd.Series(PRICE + 50_000 * ROOMS)
    within = ((y - y.groupby(ROOMS).transform("mean")) ** 2).sum() / (ROWS - 6)
    assert relation(levels, y) == approx(np.sqrt(1 - within / y.var()))


def test_levels_earn_nothing_by_their_number():
    y = pd.Series(np.random.default_rng(1).normal(size=2_000))
    assert relation(pd.Series(np.arange(2_000) % 500).astype("category"), y) < 0.2
    assert np.isnan(relation(pd.Series(np.arange(2_000) % 1_127).astype("category"), y))
    assert relation(pd.Series(["a", "a", "b", "b"], dtype="category"), pd.Series([1.0, 2] * 2)) == 0


@pytest.mark.parametrize(
    ("whole", "ratio"), [("Kaufsumme", "Quadratmeterpreis"), ("Sold For", "Price/SqFt")]
)
def test_a_whole_price_under_an_unknown_name_is_the_target(whole, ratio):
    area, rate = np.random.default_rng(0).integers(50, 200, (2, 60))
    table = table_of({"area": area, whole: area * rate, ratio: rate})
    chosen = guess_selection(table)
    assert chosen.target == whole
    assert doubts_about(table, chosen)[0].startswith(f"{ratio} is not the price of a whole house")
