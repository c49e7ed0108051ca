import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_absolute_error, r2_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from core import InputError, least_squares
from core.objective.criterion import Criterion, Penalty
from tabular import generate_houses, read_table
from tabular.datasets import samples
from tabular.datasets.houses import TRUTHS
from tabular.guess import guess_selection
from tabular.prepare import Problem, Selection, choose_rows, prepare
from tabular.table import ReadOptions, number_table
from tabular.terms import TermChoice
from tabular.validation import best_degree, cross_validate, folds, score_rows


def table_of(frame):
    return read_table(frame.to_csv(index=False).encode(), "sales.csv")


def prepared(table, *features, target="SalePrice", **options):
    selection = Selection(target, features, **options)
    return prepare(table, selection, choose_rows(table, selection, seed=0))


def exact(ridge=0.0):
    def train(problem):
        fit = problem.exact_fit(Criterion("zscore", penalty=Penalty(ridge)))
        return fit.w, fit.b

    return train


@pytest.mark.parametrize("shape", TRUTHS)
def test_noiseless_houses_give_back_the_true_weights(shape):
    frame, truth = generate_houses(300, 0, 0, shape).frame, TRUTHS[shape]
    X = frame.drop(columns="price")
    fit = least_squares(X, frame["price"], list(truth.weights), names=list(X))
    assert [*fit.w, fit.b] == approx([*truth.weights.values(), truth.b], rel=1e-9)
    assert frame["size"].between(500, 5000).all()
    assert set(frame["bedrooms"]) == {1, 2, 3, 4, 5}


def test_the_seed_fixes_the_houses_and_outliers_change_only_their_share():
    plain, wild = (generate_houses(200, 25, share, seed=3).frame for share in (0, 0.1))
    assert (plain["price"] != wild["price"]).sum() == 20
    assert not plain.equals(generate_houses(200, seed=4).frame)


def test_king_county_is_whole():
    table = samples.king_county(ReadOptions())
    assert table.frame.shape == (21_613, 21)
    assert table.frame["bedrooms"].max() == 33
    assert (table.kinds["date"], table.kinds["waterfront"]) == ("date", "yes/no")
    assert not {"id", "zipcode"} & set(guess_selection(table).features)


def test_the_guess_finds_the_price_and_skips_ids_text_and_giveaways(sales):
    sales["price per sqft"] = sales["SalePrice"] / sales["area"]
    sales["remarks"] = [f"A fine house, number {n}" for n in range(len(sales))]
    guess = guess_selection(table_of(sales))
    assert guess.target == "SalePrice"
    assert set(guess.features) == {"area", "rooms", "district", "garden", "sold"}


def test_a_counting_column_is_a_feature_when_there_is_no_other():
    guess = guess_selection(table_of(pd.DataFrame({"x": range(20), "z": np.arange(20) ** 2})))
    assert guess == Selection("z", ("x",), held_out=0)


def test_categories_dates_and_gaps_become_numbers(sales):
    data = prepared(table_of(sales), "area", "district", "sold", held_out=0)
    area, district, sold = data.features
    assert district.reference == "north"
    assert district.columns == ("district=south", "district=west", "district=(other)")
    assert list(data.X[5, 1:4]) == [0, 0, 1]
    assert data.X[3, 0] == area.fill == sales["area"].median()
    assert sold.columns == ("sold (years since 2020)",)
    assert data.X[:, 4] == approx((sales["sold"] - pd.Timestamp("2020")).dt.days / 365.25)


def test_nothing_is_learnt_from_held_out_rows(sales):
    before = prepared(table_of(sales), "area", "district")
    sales.loc[before.rows.held, ["area", "district", "SalePrice"]] = [1e6, "island", 1.0]
    after = prepared(table_of(sales), "area", "district")
    assert after.features == before.features
    assert np.array_equal(after.X[after.training], before.X[before.training])


