"""The checker against loops that are written out, with their mistakes, as students write them."""

import itertools

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from core import InputError, MultipleLinearRegression, diagnose
from core.homework.printed import read_printed, stated_plan
from core.homework.recipes import Recipe

RANDOM = np.random.default_rng(3)
SIZE = RANDOM.integers(800, 4000, 40)
X = np.column_stack([SIZE, SIZE // 900 + RANDOM.integers(0, 3, 40), RANDOM.integers(0, 70, 40)])
Y = X @ [0.11, 30, -1.1] + 60 + RANDOM.normal(0, 20, 40)
TRAINING = np.arange(40) % 5 > 0

CHANGES = [
    *({"scaling": name} for name in ("max", "minmax", "mean", "sample")),
    {"cost": "mse"},
    {"all_rows": True},
    {"scales_target": True},
    {"original_units": True},
    {"b_first": True},
    {"sums": True},
    {"sums": "b"},
    {"extra_steps": 1},
    {"extra_steps": -1},
    *({"order": each} for each in ("w then b", "b then w", "each w then b", "b then each w")),
    {"freezes_b": True},
    {"climbs": True},
]


def shift_and_size(values, scaling):
    low, high, mean = values.min(axis=0), values.max(axis=0), values.mean(axis=0)
    return {
        "none": (0 * mean, 0 * mean + 1),
        "max": (0 * mean, high),
        "minmax": (low, high - low),
        "mean": (mean, high - low),
        "zscore": (mean, values.std(axis=0)),
        "sample": (mean, values.std(axis=0, ddof=1)),
    }[scaling]


def student(code, rate, steps):
    rows, y = (X, Y) if code.all_rows else (X[TRAINING], Y[TRAINING])
    shift, size = shift_and_size(rows, code.scaling)
    y_shift, y_size = shift_and_size(y, code.scaling) if code.scales_target else (0, 1)
    A, y = np.column_stack([(rows - shift) / size, np.ones(len(y))]), (y - y_shift) / y_size
    turns = {
        "together": [[0, 1, 2, 3]],
        "w then b": [[0, 1, 2], [3]],
        "b then w": [[3], [0, 1, 2]],
        "each w then b": [[0], [1], [2], [3]],
        "b then each w": [[3], [0], [1], [2]],
    }[code.order]
    theta = np.zeros(4)
    for _, turn in itertools.product(range(steps + code.extra_steps), turns):
        gradient = A.T @ (A @ theta - y) / (1 if code.sums is True else len(y))
        gradient[3] *= len(y) if code.sums == "b" else 1
        gradient *= (2 if code.cost == "mse" else 1) * (-1 if code.climbs else 1)
        gradient[3] *= not code.freezes_b
        theta[turn] -= rate * gradient[turn]
    if code.original_units:
        w = theta[:3] * y_size / size
        theta = np.append(w, theta[3] * y_size + y_shift - w @ shift)
    return np.roll(theta, code.b_first)


def check(theta, rate=0.004, steps=30, **options):
    return diagnose(X, Y, theta, None, rate, steps, training=TRAINING, **options)


def test_right_weights_are_called_right_and_nothing_more():
    report = check(student(Recipe(), 0.004, 30))
    assert report.found and report.is_right
    assert str(report) == "These are right, to every digit given."


@pytest.mark.parametrize("change", CHANGES, ids=str)
def test_each_difference_is_found_alone_from_eight_digits(change):
    # In z-scores b does not move the weights, so an order shows only under another scaling.
    scaling = "minmax" if "order" in change else "zscore"
    code = Recipe(**{"scaling": scaling} | change)
    report = check(" ".join(f"{v:.8g}" for v in student(code, 0.004, 30)), scaling=scaling)
    assert report.explanations == (code,)
    assert report.is_right == (CHANGES.index(change) < 9)
    assert report.does(code) in str(report)


def test_two_or_three_together_are_found_or_something_as_simple_that_gives_the_same():
    random = np.random.default_rng(0)
    for count in [2, 3] * 20:
        picked = random.choice(CHANGES, count, replace=False)
        code = Recipe(**{name: value for each in picked for name, value in each.items()})
        theta = student(code, 0.004, 30)
        report = check(theta)
        assert report.found and str(report), code
        for each in report.explanations:
            assert student(each, 0.004, 30) == approx(theta, rel=1e-8, abs=1e-9)
        if code.order == "together":  # which leaves no trace on centred features, or on b alone
            assert code in report.explanations


def test_no_scaling_with_a_sum_and_a_step_too_few():
    code = Recipe("none", sums=True, extra_steps=-1)
    assert check(student(code, 1e-10, 30), 1e-10).explanations == (code,)


def test_the_words_for_a_mistake_beside_conventions():
    report = check(student(Recipe("sample", b_first=True, sums=True), 0.004, 30))
    assert report.sentences[:2] == [
        "Your code takes the gradient's sum for its mean (divide by m).",
        "By convention, which is no mistake, it z-scores with a σ that divides by m − 1, as Octave "
        "and pandas do; and puts b first.",
    ]


def test_it_invents_nothing():
    random, right = np.random.default_rng(1), student(Recipe(), 0.004, 30)
    for digits in (1, 2, 3, 6):
        for _ in range(5):
            wrong = right * random.uniform(0.3, 3, 4)
            assert not check(" ".join(f"{v:.{digits}g}" for v in wrong)).found
    assert "No known convention" in str(check(right * [1, 1, 1.01, 1]))
    assert not check(right * [1, 1, 1 + 1e-7, 1]).found
    assert "too few digits" in str(check("0 0 0 0", 1e-9))
    assert "blown up" in str(check("[nan -inf inf nan]"))


def test_a_last_digit_that_is_one_off_is_not_a_match():
    right = np.round(student(Recipe(), 0.004, 30), 4)
    assert check(right).is_right
    assert not check(np.round(right + np.array([0, 1e-4, 0, 0]), 4)).found


def test_it_says_when_several_fit():
    report = check(
        student(Recipe("minmax", original_units=True), 0.9, 5000), 0.9, 5000, scaling="none"
    )
    assert len(report.explanations) > 1 and "explanations fit" in str(report)
    assert "Perhaps your code uses min-max scaling; and gives the weights in" in str(report)


def test_a_converged_run_hides_a_step_too_many_and_the_report_says_so():
    report = check(student(Recipe(extra_steps=1), 0.5, 900), 0.5, 900)
    assert report.is_right and "could not show whether it also" in str(report)
    assert "takes one step too many" in str(report)


def test_labels_are_believed():
    theta = student(Recipe(), 0.004, 30).round(6).tolist()
    assert not check(f"b = {theta[0]}, w = {theta[1:]}").found
    named = pd.Series(theta, ["size", "rooms", "age", "bias"]).sort_values()
    frame = pd.DataFrame(X[TRAINING], columns=["size", "rooms", "age"])
    assert diagnose(frame, Y[TRAINING], str(named), None, 0.004, 30).is_right


def test_the_optimum_is_not_blamed_on_a_mistake_that_would_also_get_there():
    best = np.linalg.lstsq(np.c_[X, np.ones(40)], Y)[0].round(5)
    reached, unreached = (check(best, 0.01, steps) for steps in (1000, 3))
    assert str(unreached).startswith("These are the optimum itself") and not unreached.found
    assert str(reached).startswith("These are the optimum itself")
    assert "Or perhaps your code" in str(reached) and "sum for its mean" in str(reached)
    slow = student(Recipe("sample", "mse", original_units=True), 0.1, 1000).round(7)
    assert check(slow, 0.1, 1000, scaling="max").is_right


def test_float32s_rounding_is_allowed_for_in_the_targets_own_units():
    code = Recipe(scales_target=True, original_units=True)
    theta = (student(code, 0.004, 30) * [1 + 5e-6, 1, 1, 1]).astype(np.float32)
    assert check(theta).explanations == (code,)


def test_float32_and_a_billion_steps():
    theta = student(Recipe(), 0.004, 30) * (1 + 3e-6)
    assert check(theta.astype(np.float32)).is_right and not check(theta).found
    assert str(check(theta)).endswith("all that float32 keeps, they match a right one.")
    model = MultipleLinearRegression(1e-7, 10**9).fit(X, Y)
    report = diagnose(X, Y, model.w.round(6), round(model.b, 6), 1e-7, 10**9, scaling="none")
    assert report.explanations[0] == Recipe("none")


THETA = np.array([334302.063993, 100087.116006, -3673.548451])


@pytest.mark.parametrize(
    ("text", "slack"),
    [
        (str(THETA.tolist()), 5e-7),
        (repr(THETA[:, None]), 5e-7),
        (str([*THETA]), 5e-7),
        (str(pd.Series(THETA)), 5e-7),
        (str(pd.Series(THETA, ["b", "x1", "x2"], name="w")), 5e-7),
        ("theta =\n\n   3.3430e+05\n   1.0009e+05\n  -3.6735e+03\n", 5),
        ("theta =\n\n   1.0e+05 *\n\n    3.3430\n    1.0009\n   -0.0367\n", 5),
        ("t =\n Columns 1 and 2:\n 334302.06 100087.12\n Column 3:\n -3673.55", 0.005),
        ("b,w found by gradient descent: 334302.06,[100087.12  -3673.55]", 0.005),
        ("b = 334,302.06 and w = 100,087.12, −3,673.55.", 0.005),
        ("334302,06; 100087,12; -3673,55", 0.005),
        ("theta[0] = 334302, theta(2) = 100087, θ_2: -3674", 0.5),
        (str(pd.DataFrame(THETA)), 5e-7),
        (str(pd.DataFrame([THETA])), 5e-7),
        (str(pd.DataFrame({"name": ["x2", "const", "x1"], "coef": THETA[[2, 0, 1]]})), 5e-7),
        ("After 400 iterations: w2 = -3674, w1 = 100087, b_final = 334302. Final cost: 2e9", 0.5),
        ("Iteration 9: J = 4.5, w: array([100087., -3674.]), b: np.float64(334302.)", 0.5),
        ("334300 100090 -3673.5", 5),
        ("tensor([334302.0640, 100087.1160, -3673.5485], dtype=torch.float64)", 5e-5),
    ],
)
def test_printed_numbers_and_their_digits(text, slack):
    given = read_printed([text], ["x1", "x2"])
    values, slacks = (np.roll(each, given.names_b) for each in (given.values, given.slack))
    assert (abs(values - THETA) <= slacks).all()
    assert slacks[0] == approx(slack) and not given.is_single


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"w": "[1.5 2.5]"}, "4 numbers are expected, .* this has 3"),
        ({"w": "__import__('os').getpid()", "b": None}, "this has 0"),
        ({"w": "1" * 5000}, "over 4,000 characters"),
        ({"learning_rate": -1}, "learning_rate"),
        ({"iterations": 0}, "iterations"),
        ({"scaling": "z"}, "scaling"),
        ({"training": [99]}, "training must pick rows"),
        ({"X": np.ones((40, 51))}, "limit of 50"),
        ({"y": np.full(40, np.nan)}, "y is not a number"),
    ],
)
def test_bad_input_is_named(changes, cause):
    usual = {"X": X, "y": Y, "w": [1, 2, 3], "b": 4, "learning_rate": 0.1, "iterations": 5}
    with pytest.raises(InputError, match=cause):
        diagnose(**usual | changes)


