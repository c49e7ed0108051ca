"""Python's time for each feature, on tables of every shape, with none of the browser's."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from core import InputError, MultipleLinearRegression, diagnose, penalty_path
from playground.lessons import authoring
from playground.opening import open_file
from playground.player.contest import contest_scene
from playground.player.grips import grip_of
from playground.player.scenes import train_scene
from playground.project_file import read_project, write_project
from playground.session import Session
from playground.sources import File
from playground.views import effects, homework, improving, more_rows
from tabular import generate_houses, improve
from tabular.export import to_csv

from . import tables

Work = Iterator[tuple[str, Callable[[], object]]]


def files() -> Iterator[tuple[str, bytes, bool]]:
    """Each with whether to use all of its columns."""
    yield "47 rows", to_csv(generate_houses(47, shape="root", seed=8).frame), False
    yield *tables.ames(), False
    yield "2,000 × 400", tables.wide(2000, 400), True
    yield "1,000,000", to_csv(generate_houses(10**6, shape="product", seed=8).frame.round(2)), False


def in_the_app(session: Session) -> Work:
    workspace, plain = session.workspace, session.settings

    def train(**changes: object) -> object:
        return train_scene(workspace, plain.changed(**changes), True)

    yield "Train", train
    yield "Train: Adam", partial(train, optimizer="adam")
    yield "Train: batches of 32", partial(train, batch_size=32)
    yield "Train: lasso", partial(train, lasso=1.0)
    yield "Train: Huber", partial(train, loss="huber")
    yield "Train: the bowl", partial(train, cost_view="bowl")
    yield (
        "A hand on the line",
        lambda: grip_of("line", workspace, plain.changed(hand="line"), True).sheet(),
    )
    yield "Race the optimizers", partial(contest_scene, workspace, plain)
    yield "Effect curves", partial(effects.curves, workspace, plain)
    yield "More rows?", lambda: more_rows.rows_curve(workspace, plain).result()
    answer = plain.changed(answer=str(workspace.run(plain).parameters.tolist()))
    yield "Check homework", partial(homework.checked, workspace, answer)
    yield (
        "Add a step",
        lambda: authoring.put_step(session, authoring.step_of_this_screen(session, "train")),
    )
    yield "Save and open", lambda: read_project(write_project(session.project, "train"))
    yield "Improve", lambda: list(workspace.search(plain).steps())
    search = workspace.search(plain)
    better = improving.settings_with(plain, search, improving.best_of(search, list(search.steps())))
    yield "Train, improved", partial(train_scene, workspace, better, True)
    yield "Intervals, improved", partial(workspace.model_with_intervals, better)


def in_the_library(session: Session) -> Work:
    problem, table = (
        session.workspace.problem(session.settings),
        session.workspace.table(session.settings.data),
    )
    X, y, frame = problem.X, problem.y, table.frame
    model = partial(MultipleLinearRegression, 0.01, 250, scaling="zscore")
    yield "fit, Huber", partial(model(loss="huber").fit, X, y)
    yield "fit, lasso", partial(model(lasso=1.0).fit, X, y)
    yield "penalty_path", partial(penalty_path, X, y, scaling="zscore")
    yield "diagnose", partial(diagnose, X, y, np.ones(X.shape[1]), 1, 0.01, 1500)
    models = []
    yield "improve", lambda: models.append(improve(table, session.settings["target"]))
    yield "Model.interval", lambda: models[0].interval(frame)
    yield "Model.flags", lambda: models[0].flags(frame)


def main() -> None:
    found: dict[str, dict[str, float]] = {}
    for name, data, uses_all in files():
        open_file(session := Session(), File.of("houses.csv", data))
        columns = session.workspace.table(session.settings.data).kinds
        if uses_all:
            session.change(features=tuple(n for n in columns if n != session.settings["target"]))
        for part in (in_the_app, in_the_library):
            for action, work in part(session):
                start, took = time.perf_counter(), np.nan
                with suppress(InputError):  # past a limit
                    work()
                    took = 1000 * (time.perf_counter() - start)
                found.setdefault(action, {})[name] = took
    print(f"{'ms':24}", *(f"{name:>12}" for name in found["Train"]))
    for action, times in found.items():
        print(f"{action:24}", *(f"{each:12,.0f}" for each in times.values()))
