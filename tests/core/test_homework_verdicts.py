"""The checker's verdicts, word for word, and the runs that it draws for them."""

import numpy as np
import pytest
from pytest import approx

from core import InputError, diagnose
from core.examples import examples_of
from core.homework.diagnosis import task_of
from core.homework.recipes import Recipe
from core.homework.report import Diagnosis
from core.homework.run import RecipeRun
from core.objective.criterion import Criterion
from core.objective.surface import Surface
from tests.core.test_homework import CHANGES, TRAINING, X, Y, check, shift_and_size, student

RIGHT = "These are right, to every digit given."
SHARPER = "A run of 5 steps is a sharper check."
MISTAKES = [
    ({"sums": True}, "takes the gradient's sum for its mean (divide by m)"),
    ({"extra_steps": 1}, "takes one step too many"),
    ({"extra_steps": -1}, "takes one step too few"),
    ({"order": "w then b"}, "updates w, and then b from the new w (update all at once)"),
    ({"order": "b then w"}, "updates b, and then w from the new b (update all at once)"),
    ({"order": "each w then b"}, "updates one weight at a time (update all at once)"),
    ({"order": "b then each w"}, "updates one weight at a time (update all at once)"),
    ({"freezes_b": True}, "never updates b"),
    ({"climbs": True}, "has the wrong sign, so it climbs (subtract α times the gradient)"),
]


@pytest.mark.parametrize(("change", "does"), MISTAKES, ids=str)
def test_a_mistake_is_named_and_nothing_else_is_said(change, does):
    report = check(student(Recipe("minmax", **change), 0.004, 30), scaling="minmax")
    assert report.sentences == [f"Your code {does}."] and not report.nearly


@pytest.mark.parametrize(
    ("code", "expected", "does"),
    [
        (Recipe("max"), {}, "divides each feature by its maximum"),
        (Recipe("minmax"), {}, "uses min-max scaling"),
        (Recipe("mean"), {}, "uses mean normalisation"),
        (Recipe(), {"scaling": "max"}, "z-scores with a σ that divides by m, as NumPy's std does"),
        (Recipe(cost="mse"), {}, "has a factor of 2 in the gradient, as the cost Σe²/m does"),
        (Recipe(), {"cost": "mse"}, "has no factor of 2 in the gradient, as the cost Σe²/2m does"),
        (Recipe(original_units=True), {}, "gives the weights in the data's original units"),
        (
            Recipe(all_rows=True, scales_target=True, b_first=True),
            {},
            "trains on all the rows, with none held out; scales the target too; and puts b first",
        ),
    ],
)
def test_a_convention_is_named_and_is_no_mistake(code, expected, does):
    report = check(student(code, 0.004, 30), **expected)
    assert report.sentences[:2] == [RIGHT, f"By convention, which is no mistake, it {does}."]


def test_raw_features_with_a_z_scored_target_in_either_units():
    A, y = np.c_[X, np.ones(40)], (Y - Y.mean()) / Y.std()
    theta = np.zeros(4)
    for _ in range(30):
        theta -= 1e-8 * A.T @ (A @ theta - y) / 40
    restored = theta * Y.std() + [0, 0, 0, Y.mean()]
    for given, original in ((theta, False), (restored, True)):
        report = diagnose(X, Y, given[:3], given[3], 1e-8, 30)
        assert report.explanations == (Recipe("none", scales_target=True, original_units=original),)
        assert "it does not scale the features; " in str(report)


@pytest.mark.parametrize("training", [None, np.arange(40)])
def test_with_no_row_held_out_all_the_rows_are_no_convention(training):
    theta = student(Recipe(all_rows=True), 0.004, 30)
    assert str(diagnose(X, Y, theta, None, 0.004, 30, training=training)) == RIGHT


