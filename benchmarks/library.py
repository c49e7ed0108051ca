"""`core` beside the textbook loop and scikit-learn."""

import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge, SGDRegressor

from core import MultipleLinearRegression, Run, least_squares, score
from core.arrays import Floats
from core.descent.optimizer import Optimizer
from core.descent.optimizers import OPTIMIZERS
from core.loop import gradient_descent
from core.objective.criterion import Criterion
from core.objective.surface import Surface
from tabular import ReadOptions, read_table
from tabular.datasets import samples
from tabular.prepare import Selection, choose_rows, prepare
from tabular.table import Table

from .tables import ames


def milliseconds(work: Callable[[], object], budget: float = 1.0) -> float:
    """The median of as many runs as fit in `budget` seconds, and of at least three."""
    time.sleep(0.2)  # lets the worker threads of whatever ran before go to sleep
    times: list[float] = []
    while len(times) < 3 or (sum(times) < budget and len(times) < 200):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * float(np.median(times))


def random_rows(rows: int, columns: int, shared: float = 0) -> tuple[Floats, Floats]:
    """With a large `shared` part, the columns are nearly collinear."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, columns)) + shared * rng.normal(size=(rows, 1))
    return X, X @ rng.normal(size=columns) + 3 + rng.normal(size=rows)


def encoded(table: Table, target: str, left_out: str) -> tuple[Floats, Floats]:
    features = tuple(name for name in table.kinds if name not in (target, left_out))
    selection = Selection(target, features, held_out=0)
    data = prepare(table, selection, choose_rows(table, selection, 0))
    return data.X, data.y


def against_the_loop() -> None:
    X, y = random_rows(1_000_000, 20)
    start = time.perf_counter()
    w, _ = gradient_descent(X, y, 0.01, 1000)
    loop = 1000 * (time.perf_counter() - start)
    model = MultipleLinearRegression(0.01, 1000)
    engine = milliseconds(lambda: model.fit(X, y).w)
    surface = model.run.surface

    def further(on: Surface) -> object:
        run = Run(on, 0.02, 1000)
        return run.weights_after(1000), run.cost_after(np.arange(1001)), run.verdict

    rate = milliseconds(lambda: further(surface))
    scaling = milliseconds(lambda: further(Surface(surface.summary, Criterion("minmax"))))
    print(f"1,000 steps on 1,000,000 × 20: loop {loop:,.0f} ms, engine {engine:.1f} ms")
    print(f"  {loop / engine:.0f}× faster; weights within {np.abs(model.w / w - 1).max():.0e}")
    print(f"  a further α, with its whole curve: {rate:.2f} ms, 1/{loop / rate:,.0f} of the loop")
    print(f"  a further scaling: {scaling:.2f} ms, 1/{loop / scaling:,.0f} of the loop")


def literal_steps(
    X: Floats, y: Floats, optimizer: Optimizer, rate: float, batches: Iterable[Any]
) -> Floats:
    """The textbook loop, with any optimizer's own update."""
    theta = np.zeros(X.shape[1] + 1)
    state, gradient = optimizer.init(theta), np.empty_like(theta)
    for step, rows in enumerate(batches, 1):
        errors = (some := X[rows]) @ theta[:-1] + theta[-1] - y[rows]
        gradient[:-1], gradient[-1] = errors @ some, errors.sum()
        direction, state = optimizer.update(state, gradient / len(errors), step)
        theta = theta - rate * direction
    return theta


def optimizers_against_their_loops() -> None:
    X, y = random_rows(1_000_000, 20)
    for kind in OPTIMIZERS[1:]:
        start = time.perf_counter()
        theta = literal_steps(X, y, kind(), 0.001, [slice(None)] * 1000)
        loop = 1000 * (time.perf_counter() - start)
        model = MultipleLinearRegression(0.001, 1000, optimizer=kind.key)
        engine = milliseconds(partial(model.fit, X, y))
        print(
            f"  {kind.name}: loop {loop:,.0f} ms, engine {engine:.1f} ms, {loop / engine:.0f}×; "
            f"weights within {np.abs(model.w - theta[:-1]).max():.0e}"
        )
        if kind().decay(np.ones(1)):
            model = MultipleLinearRegression(0.001, 10**12, optimizer=kind.key)
            print(f"    1e12 steps: {milliseconds(partial(model.fit, X, y)):.1f} ms")