def test_sigma_with_m_minus_1_is_a_scaling_of_its_own():
    model = MultipleLinearRegression(0.01, 400, scaling="sample").fit(X, Y)
    assert model.run.parameters == approx(student(Recipe("sample", all_rows=True), 0.01, 400))


def test_weights_that_are_only_the_rounding_of_a_vast_b_explain_nothing():
    vast, early = (check(student(Recipe(sums="b"), 0.5, steps), 0.5, steps) for steps in (40, 5))
    assert not vast.found and "Run 5 steps" in str(vast)
    assert early.explanations[0] == Recipe(sums="b")


def test_the_last_line_of_a_log_is_the_answer():
    lines = [f"step {n}: w = {student(Recipe(), 0.004, n).tolist()}" for n in (10, 20, 30)]
    assert check("Training\n" + "\n".join(lines)).is_right
    with pytest.raises(InputError, match="this has 7"):
        check("1 2 3\n1 2 3 4")


@pytest.mark.parametrize(
    ("text", "plan"),
    [
        ("Alpha = 0.1, iterations = 30\nw = [1 2]", (0.1, 30)),
        ("lr: 1e-3 num_iters=1500", (0.001, 1500)),
        ("after 400 steps, learning rate = .5", (0.5, 400)),
        ("step 30: w = [1 2]", (None, None)),
        ("alpha = 0,1 and 1,500 steps; epochs = 1,500 or steps = 1e4", (None, None)),
    ],
)
def test_pasted_text_may_state_its_rate_and_steps(text, plan):
    assert stated_plan(text) == plan