def test_three_mistakes_are_looked_for_and_four_are_not():
    three = {"sums": True, "extra_steps": 1, "climbs": True}
    assert check(student(Recipe(**three), 0.004, 30)).explanations[0] == Recipe(**three)
    assert check(student(Recipe(**three, freezes_b=True), 0.004, 30)).trouble == "unknown"


def test_a_frozen_b_beside_one_weight_at_a_time():
    code = Recipe(order="each w then b", freezes_b=True)
    assert check(student(code, 0.004, 30)).explanations == (code,)


def test_one_step_and_a_constant_feature():
    rows = np.c_[X[:, 0], np.zeros(40)]
    first = 1e-8 * Y @ np.c_[rows, np.ones(40)] / 40
    assert diagnose(rows, Y, first, None, 1e-8, 1, scaling="none").explanations == (Recipe("none"),)


def test_one_weight_that_overflowed_is_enough():
    assert check("1.5 inf 2.5 3.5").sentences == [
        "These weights have blown up too far to say anything of the cause. Run 5 steps, and "
        "check those."
    ]


def test_a_longer_explanation_needs_more_digits():
    def verdict(code, places):
        theta = student(code, 0.004, 30)
        return check(" ".join(f"{v:.{p}e}" for v, p in zip(theta, places, strict=True)))

    assert verdict(Recipe(), [1, 1, 0, 0]).is_right
    assert verdict(Recipe(), [0, 0, 0, 0]).trouble == "digits"
    odd = Recipe(cost="mse", scales_target=True, climbs=True, sums=True, b_first=True)
    assert verdict(odd, [5] * 4).found
    short = check(" ".join(f"{v:.0e}" for v in student(Recipe(climbs=True), 0.004, 30)))
    assert short.sentences == [
        "There are too few digits here to tell one run from another. Print at least six for each "
        "weight."
    ]


def test_a_near_miss_is_described_but_not_accepted():
    theta = student(Recipe(sums=True), 0.004, 30)
    near = check(theta * (1 + 3e-6))
    assert not near.found and near.sentences == [
        "No run gives every one of these digits. To about five, which is all that float32 keeps, "
        "they match code that takes the gradient's sum for its mean (divide by m)."
    ]
    assert check(theta * (1 + 1e-12)).found and not check(theta * (1 + 1e-10)).found
    assert check(theta * (1 + 1e-4)).sentences == [
        "No known convention or mistake gives these weights. Check that the data, the order of "
        "the features, α and the steps are the same, and that your code starts from zero."
    ]


@pytest.mark.parametrize(("error", "is_right"), [(3e-6, True), (1e-3, False)])
def test_float32s_rounding_is_allowed_for_in_original_units(error, is_right):
    theta = student(Recipe(original_units=True), 0.004, 30)
    for place in range(4):
        moved = theta * (1 + error * np.eye(4)[place])
        assert check(f"{moved.tolist()} float32").is_right == is_right


def test_the_optimum_of_the_training_rows_too():
    best = np.linalg.lstsq(np.c_[X, np.ones(40)][TRAINING], Y[TRAINING])[0].round(5)
    assert check(best, 0.01, 3).sentences == [
        "These are the optimum itself, which a right loop does not reach with this α and these "
        "steps. Perhaps yours ran for longer, or solved for it. Check a run of 5 steps."
    ]
    assert check(" ".join(f"{v:.0e}" for v in best), 1e-12, 3).trouble == "unknown"


def test_a_converged_run_lists_only_single_mistakes_that_could_matter():
    report = check(student(Recipe(), 0.5, 900), 0.5, 900)
    assert {(each.extra_steps, each.order) for each in report.unseen} == {
        *((extra, "together") for extra in (-1, 1)),
        *((0, order) for order in ("each w then b", "b then each w")),
    }
    assert len(report.unseen) == 4 and report.explanations == (Recipe(),)


def test_twins_with_the_same_words_are_one_explanation():
    report = check(student(Recipe(order="each w then b"), 0.004, 30))
    assert str(report) == "Your code updates one weight at a time (update all at once)."


