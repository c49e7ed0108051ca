"""The numbers and sentences of `playground.views`, at their edges."""

import math
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from core import InputError
from playground.settings import Settings
from playground.sources import File
from playground.views import (
    axes,
    batch,
    degrees,
    export,
    house,
    one_step,
    rates,
    residuals,
    scaling,
    scores,
    weights,
)
from playground.workspace import Workspace
from tabular import ReadOptions
from tests.models import opened, trained


def csv(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


def generated(**changes):
    return Workspace(), Settings().changed(**changes)


def sentences(text, **changes):
    return weights.in_words(*opened(text, **changes))[1].frame.set_index("Term").iloc[:, 0]


def test_a_fit_is_drawn_over_the_columns_that_go_with_the_target():
    a, b, c, d = np.random.default_rng(0).normal(size=(4, 300))
    text = csv(
        a=1000 * a + 9000,
        yes=d > 0,
        zone=np.where(a > 1, "p", "q"),
        b=b,
        c=c + 50,
        y=900 + b - 3 * c + 6 * (d > 0),
    )
    workspace, settings = opened(text)
    problem = workspace.problem(settings)
    assert axes.number_columns(problem) == ["a", "yes", "b", "c"]
    assert axes.strongest_columns(problem) == ["b", "c"]
    for chosen, drawn in {
        ("", ""): "bc",
        ("a", ""): "ab",
        ("", "b"): "cb",
        ("c", "a"): "ca",
        ("b", "b"): "bc",
    }.items():
        assert axes.fit_columns(problem, *chosen) == list(drawn)
    for features, drawn in ((("b",), ["b"]), (("zone",), [])):
        assert (
            axes.fit_columns(workspace.problem(settings.changed(features=features)), "", "b")
            == drawn
        )


def test_only_numbers_and_dates_can_have_their_degree_raised():
    n = np.arange(40)
    text = csv(a=n % 7, pool=n % 2 == 0, sold=np.datetime64("2020-01-01") + n, y=n + 90 * (n % 2))
    assert degrees.candidates(*opened(text)) == (["a", "sold"], ["sold"])
    assert degrees.candidates(*opened(text, sweep_features=("gone", "a")))[1] == ["a"]
    with pytest.raises(InputError, match="no degree to choose"):
        degrees.candidates(*opened(text, features=("pool",)))


@pytest.mark.parametrize(
    "change", [{"folds": 3}, {"ridge": 900.0}, {"seed": 1}, {"sweep_features": ("age",)}]
)
def test_a_search_is_made_again_when_its_settings_change(change):
    workspace, settings = generated(sweep_degree=2)
    first = degrees.sweep(workspace, settings).result()
    again = degrees.sweep(workspace, settings.changed(**change)).result()
    assert again == degrees.sweep(Workspace(), settings.changed(**change)).result() != first


def test_the_time_of_a_search_counts_every_term_and_fit(monkeypatch):
    monkeypatch.setattr(degrees, "seconds_to_cross_validate", lambda *sizes: sizes)
    chosen = {"sweep_features": ("size", "age"), "degrees": (("size", 4), ("floors", 2))}
    assert degrees.sweep(*generated(**chosen, sweep_degree=3)).seconds == (
        160,
        4,
        [5, 7, 9],
        6,
        "squared",
    )


def test_what_the_downloads_hold():
    assert export.model_note(*generated()).startswith("It holds the exact least-squares fit, and")
    note = export.script_note(*generated(rate=0.1, iterations=12))
    assert "takes 12 steps at α = 0.1 and" in note and "long time" not in note
    assert "long time" in export.script_note(*generated(iterations=1_000_001))
    assert "diverges" in export.script_note(*generated(rate=9.0))


@pytest.mark.parametrize(("size", "places"), [(0.002, 8), (1, 5), (-30, 4), (4e5, 0), (5e8, 0)])
def test_a_files_prices_have_six_digits_or_whole_units(size, places):
    model, file = (
        trained(csv(x=[1, 2, 3], y=size * np.arange(1, 4))),
        File.of("a.b.csv", b"x\n1.5\n2\n900\n"),
    )
    priced = batch.priced(Workspace(), model, file, ReadOptions())
    assert priced.sheet.places == dict.fromkeys(["predicted y", "95% low", "95% high"], places)
    assert priced.download_name == "a.b_predictions.csv"


def test_a_long_priced_file_is_cut_short_on_screen_only(monkeypatch):
    monkeypatch.setattr("playground.views.rows.MOST_ROWS", 2)
    model = trained("1,5,2\n2,3,4\n4,9,8\n5,1,10\n")
    assert "the training file's 3 columns" in batch.needs(model)
    sheet = batch.priced(Workspace(), model, File.of("a", b"1,2\n3,7\n4,4\n"), ReadOptions()).sheet
    assert list(sheet.frame["predicted y"]) == approx([2, 6]) and "first 2 of 3 rows" in sheet.note
    assert sheet.whole_file().count(b"\n") == 4


def test_a_typed_value_is_kept_only_where_it_suits_the_model():
    model = trained(csv(a=[1, 2, 4, 9], pool=["yes", "no", "no", "no"], y=[1, 2, 3, 5]))
    typical = {"a": 3.0, "pool": 0.0}
    assert house.whole_house(model, {"a": 7.0, "pool": 1.0, "b": 1.0}, typical) == {
        "a": 7,
        "pool": 1,
    }
    assert house.whole_house(model, {"a": "north", "pool": 2.0}, typical) == typical


@pytest.mark.parametrize(
    ("parts", "places", "expected"),
    [
        ([10.4, 1.3, 2.2, 0], 0, [10, 2, 2, 0, 14]),
        ([10.6, 1.8, 2.7, 0], 0, [11, 2, 2, 0, 15]),
        ([1.04, 0.14, 0.24, 0.33, 0.42], 1, [1, 0.2, 0.3, 0.3, 0.4, 2.2]),
        ([1, 0.94, 0.13, 0.52], 1, [1, 1, 0.1, 0.5, 2.6]),
        ([10.45, 0.1, 0], 0, [10, 1, 0, 11]),
    ],
)
def test_the_parts_that_lose_most_by_rounding_make_up_the_total(parts, places, expected):
    assert house.rounded_to_add_up(np.array(parts), sum(parts), places) == approx(expected)


@pytest.mark.parametrize(
    ("size", "x", "price"),
    [
        (1e6, 3, "3,000,000"),
        (-1, 3, "-3.00000"),
        (1e-3, 3, "0.00300000"),
        (1, 300, "300.000"),
        (10, 0, "0.0000"),
    ],
)
def test_a_price_has_six_digits_or_whole_units(size, x, price):
    model = trained(csv(x=[1, 2, 3], y=size * np.arange(1, 4)))
    assert house.appraise(model, {"x": float(x)}).price == price


def test_only_the_twelve_largest_parts_get_a_bar():
    frame = pd.DataFrame(np.random.default_rng(0).integers(1, 9, (60, 14))).add_prefix("f")
    model = trained(
        frame.assign(y=np.exp(frame @ np.arange(1, 15) / 100)).to_csv(index=False), log_target=True
    )
    found = house.appraise(model, dict(frame.median() + 1))
    assert list(found.bars) == [f"f{n}" for n in range(13, 1, -1)]
    assert len(found.listing.frame) == 16 and "The changes multiply" in found.note
    assert found.listing.writers["Change"](found.listing.frame["Change"][1]) == "+15%"


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0.1,0.5", [0.1, 0.5]),
        ("0,1 0,5", [0.1, 0.5]),
        ("1,5;2", [1.5, 2]),
        ("1,2, 1", [1, 2]),
        ("1.0,2", [1, 2]),
        ("10,2,", [10, 2]),
    ],
)
def test_rates_are_typed_with_either_mark(text, values):
    assert rates.typed_rates(text) == values


