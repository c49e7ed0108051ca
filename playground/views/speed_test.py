"""Time the same descent three ways, here and now, on the current data."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from core import MultipleLinearRegression
from core.arrays import Floats
from core.loop import gradient_descent, gradient_descent_unvectorised

from .. import words
from ..settings import Settings
from ..workspace import Workspace

# Rows × terms × steps that each way gets through in about half a second.
LOOP_BUDGET, DOT_BUDGET = 3_000_000, 400_000_000
FEWEST_STEPS, MOST_STEPS = 50, 2000


@dataclass(frozen=True)
class Timing:
    label: str
    seconds: float
    parameters: Floats


@dataclass(frozen=True)
class SpeedTest:
    steps: int
    all_rows: int
    timings: list[
        Timing
    ]  # all three ways; then, if the loop could not take every row, the fast two

    @property
    def milliseconds(self) -> dict[str, float]:
        return {timing.label: 1000 * timing.seconds for timing in self.timings}

    def summary(self) -> str:
        answers = np.array([timing.parameters for timing in self.timings[:3]])
        gap = float(np.ptp(answers, axis=0).max() / (np.abs(answers).max() or 1))
        part = " The loop gets only the rows that it can finish." if len(self.timings) > 3 else ""
        return (
            f"These are {self.steps:,} steps on your {self.all_rows:,} training rows, timed just "
            "now: a Python loop, np.dot, and the engine that reads the rows once. All three reach "
            f"the same weights, to within {words.number(gap, 1)} of the largest.{part}"
        )


def speed_test(workspace: Workspace, settings: Settings) -> SpeedTest:
    key = settings.problem, settings.descent.scaling
    return workspace.remember("speed", key, lambda: _timed(workspace, settings), "Timing the three")


def _timed(workspace: Workspace, settings: Settings) -> SpeedTest:
    problem, scaler = workspace.problem(settings), workspace.surface(settings).scaler
    count, width = problem.summary.count, len(problem.design.terms) + 1
    steps = int(np.clip(LOOP_BUDGET // count // width, FEWEST_STEPS, MOST_STEPS))
    few, many = (min(count, budget // steps // width) for budget in (LOOP_BUDGET, DOT_BUDGET))
    X, y = scaler.scale(problem.design.matrix(problem.data.X[:many])), problem.data.y[:many]
    rate = 1 / (1 + float((X**2).sum(axis=1).max()))  # stable for any choice of these rows
    X_lists, y_list = X[:few].tolist(), y[:few].tolist()

    def engine(rows: int) -> tuple[Floats, float]:
        model = MultipleLinearRegression(rate, steps).fit(X[:rows], y[:rows])
        return model.w, model.b

    ways: dict[str, Callable[[int], tuple[Floats | list[float], float]]] = {
        "Python loop": lambda _: gradient_descent_unvectorised(X_lists, y_list, rate, steps),
        "np.dot": lambda rows: gradient_descent(X[:rows], y[:rows], rate, steps),
        "engine": engine,
    }
    entries = [(name, few) for name in ways]
    entries += [("np.dot", many), ("engine", many)] if many > few else []
    timings = []
    for name, rows in entries:
        start = perf_counter()
        w, b = ways[name](rows)
        timings.append(Timing(f"{name}, {rows:,} rows", perf_counter() - start, np.append(w, b)))
    return SpeedTest(steps, count, timings)
