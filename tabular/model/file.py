"""A model to the bytes of its file, and back."""

from typing import Any

import numpy as np

from ..engine import (
    MAX_MAGNITUDE,
    MAX_TERMS,
    Bell,
    Beyond,
    Dependencies,
    Design,
    Factor,
    Floats,
    Function,
    InputError,
    Power,
    Reciprocal,
    Term,
    Uncertainty,
    check_term_count,
    functions,
)
from ..features import CategoryFeature, Feature, NumberFeature
from ..table import Habits
from .formula import Formula, Origin, Target
from .schema import (
    MODEL_FORMAT,
    Numbers,
    StoredCategory,
    StoredFactor,
    StoredIntervals,
    StoredModel,
    StoredNumber,
    StoredOrigin,
    StoredTarget,
    StoredTerm,
)

MAX_BYTES = 64 * 1024 * 1024  # the largest model, 1,000 terms with intervals, is under half this


def write_model(model: Formula) -> bytes:
    part_of = {column: part for part, column in _columns(model.features).items()}

    def stored(factor: Factor) -> StoredFactor:
        feature, level = part_of[factor.column]
        return StoredFactor(feature=feature, level=level, **_shape_of(factor))

    intervals = None
    if sure := model.uncertainty:
        used, root = tuple(sure.used.tolist()), _rows(sure.root)
        intervals = StoredIntervals(used=used, root=root, sigma=sure.sigma, freedom=sure.freedom)
    return MODEL_FORMAT.write(
        StoredModel(
            method=model.method,
            target=StoredTarget(**vars(model.target)),
            bias=model.b,
            terms=tuple(
                StoredTerm(factors=tuple(map(stored, term.factors)), weight=weight)
                for term, weight in zip(model.design.terms, model.w.tolist(), strict=True)
            ),
            features=tuple(map(_stored_feature, model.features)),
            reading=StoredOrigin(**vars(model.origin)),
            relations=_rows(model.dependencies.relations.T),
            relation_sizes=tuple(model.dependencies.sizes.tolist()),
            intervals=intervals,
            errors=None if model.errors is None else tuple(model.errors.tolist()),
        )
    )


def read_model(data: bytes) -> Formula:
    if len(data) > MAX_BYTES:
        raise InputError(f"A model file is at most {MAX_BYTES >> 20} MB. {MODEL_FORMAT.remedy}")
    stored = MODEL_FORMAT.read(data)
    with MODEL_FORMAT.checking():
        features = tuple(map(_feature, stored.features))
        design, count = _design(features, stored.terms), len(stored.terms)
        _require(len(stored.relation_sizes) <= count, "relations")
        relations = _matrix(stored.relations, len(stored.relation_sizes), count + 1, "relations")
        _require(bool((relations[:, 1:] == 1).any(axis=1).all()), "relations")
        return Formula(
            stored.method,
            Target(**dict(stored.target)),
            features,
            Origin(**dict(stored.reading)),
            design,
            np.array([term.weight for term in stored.terms]),
            stored.bias,
            Dependencies(relations.T, np.array(stored.relation_sizes)),
            _uncertainty(stored.intervals, count) if stored.intervals else None,
            None if stored.errors is None else np.sort(stored.errors),
        )


def _shape_of(factor: Factor) -> dict[str, Any]:
    match factor:
        case Power():
            return {"power": factor.power, "centre": factor.centre}
        case Function():
            return {"function": factor.key}
        case Beyond():
            shape = "bend" if factor.is_bend else "centred"
            return {"shape": shape, "function": factor.function, "centre": factor.at}
        case Bell():
            return {"shape": "bell", "centre": factor.at, "width": factor.width}
    return {"shape": "reciprocal"}


def _factor(column: str, part: StoredFactor) -> Factor:
    _require(part.function in (None, *functions()), "terms")
    match part.shape:
        case "bend" | "centred":
            return Beyond(column, part.centre, part.function, part.shape == "bend")
        case "bell":
            return Bell(column, part.centre, part.width)
        case "reciprocal":
            return Reciprocal(column)
    return (
        functions()[part.function](column)
        if part.function
        else Power(column, part.power, part.centre)
    )


def _stored_feature(feature: Feature) -> StoredNumber | StoredCategory:
    fields = dict(vars(feature))
    habits = fields.pop("habits")
    if feature.kind == "category":
        return StoredCategory(**fields, decimal_mark=habits.decimal_mark)
    return StoredNumber(**fields, **vars(habits))


def _feature(stored: StoredNumber | StoredCategory) -> Feature:
    fields = dict(stored)
    habits = Habits(**{name: fields.pop(name) for name in vars(Habits()) if name in fields})
    if stored.kind == "category":
        return CategoryFeature(**fields, habits=habits)
    _require(-MAX_MAGNITUDE <= stored.low <= stored.fill <= stored.high <= MAX_MAGNITUDE, "ranges")
    _require(stored.kind != "yes/no" or stored.fill in (0, 1), "ranges")
    if stored.kind == "date":
        _require(stored.low >= 0 and 1 <= stored.origin <= 9999 - stored.high, "dates")
    return NumberFeature(**fields, habits=habits)


def _columns(features: tuple[Feature, ...]) -> dict[tuple[str, str | None], str]:
    """Each encoded column, by its feature and level."""
    return {
        (feature.name, level): column
        for feature in features
        for level, column in zip(
            feature.weighted_levels if feature.kind == "category" else [None, "(missing)"],
            feature.columns,
            strict=False,
        )
    }


def _design(features: tuple[Feature, ...], stored: tuple[StoredTerm, ...]) -> Design:
    check_term_count(len(stored))
    names = tuple(column for feature in features for column in feature.columns)
    _require(len(set(names)) == len(names) <= MAX_TERMS, "features")
    _require(len({feature.name for feature in features}) == len(features), "features")
    columns = _columns(features)

    def factor(part: StoredFactor) -> Factor:
        _require((part.feature, part.level) in columns, "terms")
        return _factor(columns[part.feature, part.level], part)

    return Design(names, tuple(Term(tuple(map(factor, term.factors))) for term in stored))


def _uncertainty(stored: StoredIntervals, terms: int) -> Uncertainty:
    used = stored.used
    _require(0 < len(set(used)) == len(used) and max(used) <= terms, "intervals")
    root = _matrix(stored.root, len(used), len(used), "intervals")
    return Uncertainty(np.array(used), root, stored.sigma, stored.freedom)


def _rows(matrix: Floats) -> tuple[Numbers, ...]:
    return tuple(map(tuple, matrix.tolist()))


def _matrix(rows: tuple[Numbers, ...], height: int, width: int, name: str) -> Floats:
    _require(len(rows) == height and all(len(row) == width for row in rows), name)
    return np.array(rows).reshape(height, width)


def _require(condition: bool, part: str) -> None:
    if not condition:
        raise InputError(f"Its {part} do not fit the rest of it.")