def test_the_curves_of_steps_span_the_same_rates_and_close_in_on_each_limit():
    unscaled, scaled = rates.steps_by_rate(*generated(scaling="none"))
    assert (unscaled.scaling, scaled.scaling) == ("none", "zscore")
    assert unscaled.rates[0] == scaled.rates[0] < unscaled.limit / 100
    assert (np.diff(scaled.rates) > -1e-12).all() and 0.99 < scaled.rates[-1] / scaled.limit < 1
    assert len(f"{scaled.fastest}") <= 5


def test_a_long_list_of_residuals_keeps_both_tails():
    x, noise = np.arange(1000.0), np.random.default_rng(0).normal(size=1000)
    errors = np.sort(noise - np.polyval(np.polyfit(x, noise, 1), x))
    found = residuals.quantiles(*opened(csv(x=x, y=x + noise)))
    ranks = np.rint(stats.norm.cdf(found.normal) * 1000 - 0.5).astype(int)
    assert found.residuals == approx(errors[ranks]) and len(ranks) < 800
    assert list(ranks[:20]) == list(999 - ranks[::-1][:20]) == list(range(20))


def test_the_normal_line_follows_residuals_that_do_not_average_zero():
    text = csv(x=[1, 2, 3, 4], y=[11, 13, 13, 11])
    found = residuals.quantiles(*opened(text, model="descent", rate=0.5, iterations=1))
    assert found.line == approx(6 + stats.norm.ppf([0.125, 0.875]))


