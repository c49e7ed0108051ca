"""Evaluate's pictures: what matters, what each feature does, and where."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Indices
from tabular.model import effects
from tabular.places import coordinates, squeeze

from ..sampling import sample, sample_note
from ..settings import Settings
from ..workspace import Workspace
from .scores import by_part

ROWS, MOST_RANKED, CURVES = 1500, 14, 6


@dataclass(frozen=True, eq=False)
class Ranking:
    names: list[str]
    sizes: Floats
    label: str
    note: str


@dataclass(frozen=True, eq=False)
class Effect:
    label: str
    at: Floats | list[str]
    change: Floats
    change_label: str
    seen: Floats  # a sample of a number's values


@dataclass(frozen=True, eq=False)
class Map:
    title: str
    labels: list[str]  # across, then up
    points: Floats  # (2, houses)
    values: Floats
    value_label: str
    squeeze: float  # how long a unit across is, in units up


def importances(workspace: Workspace, settings: Settings) -> list[effects.Importance]:
    model = workspace.model(settings)
    return workspace.remember(
        "importances", model, lambda: effects.ranked(model, _rows(workspace, settings)), "Ranking"
    )


def ranking(workspace: Workspace, settings: Settings) -> Ranking:
    found, log = importances(workspace, settings), settings.selection.log_target
    shown = found[:MOST_RANKED]
    rest = f" {len(found) - len(shown):,} more matter less." * (len(found) > len(shown))
    return Ranking(
        ["location" if len(each.features) > 1 else each.features[0] for each in shown],
        _for_people(np.array([each.size for each in shown]), log),
        "typical move" + " (%)" * log,
        f"How far each feature moves the predicted {settings['target']}, between houses.{rest}",
    )


def with_curves(workspace: Workspace, settings: Settings) -> list[str]:
    """The features that have one, the most important first."""
    has_terms = {f.name for f in workspace.model(settings).features if f.columns}
    found = importances(workspace, settings)
    return [name for each in found for name in each.features if name in has_terms]


def curves(workspace: Workspace, settings: Settings) -> list[Effect]:
    """The one that was asked for, then the most important. Location has a map instead."""
    model, X = workspace.model(settings), _rows(workspace, settings)
    names, asked = with_curves(workspace, settings), settings.view.effect_of
    usual = [name for name in names if name not in effects.located_by(model)]
    shown = tuple(dict.fromkeys([asked] * (asked in names) + usual))[:CURVES]

    def effect(name: str) -> Effect:
        feature = next(each for each in model.features if each.name == name)
        curve, label = effects.curve(model, X, feature), workspace.with_unit(name, settings)
        change, unit = (
            _for_people(curve.change, model.target.log),
            f"change in {_unit(workspace, settings)}",
        )
        if feature.kind == "category" or isinstance(curve.at, list):
            order = np.argsort(-change, kind="stable")
            is_cut = (
                feature.kind == "category"
                and len(feature.columns) >= len(order) == effects.MOST_LEVELS
            )
            label += f" ({len(order)} commonest)" * is_cut
            return Effect(label, [curve.at[i] for i in order], change[order], unit, np.empty(0))
        seen = X[:200, model.design.position[feature.columns[0]]]
        seen = seen[(curve.at[0] <= seen) & (seen <= curve.at[-1])]
        return Effect(label, curve.at + feature.origin, change, unit, seen + feature.origin)

    return workspace.remember("curves", (model, shown), lambda: [*map(effect, shown)])


def maps(workspace: Workspace, settings: Settings) -> list[Map]:
    model, table = workspace.model(settings), workspace.edited(settings)

    def draw() -> list[Map]:
        if not (both := effects.located_by(model) or coordinates(table)):
            return []
        data, drawn = workspace.prepared(settings), []
        part, result = list(by_part(workspace, settings).items())[-1]

        def add(title: str, rows: Indices, values: Floats, label: str) -> None:
            points = table.frame[list(both[::-1])].take(rows).to_numpy(float).T
            known = np.isfinite(points.sum(axis=0) + values)
            if known.any():
                drawn.append(
                    Map(
                        title,
                        [*both[::-1]],
                        points[:, known],
                        values[known],
                        label,
                        squeeze(points[1]),
                    )
                )

        if set(both) & set(settings.selection.features):
            values = effects.effect_at_each(model, _rows(workspace, settings), both)
            rows = data.rows.training[sample(len(data.rows.training), ROWS)]
            add(
                "What the location does",
                rows,
                _for_people(values, model.target.log),
                _unit(workspace, settings),
            )
        some = sample(len(result.rows), ROWS)
        errors = (result.predicted - result.observed)[some]
        errors = 100 * errors / result.observed[some] if result.is_relative else errors
        title = f"Errors: {part.lower()}. {sample_note(len(some), len(result.rows))}".strip(". ")
        add(title, result.rows[some], errors, "too high, %" if result.is_relative else "too high")
        return drawn

    return workspace.remember("maps", model, draw)


def _rows(workspace: Workspace, settings: Settings) -> Floats:
    X = workspace.problem(settings).X
    return np.asfortranarray(X[sample(len(X), ROWS)])


def _for_people(change: Floats, is_log: bool) -> Floats:
    return 100 * np.expm1(np.minimum(change, 700)) if is_log else change


def _unit(workspace: Workspace, settings: Settings) -> str:
    target = settings.selection.target
    return (
        f"{target} (%)" if settings.selection.log_target else workspace.with_unit(target, settings)
    )
