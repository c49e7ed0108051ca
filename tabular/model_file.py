"""A model as versioned JSON. Loading checks every field and runs nothing."""

import json
from dataclasses import asdict, dataclass

import numpy as np

from core.arrays import Floats
from core.design import Design
from core.errors import InputError
from core.inference import Dependencies, Uncertainty
from core.limits import MAX_COLUMNS, MAX_POWER, MAX_ROWS, MAX_TERMS
from core.scaling import Scaler
from core.terms import Factor, Term, check_term_count

from .features import Feature
from .predictor import Predictor
from .schema import conform

FORMAT, VERSION = "regression-playground-model", 1
MAX_BYTES = 64 * 1024 * 1024  # the largest model, 1,000 terms with intervals, is under half this

Numbers = tuple[float, ...]


@dataclass(frozen=True)
class _SavedTerm:
    factors: tuple[Factor, ...]
    weight: float  # in the data's own units
    shift: float
    divisor: float


@dataclass(frozen=True)
class _SavedIntervals:
    used: tuple[int, ...]
    root: tuple[Numbers, ...]
    sigma: float
    freedom: int


@dataclass(frozen=True)
class _Saved:
    method: str
    target: str
    log_target: bool
    bias: float
    terms: tuple[_SavedTerm, ...]
    features: tuple[Feature, ...]
    relations: tuple[Numbers, ...]
    relation_sizes: Numbers
    intervals: _SavedIntervals | None


def dump_model(model: Predictor) -> bytes:
    sure = model.uncertainty
    columns = model.design.terms, model.w, model.scaler.shift, model.scaler.divisor
    saved = {
        "format": FORMAT,
        "version": VERSION,
        "method": model.method,
        "target": model.target,
        "log_target": model.log_target,
        "bias": model.b,
        "terms": [
            asdict(_SavedTerm(term.factors, *numbers))
            for term, *numbers in zip(*columns, strict=True)
        ],
        "features": [asdict(feature) for feature in model.features],
        "relations": model.dependencies.relations.T,
        "relation_sizes": model.dependencies.sizes,
        "intervals": sure and vars(sure),
    }
    # A field a line: readable, without a line for each number of a matrix.
    lines = (
        f"  {json.dumps(key)}: {json.dumps(value, default=np.ndarray.tolist, allow_nan=False)}"
        for key, value in saved.items()
    )
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def load_model(data: bytes) -> Predictor:
    remedy = "Export the model again from the Evaluate page."
    if len(data) > MAX_BYTES:
        raise InputError(f"A model file is at most {MAX_BYTES >> 20} MB. {remedy}")
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError):
        raise InputError(f"This file is damaged, or is not JSON. {remedy}") from None
    if not isinstance(fields, dict) or fields.pop("format", None) != FORMAT:
        raise InputError(f"This JSON is not a Regression Playground model. {remedy}")
    version = fields.pop("version", None)
    if type(version) is int and version > VERSION:
        raise InputError(
            f"This model file is version {version}, and this app reads up to {VERSION}. "
            "Update Regression Playground."
        )
    try:
        if version != VERSION:
            raise InputError("It has no valid version.")
        if odd := set(fields) ^ set(_Saved.__annotations__):
            raise InputError(f"The field {min(odd)[:40]!a} is missing or unknown.")
        return _predictor(conform(fields, _Saved, "the model"))
    except InputError as error:
        raise InputError(f"This model file is damaged. {error} {remedy}") from None


def _predictor(saved: _Saved) -> Predictor:
    n = len(saved.terms)
    check_term_count(n)
    names = tuple(column for feature in saved.features for column in feature.columns)
    terms = tuple(Term(term.factors) for term in saved.terms)
    _require(len(saved.features) <= MAX_COLUMNS and len(names) <= MAX_TERMS, "features")
    _require(len({feature.name for feature in saved.features}) == len(saved.features), "features")
    _require(len(set(names)) == len(names), "features")
    for feature in saved.features:
        if feature.kind != "category":
            _require(feature.low <= feature.fill <= feature.high, "features")
            _require(feature.kind != "yes/no" or feature.fill in (0, 1), "features")
            _require(feature.kind != "date" or 1 <= feature.origin <= 9999 - feature.high, "dates")
            _require(feature.kind != "date" or feature.low >= 0, "dates")
    known = set(names)
    _require(all(0 < len(t.factors) <= MAX_POWER and t.columns <= known for t in terms), "terms")
    w, shift, divisor = np.array([(t.weight, t.shift, t.divisor) for t in saved.terms]).T
    _require(bool((divisor > 0).all()) and len(saved.relation_sizes) <= n, "terms")
    relations = _matrix(saved.relations, len(saved.relation_sizes), n + 1, "relations")
    uncertainty = None
    if sure := saved.intervals:
        _require(0 < len(set(sure.used)) == len(sure.used), "intervals")
        _require(all(0 <= index <= n for index in sure.used), "intervals")
        _require(sure.sigma >= 0 and 1 <= sure.freedom <= MAX_ROWS, "intervals")
        root = _matrix(sure.root, len(sure.used), len(sure.used), "intervals")
        uncertainty = Uncertainty(np.array(sure.used), root, sure.sigma, sure.freedom)
    return Predictor(
        saved.method,
        saved.target,
        saved.log_target,
        saved.features,
        Design(names, terms),
        Scaler(shift, divisor),
        w,
        saved.bias,
        Dependencies(relations.T, np.array(saved.relation_sizes)),
        uncertainty,
    )


def _matrix(rows: tuple[Numbers, ...], height: int, width: int, name: str) -> Floats:
    _require(len(rows) == height and all(len(row) == width for row in rows), name)
    return np.array(rows).reshape(height, width)


def _require(condition: bool, part: str) -> None:
    if not condition:
        raise InputError(f"Its {part} do not fit the rest of it.")
