"""Train under Huber's loss, whose every cost is a pass over the rows."""

import numpy as np
import pytest
from pytest import approx

import core.examples
from core.objective.contours import RaySlice
from playground.player.scenes import train_scene
from playground.settings import Settings
from playground.workspace import Workspace

HUBER = Settings().changed(loss="huber", delta=0.05, log_target=True, held_out=0)


def test_the_suggestion_suits_a_flat_start_and_ignores_any_other():
    workspace, adam = Workspace(), HUBER.changed(optimizer="adam")

    def suggestion(*start):
        return workspace.descent(adam.changed(start=start)).suggested_rate

    assert suggestion(("b", 6.0)) < suggestion() / 5
    assert suggestion(("b", 6.0), ("w:size", 1e-4)) == suggestion()


def test_the_contours_of_many_terms_come_from_all_of_a_few_thousand_rows():
    workspace = Workspace()
    features = "size", "bedrooms", "floors", "age", "frontage", "depth"
    settings = HUBER.changed(rows=9000, features=features, products=features, degrees=(("age", 4),))
    objective, problem = workspace.objective(settings), workspace.problem(settings)
    A = problem.design.matrix(problem.X)
    A = np.column_stack([(A - A.mean(0)) / A.std(0), np.ones(9000)])

    def cost(parameters):
        sizes = np.abs(A @ parameters - problem.y)
        return np.where(sizes < 0.05, sizes**2, 0.1 * sizes - 0.05**2).mean() / 2

    moved = objective.optimum.copy()
    moved[[0, 2]] += [0.01, -0.02]
    found = RaySlice(objective, workspace.surface(settings), (0, 2)).excess(moved[[0, 2]])
    assert len(moved) == 25 and found == approx(cost(moved) - cost(objective.optimum))


@pytest.mark.parametrize(("rows", "has_previews"), [(2000, True), (400_000, False)])
def test_batches_are_not_previewed_where_their_costs_would_take_long(rows, has_previews):
    scene = train_scene(Workspace(), HUBER.changed(rows=rows, batch_size=32, iterations=20), False)
    assert bool(scene.runs[0].previews) == has_previews


def test_train_and_evaluate_share_an_optimum_until_the_cost_changes(monkeypatch):
    made, real = [], core.examples.FamilyFits
    monkeypatch.setattr(core.examples, "FamilyFits", lambda *rows: made.append(1) or real(*rows))
    workspace, settings = Workspace(), HUBER.changed(shrinkage=(("numbers", 2.0),))
    first = workspace.best_weights(settings)[0]
    workspace.objective(settings)
    assert len(made) == 1
    for change in ({"delta": 0.01}, {"shrinkage": (("numbers", 50.0),)}):
        assert workspace.best_weights(settings.changed(**change))[0] != approx(first)
        assert workspace.best_weights(settings)[0] == approx(first)


@pytest.mark.parametrize(
    ("ridge", "rate", "verdict"),
    [(800.0, 0.5, "diverging"), (1.0, 50, "unsettled"), (0.0, 1e4, "unsettled")],
)
def test_only_a_ridge_can_blow_up(ridge, rate, verdict):
    run = Workspace().run(HUBER.changed(ridge=ridge, rate=rate * 1.5))  # its limit is 2m / λ
    assert run.verdict == verdict and (run.iterations < 250) == (verdict == "diverging")


def test_an_improved_models_equation_has_the_terms_that_matter():
    features = "size", "bedrooms", "floors", "age", "frontage", "depth"
    by_hand = HUBER.changed(features=features, degrees=(("size", 8),))
    improved = by_hand.changed(shrinkage=(("numbers", 1),))
    mine, found = (train_scene(Workspace(), each, False).equation for each in (by_hand, improved))
    assert "size⁸" in mine.parts()["terms"] and tuple(found.parts()["terms"]) == features
