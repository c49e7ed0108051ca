"""What the checker reads from printed weights: values, their order and their precision."""

import numpy as np
import pytest
from pytest import approx

from core import InputError
from core.homework.printed import read_printed

TERMS = ["size", "age"]


def read(*parts, terms=TERMS):
    return read_printed(list(parts), terms)


@pytest.mark.parametrize(
    ("text", "is_single"),
    [
        ("tensor([1.5, 2.5, 3.5])", True),
        ("tensor([1.5, 2.5, 3.5], dtype=torch.float64)", False),
        ("array([1.5, 2.5, 3.5], dtype=float32)", True),
        ("[np.float32(1.5), np.float32(2.5), np.float32(3.5)]", True),
        ("<tf.Tensor: shape=(3, 1), dtype=float64, numpy=array([1.5, 2.5, 3.5])>", False),
        ("array([1.5, 2.5, 3.5])", False),
    ],
)
def test_the_precision_that_the_weights_were_worked_out_in(text, is_single):
    given = read(text)
    assert (given.values.tolist(), given.is_single) == ([1.5, 2.5, 3.5], is_single)


OTHERS = "cost loss J mse RMSE r2 alpha α rate lr iter iterations epoch epochs step steps"


@pytest.mark.parametrize(
    "aside",
    [
        *(f"{word} = 7" for word in OTHERS.split()),
        *("final_cost: 7", "loss_train: 7", "1 step", "3 epochs", "100000000000 iterations"),
        *("Column 1", "Columns 1 through 3", "Columns 11 and 12", "version v1.25", "3rd try"),
    ],
)
def test_numbers_that_are_not_weights_are_passed_over(aside):
    assert read(f"{aside}\nw: 1.5 2.5 3.5").values.tolist() == [1.5, 2.5, 3.5]


@pytest.mark.parametrize("name", ["b", "Bias", "intercept", "const", "final_b", "intercept_"])
@pytest.mark.parametrize("form", ["{}: 3.5, w: 1.5 2.5", "{} = array([3.5]) w = 1.5 2.5"])
def test_b_goes_last_under_any_of_its_names(name, form):
    given = read(form.format(name))
    assert given.values.tolist() == [1.5, 2.5, 3.5] and given.names_b


@pytest.mark.parametrize(
    ("text", "names_b"),
    [
        *((f"{w}10 = 2.5, {w}9 = 1.5, b = 3.5", True) for w in ("w", "x", "theta_", "θ", "beta")),
        ("w[10] = 2.5, w(9): 1.5, b = 3.5", True),
        ("w3 = 3.5, w1 = 1.5, w2 = 2.5", False),
        ("b 3.5 AGE 2.5 Size 1.5", True),
        ("w_age = 2.5, w_size = 1.5, b = tensor(3.5)", True),
        ("b = np.float64(3.5), w = 1.5 2.5", True),
        ("w2 = 1.5, w1 = 2.5, 3.5", False),
        ("b = 1.5, bias = 2.5, w = 3.5", False),
        ("bb = 1.5, costly = 2.5, about 3.5", False),
        ("average 1.5 sizes 2.5 b 3.5", True),
    ],
)
def test_labels_give_the_order_only_when_they_are_clear(text, names_b):
    given = read(text)
    assert (given.values.tolist(), given.names_b) == ([1.5, 2.5, 3.5], names_b)


@pytest.mark.parametrize(
    ("terms", "text"),
    [
        (["size", "size^2"], "size^2: 2.5, size: 1.5, b: 3.5"),
        (["Cost", "Area (m2)"], "area (m2) 2.5 cost 1.5 b 3.5"),
        (["b", "e"], "b = 3.5, w = 15e-1 2.5"),
        (["1.5", "2.5"], "1.5 2.5 3.5"),
    ],
)
def test_awkward_names_of_terms(terms, text):
    assert read(text, terms=terms).values.tolist() == [1.5, 2.5, 3.5]


@pytest.mark.parametrize(
    ("text", "values", "slack"),
    [
        (".5 +2. −3E-2", [0.5, 2, -0.03], [0.05, 0.5, 0.005]),
        ("1e100 1e-100 0", [1e100, 1e-100, 0], [5e99, 5e-101, 0.5]),
        ("1,234,567 2,000.25 3", [1234567, 2000.25, 3], [0.5, 0.005, 0.5]),
        ("1,5e3 2,25 3", [1500, 2.25, 3], [50, 0.005, 0.5]),
        ("100,200,300", [100, 200, 300], [50, 50, 50]),
        ("1200 3400 0", [1200, 3400, 0], [50, 50, 0.5]),
        ("1200 3 1.23456", [1200, 3, 1.23456], [0.5, 0.5, 5e-6]),
        ("w = 1.0e-03 * 1.5 2.5\nb = 3.5", [0.0015, 0.0025, 3.5], [5e-5, 5e-5, 0.05]),
        ("1.000e+02* 1.5 2.5 3.5", [150, 250, 350], [5, 5, 5]),
        ("0 1.5\n1 2.5\n2 3.5", [1.5, 2.5, 3.5], [0.05] * 3),
        ("\n  0 1 2\n0 1.5 2.5 3.5", [1.5, 2.5, 3.5], [0.05] * 3),
        ("0 1.5\n2.5", [0, 1.5, 2.5], [0.5, 0.05, 0.05]),
        ("0\n1\n2", [0, 1, 2], [0.5] * 3),
        ("1e-999 0e999 1", [0, 0, 1], [5e-301, 5e299, 0.5]),
    ],
)
def test_values_and_half_of_their_last_place(text, values, slack):
    given = read(text)
    assert given.values.tolist() == values and given.slack == approx(slack, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("parts", "slack", "is_single"),
    [
        (([1.1, 20.0], 3.25), [0.05, 0.5, 0.005], False),
        ((["1.10", 20], "3.250"), [0.005, 0.5, 0.0005], False),
        ((("1.10", "20.0", 3.25),), [0.005, 0.05, 0.005], False),
        ((np.array([[1.1], [20], [3.25]], np.float32),), [0.05, 0.05, 0.005], True),
    ],
)
def test_a_number_counts_as_the_text_that_it_prints_as(parts, slack, is_single):
    given = read(*parts)
    assert (given.values.tolist(), given.is_single) == ([1.1, 20, 3.25], is_single)
    assert given.slack == approx(slack)


@pytest.mark.parametrize("b", ["3.25", "325e-2"])
def test_the_last_digits_of_b_are_no_count_of_steps(b):
    assert read(f"w = 1.5 2.5 b = {b} iterations = 400").values.tolist() == [1.5, 2.5, 3.25]


def test_luck_is_the_product_of_each_numbers_relative_step():
    assert read("2.0 -0.25 0").luck == approx(1 / 20 * 1 / 25)


@pytest.mark.parametrize(
    ("text", "count"), [("0 1.5 2.5 3.5", 4), ("0 1.5\n1 2.5\n2 3.5\n3 4.5", 4), ("1,5 2,5", 4)]
)
def test_a_wrong_count_is_refused(text, count):
    with pytest.raises(InputError, match=f"^3 numbers are expected, .* but this has {count}\\. "):
        read(text)


def test_the_longest_text():
    assert read("1 2 3".ljust(4000)).values.tolist() == [1, 2, 3]
    with pytest.raises(InputError, match=r"over 4,000 characters\. Give only the weights and b"):
        read("1 2 3".ljust(4001))