def test_at_most_three_hidden_mistakes_are_listed_once_each_without_advice():
    unseen = tuple(Recipe("max", **MISTAKES[place][0]) for place in (5, 6, 0, 7, 8))
    assert Diagnosis(Recipe(), (Recipe("max"),), unseen).sentences[2:] == [
        "These digits could not show whether it also updates one weight at a time, or takes the "
        f"gradient's sum for its mean, or never updates b. {SHARPER}"
    ]


@pytest.mark.parametrize(
    ("first", "does", "heading"),
    [
        (Recipe(b_first=True), "puts b first", "These are right. "),
        (Recipe(freezes_b=True), "never updates b", ""),
    ],
)
def test_several_explanations_are_right_only_if_the_first_is(first, does, heading):
    others = (Recipe(**change) for change, _ in MISTAKES[:4])
    assert Diagnosis(Recipe(), (first, *others)).sentences == [
        f"{heading}5 explanations fit these digits equally well. Print more digits, or check a "
        "run of 5 steps, to tell them apart.",
        *(f"Perhaps your code {each}." for each in (does, *(said for _, said in MISTAKES[:3]))),
    ]


def test_beside_the_optimum_only_one_guess_is_offered():
    guesses = Recipe(freezes_b=True), Recipe(sums=True)
    said = Diagnosis(Recipe(), guesses, trouble="optimum").sentences
    assert said[1:] == ["Or perhaps your code never updates b."]


def test_fifty_terms_are_the_most():
    rows = np.random.default_rng(0).normal(size=(40, 51))
    assert len(task_of(rows[:, :50], Y, 0.1, 5).terms) == 50
    with pytest.raises(InputError, match=r"^51 terms is past the limit of 50 to check\. Use fewer"):
        task_of(rows, Y, 0.1, 5)


def run_of(code, rate=0.004):
    rows, y = (X, Y) if code.all_rows else (X[TRAINING], Y[TRAINING])
    bowl = Surface(examples_of(rows, y).summary, Criterion(code.scaling, code.cost))
    return RecipeRun(task_of(X, Y, rate, 30, TRAINING), code, bowl)


@pytest.mark.parametrize("change", [each for each in CHANGES if "b_first" not in each], ids=str)
def test_the_drawn_run_ends_on_the_students_weights(change):
    run = run_of(code := Recipe(**{"scaling": "minmax"} | change))
    assert run.as_printed(code.original_units) == approx(student(code, 0.004, 30))
    assert run.iterations == 30 + change.get("extra_steps", 0)


def test_a_scaled_target_is_drawn_in_its_own_units():
    code, (low, span) = Recipe("minmax", scales_target=True), shift_and_size(Y[TRAINING], "minmax")
    own = [student(code, 0.004, steps) * span + [0, 0, 0, low] for steps in (0, 7)]
    assert run_of(code).parameters_after([[0, 7]]) == approx(np.array([own]))


@pytest.mark.parametrize(("climbs", "verdict"), [(False, "unsettled"), (True, "diverging")])
def test_a_runs_outcome_and_one_of_its_steps(climbs, verdict):
    run = run_of(code := Recipe(climbs=climbs))
    rows, y = X[TRAINING], Y[TRAINING]
    A = np.c_[(rows - rows.mean(0)) / rows.std(0), np.ones(32)]
    old, new, last = (student(code, 0.004, steps) for steps in (4, 5, 30))
    excess = (np.sum((A @ last - y) ** 2) - np.linalg.lstsq(A, y)[1][0]) / 64
    rate, steps, _, left, found, *_ = vars(run.outcome).values()
    assert (rate, steps, left, found) == (0.004, 30, approx(excess), verdict)
    before, gradient, _, direction, rate, after = vars(run.update(5)).values()
    slope = A.T @ (A @ old - y) / 32
    assert np.array([before, gradient, after]) == approx(np.array([old, slope, new]))
    assert (direction, rate) == (approx(-slope if climbs else slope), 0.004)