def test_rows_are_counted_as_they_are_left_out(sales):
    sales.loc[[0, 1], "SalePrice"] = np.nan
    sales.loc[:1, "rooms"], sales.loc[10:13, "rooms"] = 3, 33
    filters = (("rooms", None, 10.0),)
    rows = prepared(table_of(sales), "area", filters=filters, gaps="drop", held_out=0).rows
    assert (rows.filtered_out, rows.without_target, rows.with_gaps) == (4, 2, 3)
    assert len(rows.training) == 111
    assert len(prepared(table_of(sales), "rooms", gaps="drop", held_out=0).y) == 118


def test_cross_validation_agrees_with_a_scikit_learn_pipeline(sales):
    table = table_of(sales)
    data = prepared(table, "area", "rooms", held_out=0)
    (ours,) = cross_validate(folds(table, data, 4, 0), [TermChoice()], exact(ridge=5))
    fold_of = np.empty(len(sales))
    for number, fold in enumerate(folds(table, data, 4, 0)):
        fold_of[fold.rows.held] = number
    pipeline = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), Ridge(5))
    X, y = sales[["area", "rooms"]], sales["SalePrice"]
    theirs = cross_val_predict(pipeline, X, y, cv=PredefinedSplit(fold_of))
    assert ours.model.r_squared == approx(r2_score(y, theirs), rel=1e-10)
    assert ours.model.mae == approx(mean_absolute_error(y, theirs), rel=1e-10)
    assert ours.baseline.r_squared < 0


@pytest.mark.parametrize("noise", [0, 10])
def test_the_best_degree_of_a_cubic_is_three(noise):
    table = generate_houses(400, noise, shape="cubic")
    choices = [TermChoice().with_degree(("size",), degree) for degree in range(1, 7)]
    splits = folds(table, prepared(table, "size", target="price"), 5, 0)
    assert best_degree(cross_validate(splits, choices, exact())) == 3


def test_a_log_target_is_scored_in_its_own_units(sales):
    data = prepared(table_of(sales), "rooms", log_target=True, held_out=0)
    problem = Problem(data, TermChoice())
    line = np.polyfit(sales["rooms"], np.log(sales["SalePrice"]), 1)
    expected = mean_absolute_error(sales["SalePrice"], np.exp(np.polyval(line, sales["rooms"])))
    assert score_rows(problem, exact()(problem), data.training).model.mae == approx(expected)


def test_a_domain_error_counts_training_and_held_out_rows(sales):
    sales.loc[:59, "rooms"] = -4
    with pytest.raises(InputError, match=r"rooms is negative.* 60 rows \(such as -4\)"):
        Problem(prepared(table_of(sales), "rooms"), TermChoice(functions=(("rooms", "sqrt"),)))


def test_too_many_terms_or_values_are_refused_first():
    levels = pd.DataFrame({"SalePrice": 1.0, "street": [f"s{n % 1002}" for n in range(10_020)]})
    with pytest.raises(InputError, match="1,001 terms, and the limit is 1,000"):
        prepared(table_of(levels), "street", held_out=0)
    wide = number_table(pd.DataFrame(np.ones((250_000, 31))).rename(columns=str))
    names = tuple(map(str, range(30)))
    with pytest.raises(InputError, match="250,000 rows × 465 terms is past the limit"):
        Problem(prepared(wide, *names, target="30"), TermChoice(products=names))


def test_a_filter_or_a_missing_target_moves_no_other_row_across_the_split(sales):
    whole = prepared(table_of(sales), "rooms").rows
    sales.loc[[0, 1, 2], "SalePrice"] = np.nan
    rows = prepared(table_of(sales), "rooms", filters=(("Id", None, 110.0),)).rows
    assert list(rows.held) == [row for row in whole.held if 3 <= row < 110]
    assert list(rows.training) == [row for row in whole.training if 3 <= row < 110]
    two = tuple(map(float, whole.held[np.flatnonzero(np.diff(whole.held) == 1)[-1]] + [1, 2]))
    assert len(prepared(table_of(sales), "rooms", filters=(("Id", *two),)).rows.training) == 2
