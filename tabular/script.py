"""A run as a NumPy script that anyone can read, with the rows that it trains on."""

import io
import zipfile
from pprint import pformat
from textwrap import indent

import numpy as np
import pandas as pd

from .engine import SCHEDULES, Descent, Scaling, Trajectory
from .export import to_csv
from .prepare import Problem

SCALING_CODE: dict[Scaling, str] = {
    "none": "np.zeros(n), np.ones(n)",
    "max": "np.zeros(n), np.abs(X).max(axis=0)",
    "minmax": "X.min(axis=0), np.ptp(X, axis=0)",
    "mean": "X.mean(axis=0), np.ptp(X, axis=0)",
    "zscore": "X.mean(axis=0), X.std(axis=0)",
    "sample": "X.mean(axis=0), X.std(axis=0, ddof=1)",
}
CONSTANT_CODE = "divisor[{}] = 1  # a constant term has no spread to divide by\n"
BATCH_CODE = """    if not len(waiting):  # a new pass over the rows
        waiting = random.permutation(m)
    rows, waiting = waiting[:{size}], waiting[{size}:]
"""
HUBER_CODE = "    errors = np.clip(errors, -{delta!r}, {delta!r})  # Huber's loss pulls no harder\n"
LASSO_CODE = """    hold = {double}lasso / m  # what it takes to move a weight from zero
    g[:-1] += np.where(w == 0, -np.clip(dj_dw, -hold, hold), hold * np.sign(w))
"""
STOP_CODE = "    theta[:-1][theta[:-1] * w < 0] = 0  # a weight that would cross zero stops there\n"

SCRIPT = '''"""Gradient descent as the textbook writes it. Run it with: python train.py"""

import sys
from pathlib import Path

import numpy as np

alpha = {rate!r}
iterations = {iterations:_}
ridge = {ridge}
{lasso}names = {names}

# The training rows, with gaps filled and terms built. The last column is the target.
path = Path(__file__).with_name("prepared.csv")
table = np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
X, y = table[:, :-1], table[:, -1]
m, n = X.shape

# Scaling: {scaling}
shift, divisor = {scaling_code}
{constant_code}X = (X - shift) / divisor

theta = {start}  # the weights, then the bias
{setup}for t in range(1, iterations + 1):
{batch_code}    w, b = theta[:-1], theta[-1]
    errors = X{rows} @ w + b - y{rows}
{loss_code}    dj_dw = {double}(X{rows}.T @ errors / {count} + ridge * w / m)
    dj_db = {double}errors.sum() / {count}
    g = np.append(dj_dw, dj_db)
{lasso_code}{update_code}
    theta = theta - alpha{schedule} * direction
{stop_code}w, b = theta[:-1], theta[-1]

# Undo the scaling, so that the weights are in the data's own units.
w = w / divisor
b = b - w @ shift
sys.stdout.reconfigure(errors="backslashreplace")  # not every console has every letter
for name, weight in zip([*names, "b"], [*w, b]):
    print(f"{{name}}: {{weight:.10g}}")
'''


def script_archive(problem: Problem, descent: Descent, run: Trajectory) -> bytes:
    """A zip of train.py and the prepared.csv that it reads."""
    names = [str(term) for term in problem.design.terms]
    labels = pd.Series([*names, problem.data.target_label])
    labels = labels.where(~labels.duplicated(), labels + " " + labels.index.astype(str))
    values = np.column_stack([problem.design.matrix(problem.X), problem.y])
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("train.py", _script(names, descent, run))
        archive.writestr("prepared.csv", to_csv(pd.DataFrame(values, columns=labels)))
    return out.getvalue()


def _script(names: list[str], descent: Descent, run: Trajectory) -> str:
    objective, method = descent.objective, descent.method
    criterion, optimizer = objective.criterion, method.optimizer
    constant = np.flatnonzero(objective.summary.constant & (objective.scaler.divisor == 1)).tolist()
    start = pformat(descent.start.tolist(), compact=True, width=80)
    penalty, double = criterion.penalty, "2 * " if criterion.cost == "mse" else ""
    ridges = pformat(objective.strengths.ridge[:-1].tolist(), compact=True, width=80)
    setup = [f"{name} = np.zeros(n + 1)\n" for name in optimizer.remembers]
    if method.batch_size:
        setup.append(f"random, waiting = np.random.RandomState({method.seed}), []\n")
    return SCRIPT.format(
        rate=run.rate,
        iterations=run.iterations,
        ridge=f"np.array({ridges})" if penalty.families else float(penalty.ridge),
        lasso=f"lasso = {float(penalty.lasso)}\n" if penalty.lasso else "",
        lasso_code=LASSO_CODE.format(double=double) if penalty.lasso else "",
        stop_code=STOP_CODE if penalty.lasso else "",
        names=pformat(names, compact=True, width=88),
        scaling=criterion.scaling,
        scaling_code=SCALING_CODE[criterion.scaling],
        constant_code=CONSTANT_CODE.format(constant) if constant else "",
        start=f"np.array({start})" if descent.start.any() else "np.zeros(n + 1)",
        setup="".join(setup),
        batch_code=BATCH_CODE.format(size=method.batch_size) if method.batch_size else "",
        rows="[rows]" if method.batch_size else "",
        count="len(rows)" if method.batch_size else "m",
        loss_code=HUBER_CODE.format(delta=objective.rows.delta) if objective.rows else "",
        double=double,
        update_code=indent(optimizer.code.format(**vars(optimizer)), "    "),
        schedule=SCHEDULES[method.schedule].code,
    )