def test_a_row_that_alone_decides_a_weight_is_not_ranked():
    text = csv(Fitted=[1, 2, 3, 4, 5, 123456.5], odd=[0, 0, 0, 0, 0, 1], y=[1, 3, 2, 5, 9, 7])
    listing, note = residuals.influential_rows(*opened(text))
    assert note == "Not ranked: 1 row without which a weight is unknown."
    assert list(listing.frame["Data row"].iloc[[0, -1]]) == [5, 6]
    assert listing.number_writers["Fitted (yours)"](123456.5) == "123,456.5"
    assert residuals.influential_rows(*generated())[1] == ""
    assert residuals.residuals(*generated(residuals_against="depth")).against == ""


def run(steps, rate=1, verdict="converged"):
    known = {
        "iterations": 9,
        "diverges": verdict == "diverging",
        "cost_after": lambda step: step / 2,
    }
    return SimpleNamespace(steps_to_converge=steps, rate=rate, verdict=verdict, **known)


DIVERGING = run(math.inf, verdict="diverging")


@pytest.mark.parametrize(
    ("unscaled", "scaled", "text"),
    [
        (run(16), run(10), "With scaling, descent takes 10 steps instead of 16."),
        (run(15), run(10, 2), "Here scaling takes 10 steps against 15."),
        (run(5), run(10), "10 steps against 5: its gain is the larger α that it allows."),
        (DIVERGING, DIVERGING, "diverges on both sides: lower α."),
        (run(7), DIVERGING, "Scaled, descent diverges at this α. Unscaled, it takes 7 steps."),
        (DIVERGING, run(7), "Scaled, descent converges in 7 steps. Unscaled, it diverges."),
        (run(1e99), run(1e90), "either way: the terms are nearly collinear."),
        (run(1e99), run(7), "With scaling, descent takes 7 steps instead of more than"),
        (
            run(math.nan),
            run(7),
            "converges in 7 steps. Unscaled, it is still at a cost of 4.5 after 9 steps.",
        ),
        (
            DIVERGING,
            run(math.nan, 1, "hovering"),
            "hovers at a cost of 4.5 after 9 steps. Unscaled, it diverges.",
        ),
    ],
)
def test_the_headline_says_what_scaling_did(unscaled, scaled, text):
    assert text in scaling.headline(unscaled, scaled)


def test_both_sides_can_share_one_rate():
    workspace, settings = generated(scaling="max", scaled_rate=0.3, compare_iterations=7)

    def rates_of(**changes):
        runs = scaling.scaling_runs(workspace, settings.changed(**changes))
        assert list(runs) == ["none", "max"]
        return [each.rate for each in runs.values()]

    safe, own = rates_of()
    assert safe < 1e-6 and own == 0.3
    assert rates_of(same_rate=True) == [safe, safe]
    assert rates_of(same_rate=True, shared_rate=0.01) == [0.01, 0.01]


