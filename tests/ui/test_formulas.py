"""The formulas above one step, worked out as they are written, against a literal loop."""

import re

import numpy as np
import pytest
from pytest import approx

from tests.ui.by_the_book import read

# The sums that may follow a formula's fraction.
SQUARES, PULL = r"\sum_{i=1}^{m} \big(e^{(i)}\big)^2", r"\sum_{i=1}^{m} e^{(i)} x_j^{(i)}"
SUMS = {
    SQUARES: lambda X, e, w, ridge: e @ e,
    PULL: lambda X, e, w, ridge: X.T @ e,
    r"\sum_{i=1}^{m} e^{(i)}": lambda X, e, w, ridge: e.sum(),
    r"\lambda \sum_j w_j^2": lambda X, e, w, ridge: ridge * w @ w,
}


def worked_out(latex, name, X, e, w, ridge):
    line = rf"{re.escape(name)} &= \\frac{{(\d+)}}{{(\d*)m}} (.+?)\s*(?:&|\\\\|\\end)"
    above, below, rest = re.search(line, latex).groups()
    fraction = int(above) / (int(below or 1) * len(e))
    rest, *shrinking = rest.split(rf" + \frac{{{above}}}{{m}} \lambda w_j")
    parts = rest.removeprefix(r"\Big(").removesuffix(r"\Big)").split(" + ")
    assert len(parts) == 1 or rest[:5] == r"\Big("
    return fraction * (
        sum(SUMS[part](X, e, w, ridge) for part in parts) + (ridge * w if shrinking else 0)
    )


@pytest.mark.parametrize("ridge", [0.0, 7.0])
@pytest.mark.parametrize("halved", [True, False])
def test_the_formulas_give_the_cost_and_the_gradient_below_them(on_sales, book, halved, ridge):
    changes = {"ridge": ridge} | ({} if halved else {"cost": "mse"})
    app = on_sales("train", rate=0.1, iterations=12, step=3, **changes).visit("train", inside=True)
    X, latex = book.Z[:, :-1], app.latex[0].value

    def cost(parameters):
        squares = np.sum((book.Z @ parameters - book.y) ** 2) + ridge * np.sum(parameters[:-1] ** 2)
        return squares / len(X) / (2 if halved else 1)

    def slopes(parameters):  # a central difference is exact on a quadratic
        return np.array([(cost(parameters + h) - cost(parameters - h)) / 2 for h in np.eye(4)])

    old = np.zeros(4)
    for _ in range(2):
        old = old - 0.1 * slopes(old)
    values = X, book.Z @ old - book.y, old[:-1], ridge
    written = [
        worked_out(latex, rf"\frac{{\partial J}}{{\partial {name}}}", *values)
        for name in ("w_j", "b")
    ]
    assert np.hstack(written) == approx(slopes(old))
    assert list(app.table("Gradient")["Gradient"]) == approx(slopes(old))
    assert worked_out(latex, "J", *values) == approx(cost(old))
    assert read(re.search(r"takes the cost from (\S+)", app.text)[1]) == approx(cost(old))
