"""Correct digits in the worst coefficient of NIST's certified linear regressions.

Usage: python -m benchmarks.nist FOLDER   (a folder of the .dat files, as NIST publishes them)
"""

import re
import sys
import warnings
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

from core import least_squares
from core.arrays import Floats

CERTIFIED_DIGITS = 15


def digits_by_method(path: Path) -> dict[str, float]:
    text = path.read_text()
    listed = re.findall(r"^\s*B(\d+)\s+(\S+)\s+\S+\s*$", text, flags=re.MULTILINE)
    certified = np.array([float(value) for _, value in listed])
    intercept = listed[0][0] == "0"
    data = np.loadtxt(text.rsplit("Data:", 1)[1].splitlines()[1:])
    y, X = data[:, 0], data[:, 1:]
    powers = np.arange(1, len(certified) + 1 - intercept) if X.shape[1] == 1 else None
    terms = None if powers is None else [f"x1^{power}" for power in powers]
    expanded = X if powers is None else X**powers
    full = np.column_stack([np.ones(len(y)), expanded]) if intercept else expanded

    def joined(b: float, w: Floats) -> Floats:
        return np.append(b, w) if intercept else w

    ours = least_squares(X, y, terms, intercept)
    scikit = LinearRegression(fit_intercept=intercept).fit(expanded, y)
    found = {
        "least_squares": joined(ours.b, ours.w),
        "scikit-learn": joined(scikit.intercept_, scikit.coef_),
        "numpy lstsq": np.linalg.lstsq(full, y)[0],
        "statsmodels": sm.OLS(y, full).fit().params,
        "statsmodels QR": sm.OLS(y, full).fit(method="qr").params,
    }
    worst = {name: np.abs(values / certified - 1).max() for name, values in found.items()}
    return {
        name: max(0.0, -np.log10(max(error, 10.0**-CERTIFIED_DIGITS)))
        for name, error in worst.items()
    }


def main(folder: Path) -> None:
    warnings.simplefilter("ignore")  # the peers warn about these sets
    rows = {path.stem: digits_by_method(path) for path in sorted(folder.glob("*.dat"))}
    if not rows:
        sys.exit(f"{folder} holds no .dat files.")
    methods = list(next(iter(rows.values())))
    rows["worst"] = {method: min(row[method] for row in rows.values()) for method in methods}
    print(f"{'':10}", *(f"{method:>15}" for method in methods))
    for name, row in rows.items():
        print(f"{name:10}", *(f"{digits:15.1f}" for digits in row.values()))


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