@pytest.mark.parametrize(
    ("rows", "error", "named"), [(150, 5, True), (150, 4, False), (145, 50, False)]
)
def test_a_house_is_named_for_two_fifths_of_the_error_of_thirty(rows, error, named):
    held, x = np.random.RandomState(0).permutation(rows)[: rows // 5], np.arange(rows) % 9
    y = 2.0 * x
    y[held] += [error, *[1] * (len(held) - 1)]
    note = scores.outlier_note(*opened(csv(x=x, zone=np.where(x % 2, "a", "b"), y=y), held_out=20))
    start = f"One house, data row {held[0] + 1}, makes 46% of the held-out squared error. MAE"
    assert note.startswith(start) if named else note == ""


def test_the_errors_of_a_log_fit_are_said_to_be_in_the_targets_units():
    assert "these errors are in units of price" in scores.note(*generated(log_target=True))


def test_each_kind_of_term_has_its_sentence():
    rng = np.random.default_rng(0)
    lot, b, days = rng.integers(1, 50, (3, 40))
    zone = np.array(["a"] * 25 + ["b"] * 13 + ["c", "d"])
    y = 500 - 3 * lot + 4 * np.sqrt(b) + 2 * days / 365.25 + 7 * (zone == "b") - 9 * (zone > "b")
    text = csv(
        lot=[f"{n} acres" for n in lot],
        twice=2 * lot,
        b=b,
        zone=zone,
        sold=np.datetime64("2020-01-01") + days,
        y=y,
    )
    assert list(sentences(text, functions=(("b", "sqrt"),), degrees=(("b", 0),)).sort_values()) == [
        "One more acre of lot: y falls by 3.",
        "One more unit of √(b): y rises by 4.",
        "The other terms determine this one, so its weight has no meaning.",
        "The predicted y when every term is 0.",
        "sold a year later: y rises by 2.",
        "zone is a rare level (c and d) rather than a: y falls by 9.",
        "zone is b rather than a: y rises by 7.",
    ]
    halving = sentences(csv(x=[1, 2, 3], y=[8, 4, 2]), log_target=True)
    assert list(halving) == [
        "One more unit of x: y falls by 50%.",
        "The predicted log(y) when every term is 0.",
    ]


def test_a_repeated_term_is_named_and_has_no_statistics():
    text = csv(a=[1, 2, 3, 4, 5], twice=[2, 4, 6, 8, 10], b=[1, 0, 4, 1, 1], y=[1, 3, 2, 5, 9])
    listing, (note, _) = weights.with_statistics(*opened(text, iterations=None))
    assert note.startswith("The other terms already determine twice.")
    assert list(listing.frame["Standard error"].isna()) == [False, True, False, False]
    assert list(listing.frame["VIF"].isna()) == [False, True, False, True]


def test_a_run_that_blew_up_has_weights_only_before_its_end():
    listing, notes = weights.at_the_players_step(*generated(rate=9.0))
    assert list(listing.frame) == ["Term", "Exact", "True"]
    assert notes == ["The run is diverging, so it has not reached the exact weights."]
    listing, notes = weights.at_the_players_step(*generated(rate=9.0, step=1))
    assert "Descent" in listing.frame and notes == ["Descent's weights are those at step 1."]


def test_true_weights_are_shown_only_where_they_are_the_models():
    extra = weights.with_statistics(*generated(features=("depth", "age")))[0]
    assert list(extra.frame["True"]) == [0, -1.2, 80]
    for change in (
        {"log_target": True},
        {"target": "depth"},
        {"source": "valley", "features": ("size",)},
    ):
        assert "True" not in weights.with_statistics(*generated(**change))[0].frame


@pytest.mark.parametrize(("a", "b", "price"), [(1e9, 1e9, "5.000"), (-1e11, -1e11, "5.0")])
def test_parts_that_cancel_leave_only_the_digits_that_add_up(a, b, price):
    model = replace(
        trained(csv(a=[0, 1, 0], b=[0, 0, 1], y=[5, 6, 4])), w=np.array([1.0, -1]), b=5.0
    )
    assert house.appraise(model, {"a": a, "b": b}).price == price


def test_one_step_says_what_its_numbers_are():
    found = one_step.update(*generated(scaling="none", step=0))
    assert (found.step, found.end, found.lines_label, found.lines_note) == (1, 250, "value", "")
    assert list(found.listing.frame)[1:] == [
        "Old value",
        "Gradient",
        "New value = old − α × gradient",
    ]
    assert "after scaling" not in one_step.key_to_symbols(*generated(scaling="none"))
    assert "after scaling" in one_step.key_to_symbols(*generated())
    noise = np.random.default_rng(0).normal(size=(300, 9))
    wide = pd.DataFrame(noise).add_prefix("f").assign(y=50 + noise @ [9, -8, 0, 7, 6, 1, 5, 4, 3])
    found = one_step.update(*opened(wide.to_csv(index=False)))
    assert list(found.lines) == [*(f"w: f{n}" for n in (0, 1, 3, 4, 6, 7, 8)), "b (bias)"]
    assert "the 8 largest of 10" in found.lines_note and found.lines_label == "scaled value"
