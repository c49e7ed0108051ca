"""Files to take away: a table that is safe in a spreadsheet, and the run as a NumPy script."""

import io
import zipfile
from pprint import pformat
from textwrap import indent

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from .engine import Optimizer, Scaling, Trajectory
from .prepare import Problem

# A spreadsheet runs a cell that starts like this, unless the cell is only a signed number.
FORMULA = r"^\s*[=+\-@]|^[\t\r]"
SIGNED_NUMBER = r"^ *[+\-]?[$€£]?[\d.,' ]*([eE][+\-]?\d+)?%? *$"

SCALING_CODE: dict[Scaling, str] = {
    "none": "np.zeros(n), np.ones(n)",
    "max": "np.zeros(n), np.abs(X).max(axis=0)",
    "minmax": "X.min(axis=0), np.ptp(X, axis=0)",
    "mean": "X.mean(axis=0), np.ptp(X, axis=0)",
    "zscore": "X.mean(axis=0), X.std(axis=0)",
}
CONSTANT_CODE = "divisor[{}] = 1  # a constant term has no spread to divide by\n"

SCRIPT = '''"""Gradient descent as the textbook writes it. Run it with: python train.py"""

from pathlib import Path

import numpy as np

alpha = {rate!r}
iterations = {iterations:_}
ridge = {ridge!r}
names = {names}

# The training rows, with gaps filled and terms built. The last column is the target.
path = Path(__file__).with_name("prepared.csv")
table = np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
X, y = table[:, :-1], table[:, -1]
m, n = X.shape

# Scaling: {scaling}
shift, divisor = {scaling_code}
{constant_code}X = (X - shift) / divisor

theta = np.zeros(n + 1)  # the weights, then the bias
{state_code}for t in range(1, iterations + 1):
    w, b = theta[:-1], theta[-1]
    errors = X @ w + b - y
    dj_dw = {double}(X.T @ errors + ridge * w) / m
    dj_db = {double}errors.sum() / m
    g = np.append(dj_dw, dj_db)
{update_code}
    theta = theta - alpha * direction
w, b = theta[:-1], theta[-1]

# Undo the scaling, so that the weights are in the data's own units.
w = w / divisor
b = b - w @ shift
for name, weight in zip([*names, "b"], [*w, b]):
    print(f"{{name}}: {{weight:.10g}}")
'''


def to_csv(frame: pd.DataFrame, for_excel: bool = True) -> bytes:
    """UTF-8, with a mark if Excel is to read it. A formula gets a leading '."""
    columns = [pa.array(frame[name], from_pandas=True) for name in frame.columns]
    names = _as_text(pa.array(list(map(str, frame.columns)))).to_pylist()
    out = io.BytesIO(b"\xef\xbb\xbf" * for_excel)
    out.seek(0, io.SEEK_END)
    pyarrow.csv.write_csv(pa.table([_as_text(column) for column in columns], names=names), out)
    return out.getvalue()


def _as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_floating(column.type) or pa.types.is_integer(column.type):
        return column
    text = column.cast(pa.string())
    starts = pc.match_substring_regex(text, FORMULA)
    if not pc.any(starts).as_py():
        return text
    runs = pc.and_not(starts, pc.match_substring_regex(text, SIGNED_NUMBER))
    return pc.if_else(runs, pc.binary_join_element_wise("'", text, ""), text)


def script_archive(problem: Problem, run: Trajectory, optimizer: Optimizer) -> bytes:
    """A zip of train.py and the prepared.csv that it reads."""
    data, surface, criterion = problem.data, run.surface, run.objective.criterion
    names = [str(term) for term in problem.design.terms]
    constant = np.flatnonzero(problem.summary.constant & (surface.scaler.divisor == 1)).tolist()
    script = SCRIPT.format(
        rate=run.rate,
        iterations=run.iterations,
        ridge=float(criterion.penalty.ridge),
        names=pformat(names, compact=True, width=88),
        scaling=criterion.scaling,
        scaling_code=SCALING_CODE[criterion.scaling],
        constant_code=CONSTANT_CODE.format(constant) if constant else "",
        double="2 * " if criterion.cost == "mse" else "",
        state_code="".join(f"{name} = np.zeros(n + 1)\n" for name in optimizer.remembers),
        update_code=indent(optimizer.code.format(**vars(optimizer)), "    "),
    )
    values = np.column_stack([problem.design.matrix(data.X[data.training]), data.y[data.training]])
    labels = pd.Series([*names, data.target_label])
    labels = labels.where(~labels.duplicated(), labels + " " + labels.index.astype(str))
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("train.py", script)
        archive.writestr("prepared.csv", to_csv(pd.DataFrame(values, columns=labels)))
    return out.getvalue()
