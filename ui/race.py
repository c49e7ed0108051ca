"""Time the same descent three ways, here and now, on the current data."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from core import MultipleLinearRegression
from core.arrays import Floats
from core.loop import gradient_descent, gradient_descent_unvectorised

from . import words
from .settings import Settings
from .workspace import Workspace

# Rows × terms × steps that a Python loop gets through in about half a second.
BUDGET = 3_000_000
FEWEST_STEPS, MOST_STEPS = 50, 2000


@dataclass(frozen=True)
class Race:
    rows: int
    all_rows: int
    steps: int
    seconds: dict[str, float]
    parameters: dict[str, Floats]

    @property
    def disagreement(self) -> float:
        """The largest gap between the three answers, as a share of the largest parameter."""
        answers = np.array([*self.parameters.values()])
        return float(np.ptp(answers, axis=0).max() / (np.abs(answers).max() or 1))

    def summary(self) -> str:
        loop, dot, engine = (f"{words.number(1000 * s, 2)} ms" for s in self.seconds.values())
        rows = f"{self.rows:,}" + (
            f" of your {self.all_rows:,}" if self.rows < self.all_rows else ""
        )
        return (
            f"Just now, {self.steps:,} steps on {rows} training rows took {loop} in a Python loop, "
            f"{dot} with np.dot and {engine} in the engine, which reads the rows once. "
            f"Their weights differ by at most {words.number(self.disagreement, 1)} of the largest."
        )

    def weights(self) -> str:
        firsts = (f"{name} {words.number(p[0], 10)}" for name, p in self.parameters.items())
        return "The first weight: " + ", ".join(firsts) + "."


def race(workspace: Workspace, settings: Settings) -> Race:
    problem = workspace.problem(settings)
    count, terms = problem.summary.count, len(problem.design.terms)
    rows = min(count, BUDGET // FEWEST_STEPS // (terms + 1))
    steps = min(MOST_STEPS, BUDGET // rows // (terms + 1))
    X = workspace.surface(settings).scaler.scale(problem.design.matrix(problem.data.X[:rows]))
    y = problem.data.y[:rows]
    rate = 1 / (1 + float((X**2).sum()) / rows)  # 1 over the Hessian's trace is always stable
    X_lists, y_list = X.tolist(), y.tolist()

    def engine() -> tuple[Floats, float]:
        model = MultipleLinearRegression(rate, steps).fit(X, y)
        return model.w, model.b

    runners: dict[str, Callable[[], tuple[Floats | list[float], float]]] = {
        "Python loop": lambda: gradient_descent_unvectorised(X_lists, y_list, rate, steps),
        "np.dot": lambda: gradient_descent(X, y, rate, steps),
        "engine": engine,
    }
    seconds, parameters = {}, {}
    for name, runner in runners.items():
        start = perf_counter()
        w, b = runner()
        seconds[name], parameters[name] = perf_counter() - start, np.append(w, b)
    return Race(rows, count, steps, seconds, parameters)
