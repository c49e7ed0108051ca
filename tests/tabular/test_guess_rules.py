"""Each rule of the first guess, on both sides of its limit."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tabular import clues, read_table
from tabular.guess import doubts_about, guess_selection, relation
from tabular.model.frames import table_of
from tabular.table import ReadError

# Independent columns of 120 rows, between 1 and 2.
A, B, C, D = np.random.default_rng(0).uniform(1, 2, (4, 120))
N = np.arange(120)


def table(columns, **options):
    text = pd.DataFrame(columns).to_csv(index=False, **options)
    return read_table(text.encode(), "a.csv", scoring=True)


def features(columns):
    return guess_selection(table(columns)).features


def mixed(values):
    return np.random.default_rng(0).permutation(values)


@pytest.mark.parametrize(
    ("name", "values", "is_id"),
    [
        ("n", range(7, 12), True),
        ("n", range(7, 11), False),
        ("n", [1, 2, np.nan, 3, 4, 5], True),
        ("n", [1, 2, 3, 4, 6], False),
        ("n", range(2, 20, 2), False),
        ("area", range(7, 12), False),
        ("n", range(1800, 1810), False),
        ("n", range(1799, 1810), True),
        ("n", range(2090, 2101), False),
        ("n", range(2090, 2102), True),
        ("lot no", [70, 3, 19], True),
        ("lot no", [70, 3], False),
        ("lot no", [70, 3, 3], False),
        ("lot no", [70, 3, 1.5], False),
        ("n", mixed(range(500, 530)), True),
        ("n", mixed(range(500, 529)), False),
        ("n", [*range(500, 529), 559], True),
        ("n", [*range(500, 529), 560], False),
        ("n", [*mixed(range(300)), np.nan, np.nan], True),
        ("n", [*mixed(range(300)), 7], False),
    ],
)
def test_what_numbers_the_rows(name, values, is_id):
    assert clues.is_id(pd.Series(list(values), name=name, dtype=float)) is is_id


@pytest.mark.parametrize(
    ("name", "rank"),
    [
        *(
            (name, 0)
            for name in ("SalePrice", "Kaufpreis", "prix", "Preço", "cena", "Цена", "总价")
        ),
        *((name, 1) for name in ("y", " Target_1", "MEDV")),
        *((name, 2) for name in ("median_house_value", "monthlyRent", "cost")),
        *((name, 3) for name in ("year", "parent", "surprise", "my target")),
    ],
)
def test_names_are_ranked_as_targets(name, rank):
    assert clues.target_rank(name) == rank


@pytest.mark.parametrize(
    ("columns", "target"),
    [
        ({"a": A, "b": B, "c": C, "zip": D}, "c"),
        ({"a": A, "b": B, "c": 0 * C}, "b"),
        ({"a": 0 * A, "b": 0 * B, "zone": np.where(N % 2, "p", "q")}, "b"),
        ({"zip": A, "id": B}, "id"),
        ({"a": N, "b": N + 5, "c": N + 9}, "c"),
        ({"sold price": A, "price": B}, "sold price"),
        ({"price": A, "list price": B}, "price"),
        ({"price a": A, "price b": B}, "price b"),
        ({"price/m2": A, "asking price": B}, "asking price"),
        ({"price/m2": A, "value": 11 * B}, "value"),
        ({"price/m2": A, "value": 9 * B}, "price/m2"),
        ({"price/m2": A, "lot": 90 * B}, "price/m2"),
        ({"price": A, "value": 90 * B}, "price"),
        ({"price": A, "area": 90 * B, "lot": 90 * A * B}, "price"),
        ({"price": A, "area": 90 * B, "value": 90 * A * B}, "value"),
        ({"price/m2": A, "area": 90 * B, "lot": 90 * A * B, "value": 90 * C}, "value"),
        ({"a": A, "b": B, "price/m2": np.nan}, "b"),
    ],
)
def test_the_target(columns, target):
    assert guess_selection(table(columns)).target == target


def test_a_chosen_target_is_kept_unless_it_has_no_values():
    found = read_table(b"a,b,empty,price\n1,5,,2\n2,3,,5\n4,4,,6\n", "a.csv")
    assert guess_selection(found, "a").target == "a"
    with pytest.raises(ReadError, match=r"empty has no values.* Fill it in") as refusal:
        guess_selection(found, "empty")
    assert refusal.value.encoding == "ascii"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"a,b\nx,yes\ny,no\nx,no\n", "No column holds numbers"),
        (b"a,b,c,price\n1,p,u,1\n1,q,u,2\n1,r,u,4\n", "No other column can explain price"),
    ],
)
def test_nothing_to_predict_or_to_predict_from(text, cause):
    with pytest.raises(ReadError, match=cause):
        guess_selection(read_table(text, "a.csv", scoring=True))
    with pytest.raises(ReadError, match="price has no values"):
        guess_selection(read_table(b"a,b,cost,price\n1,2,,\n3,5,,\n", "a.csv"))


def levels(count):
    return [f"z{n % count}" for n in N]


@pytest.mark.parametrize(
    ("name", "values", "kept"),
    [
        ("b", np.where(N < 60, B, np.nan), True),
        ("b", np.where(N < 59, B, np.nan), False),
        ("zip", B, False),
        ("zone", levels(30), True),
        ("zone", levels(31), False),
        ("zone", levels(2), True),
        ("zone", levels(1), False),
        ("list price", B, False),
        ("$/ft", B, False),
        ("ppsf", B, False),
        ("rent m2", B, False),
        ("rent", B, True),
        ("lot m2", B, True),
    ],
)
def test_which_columns_make_features(name, values, kept):
    assert features({name: values, "a": A, "price": C}) == (
        ("a",) if not kept else ("a", name) if name == "zone" else (name, "a")
    )


def test_a_category_needs_two_rows_to_a_level():
    for count, chosen in ((10, ("a", "zone")), (11, ("a",))):
        assert features({"zone": levels(count)[:20], "a": A[:20], "price": C[:20]}) == chosen


def test_doubtful_columns_are_the_last_resort():
    assert features({"zip": A, "list price": B, "price": C}) == ("zip",)
    assert features({"list price": B, "price": C}) == ("list price",)
    rent = table({"a": A, "oil price": B, "psf": D, "rent": C})
    assert guess_selection(rent, "rent").features == ("a", "oil price")


@pytest.mark.parametrize(("rows", "held_out"), [(29, 0), (30, 20)])
def test_rows_are_held_out_from_thirty_up(rows, held_out):
    assert guess_selection(table({"a": A[:rows], "price": B[:rows]})).held_out == held_out


def test_the_twelve_that_add_most_in_the_tables_order():
    noise = np.random.default_rng(0).normal(size=(200, 16))
    X = np.linalg.qr(noise - noise.mean(0))[0].T  # exactly uncorrelated
    strengths = np.array([1, 9, -8, 2, 7, -10, 11, 12, 13, -14, 15, 16, 5, 17])
    columns = {f"f{n}": X[n] for n in range(14)} | {"y": strengths @ X[:14]}
    expected = [f"f{n}" for n in range(14) if n not in (0, 3)]
    copy = 0.7 * X[13] + 0.7 * X[14]  # it goes with y more than most do, but adds nothing
    assert list(features({"copy": copy, **columns})) == expected
    place = {"lat": 47 + columns.pop("f13"), "long": columns.pop("f0") - 122}
    assert {"lat", "long"} < set(found := features(place | columns)) and len(found) == 12
    assert len(features({"copy": X[0], **{f"f{n}": X[n] for n in range(11)}, "y": X[15]})) == 12


@pytest.mark.parametrize(
    ("name", "zeros", "said"), [("price", 2, True), ("price", 1, False), ("y", 9, False)]
)
def test_prices_of_zero_are_doubted_past_one_in_a_hundred(name, zeros, said):
    found = table({"a": A[:100], name: np.where(zeros > N, 0, B)[:100]})
    doubt = "price is 0 in 2 of the rows. A filter can leave them out."
    assert doubts_about(found, guess_selection(found)) == [doubt] * said


def test_a_correlation_skips_gaps_and_needs_two_values_that_vary():
    x, y = pd.Series([1, 2, np.nan, 4, 9]), pd.Series([7, np.nan, 3, 2, 1])
    assert relation(x, y) == approx(x.corr(y)) and relation(x[3:], y[3:]) == approx(-1)
    for pair in ((x[:3], y[:3]), (x[1:3], y[1:3]), (0 * x + 0.1, y), (x, 0 * y + 0.1)):
        assert np.isnan(relation(*pair))
    zones = pd.Series(pd.Categorical(["a", None, "a", None, "a"]))
    assert relation(zones, pd.Series([1, 5, 1, 5, np.nan])) == approx(1)
    assert np.isnan(relation(zones, pd.Series([2.0] * 5)))
    assert np.isnan(relation(zones[::2], y[::2]))


@pytest.mark.parametrize(
    ("columns", "found"),
    [
        ({"p": 1.5 * A * B}, {"p"}),
        ({"p": A * B * (1 + 0.008 * (N % 2))}, {"p"}),
        ({"p": A * B * (1 + 0.011 * (N % 2))}, set()),
        ({"area": 1.5 * A * B}, set()),
        ({"area": A, "q": B}, {"q"}),
        ({"area": B, "q": A}, {"q"}),
        ({"cost area": A, "q": B}, {"cost area"}),
        ({"per area": A, "q": B}, {"per area"}),
        ({"p": A * B / C**0.3, "q": C**0.3}, {"q"}),
        ({"q": C, "p": A * B * C}, {"p"}),
        ({"area": A, "q": B * 1000}, {"q"}),
        ({"area": A, "q": B * 1.015}, {"q"}),
        ({"area": A, "q": B * 1.022}, set()),
        ({"area": A, "q": np.where(N < 96, B, 3)}, {"q"}),
        ({"area": A, "q": np.where(N < 95, B, 3)}, set()),
        ({"area": A, "q": np.where(N < 12, B, 0)}, {"q"}),
        ({"area": A, "q": np.where(N < 11, B, 0)}, set()),
        ({"p": np.where(N < 4, A * B, 0)}, {"p"}),
        ({"p": np.where(N < 3, A * B, 0)}, set()),
        ({"p": A * B / 2, "q": 0 * A + 2}, {"p"}),
    ],
)
def test_columns_worked_out_from_the_price(columns, found):
    assert clues.worked_out_from("price", pd.DataFrame({"price": A * B, **columns})) == found


@pytest.mark.parametrize(
    ("divisor", "size", "found"), [("area", 1, True), ("n", 7.5, True), ("n", 6, False)]
)
def test_a_whole_is_a_ratio_times_an_area_or_far_larger(divisor, size, found):
    frame = pd.DataFrame({"ratio": A, divisor: size * B, "whole": size * A * B})
    assert clues.wholes_of("ratio", frame) == ["whole"] * found


def test_the_first_guess_takes_what_adds_most_and_keeps_coordinates_together():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(400, 14))).add_prefix("f")
    frame["y"] = frame.to_numpy()[:, :10] @ np.linspace(-9, -5, 10) + frame["f10"] / 2
    frame["twin"] = frame["f0"] + rng.normal(0, 0.01, 400)
    frame["kind"], frame["idle"] = rng.choice(["a", "b", "c"], (2, 400))
    frame["lat"], frame["long"] = rng.normal(size=(2, 400))

    def guessed(y):
        found = guess_selection(table_of(frame.assign(y=frame["y"] + y)), "y").features
        assert len(found) == 12 and len({"f0", "twin"} & set(found)) == 1
        return set(found) - {"twin", *(f"f{i}" for i in range(10))}

    assert guessed(8 * frame["lat"]) == {"lat", "long"}
    # The latitude would come twelfth, where there is no room for both.
    found = guessed(20 * (frame["kind"] == "b") + 1.5 * frame["lat"])
    assert "kind" in found and not found & {"lat", "long"}