def single_rows() -> None:
    X, y = random_rows(200_000, 20)
    w = np.zeros(20)

    def loop() -> None:
        w[:], b = 0, 0.0
        for row in np.random.RandomState(0).permutation(len(y)).tolist():
            step = 0.001 * ((x := X[row]) @ w + b - y[row])
            w[:], b = w - step * x, b - step

    model = MultipleLinearRegression(0.001, len(y), batch_size=1)
    peer = SGDRegressor(penalty=None, learning_rate="constant", eta0=0.001, max_iter=1, tol=None)
    slow, ours = milliseconds(loop), milliseconds(partial(model.fit, X, y))
    compiled = milliseconds(partial(peer.fit, X, y))
    print(
        f"One pass of single rows on 200,000 × 20: loop {slow:.0f} ms, engine {ours:.0f} ms, "
        f"SGDRegressor {compiled:.0f} ms\n  {slow / ours:.1f}× the loop, {compiled / ours:.2f}× "
        f"SGDRegressor; weights within {np.abs(model.w - w).max():.0e}"
    )


def time_each_call(name: str, X: Floats, y: Floats) -> None:
    model = MultipleLinearRegression(1e-4, 1000, scaling="zscore").fit(X, y)
    fitted = model.predict(X)
    calls: list[Callable[[], object]] = [
        lambda: model.fit(X, y),
        lambda: model.predict(X),
        lambda: model.cost_after(np.arange(1001)),
        lambda: score(y, fitted),
        lambda: least_squares(X, y),
        lambda: LinearRegression().fit(X, y),
        lambda: Ridge(solver="cholesky").fit(X, y),
    ]
    times = [milliseconds(call, 0.5) for call in calls]
    ratios = (f"{peer / times[4]:7.1f}×" for peer in times[5:])
    print(f"{name:30}", *(f"{value:9.2f}" for value in times), *ratios, flush=True)


def growth(name: str, shared: float) -> None:
    measured = []
    for rows in (100_000, 1_000_000):
        X, y = random_rows(rows, 20, shared)
        tracemalloc.start()
        least_squares(X, y)
        peak = tracemalloc.get_traced_memory()[1] + X.nbytes + y.nbytes
        tracemalloc.stop()
        measured.append(np.array([milliseconds(partial(least_squares, X, y)), peak]))
    slower, larger = measured[1] / measured[0]
    print(f"Ten times the rows, {name}: {slower:.1f}× the time, {larger:.1f}× the memory")


def main() -> None:
    warnings.simplefilter("ignore")  # the peers warn about ill-conditioned rows
    against_the_loop()
    optimizers_against_their_loops()
    single_rows()
    heads = ("fit", "predict", "cost_after", "score", "exact", "LinearReg", "Ridge")
    print(f"\n{'ms':30}", *(f"{head:>9}" for head in heads), " vs Lin.", "vs Ridge")
    time_each_call("100 × 4", *random_rows(100, 4))
    time_each_call("King County", *encoded(samples.king_county(ReadOptions()), "price", "id"))
    name, data = ames()
    time_each_call(name, *encoded(read_table(data, "ames.csv"), "SalePrice", "Id"))
    time_each_call("1,000,000 × 20", *random_rows(1_000_000, 20))
    time_each_call("tall: 5,000,000 × 2", *random_rows(5_000_000, 2))
    time_each_call("wide: 3,000 × 1,000", *random_rows(3000, 1000))
    time_each_call("ill-conditioned: 300,000 × 12", *random_rows(300_000, 12, 1e6))
    growth("well conditioned", 0)
    growth("ill conditioned", 1e6)
