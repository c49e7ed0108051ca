"""The model file's format. Its keys are a promise: change them only with a new version."""

from typing import Annotated, Any, Literal

from pydantic import Field

from ..engine import MAX_COLUMNS, MAX_POWER, MAX_ROWS
from ..stored import Format, Stored

Numbers = tuple[float, ...]
Mark = Literal[".", ","]
Order = Literal["day first", "month first"]


class StoredNumber(Stored):
    name: str
    kind: Literal["number", "yes/no", "date"]
    fill: float
    low: float
    high: float
    origin: int  # a date is years since 1 January of this year
    unit: str
    decimal_mark: Mark | None
    date_order: Order | None
    dotted_dates: bool
    limits: tuple[float, float] | None = None
    codes: Numbers = ()
    marks_gaps: bool = False


class StoredCategory(Stored):
    name: str
    kind: Literal["category"]
    reference: str
    levels: tuple[str, ...]
    pooled: tuple[str, ...]
    gap_level: str
    pooled_level: str
    commonest: str | None = None
    decimal_mark: Mark | None


class StoredFactor(Stored):
    feature: str
    level: str | None  # of a category; for a number, "(missing)" is the mark of its gaps
    shape: Literal["plain", "centred", "bend", "bell", "reciprocal"] = "plain"
    function: str | None = None  # or else a power
    power: Annotated[int, Field(ge=1, le=MAX_POWER)] = 1
    centre: float = 0.0
    width: Annotated[float, Field(gt=0)] = 1.0


class StoredTerm(Stored):
    factors: Annotated[tuple[StoredFactor, ...], Field(min_length=1, max_length=MAX_POWER)]
    weight: float


class StoredTarget(Stored):
    name: str
    log: bool
    unit: str
    low: float | None
    high: float | None


class StoredOrigin(Stored):
    encoding: str | None
    sheet: str | None
    unnamed_columns: Annotated[tuple[str, ...], Field(max_length=MAX_COLUMNS)]
    header_row: Annotated[int, Field(ge=0, le=MAX_ROWS)] | None
    corrected_marks: tuple[str, ...]


class StoredIntervals(Stored):
    used: tuple[Annotated[int, Field(ge=0)], ...]
    root: tuple[Numbers, ...]
    sigma: Annotated[float, Field(ge=0)]
    freedom: Annotated[int, Field(ge=1, le=MAX_ROWS)]


class StoredModel(Stored):
    method: str
    target: StoredTarget
    bias: float
    terms: tuple[StoredTerm, ...]
    features: Annotated[
        tuple[Annotated[StoredNumber | StoredCategory, Field(discriminator="kind")], ...],
        Field(max_length=MAX_COLUMNS),
    ]
    reading: StoredOrigin
    relations: tuple[Numbers, ...]
    relation_sizes: Numbers
    intervals: StoredIntervals | None
    errors: Annotated[Numbers, Field(min_length=2)] | None = None


def _from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    """It named a factor by its column's label, and knew less about the training file."""
    parts: dict[str, dict[str, str | None]] = {}
    for feature in old["features"]:
        name = feature["name"]
        if feature["kind"] == "category":
            feature |= {"gap_level": "(missing)", "pooled_level": "(other)", "decimal_mark": None}
            for level in (*feature["levels"], "(other)"):
                parts[f"{name}={' '.join(level.split())}"] = {"feature": name, "level": level}
            continue
        feature |= feature.pop("habits") | {"dotted_dates": False}
        if feature["date_order"] == "month first":  # it said so even of ISO dates
            feature["date_order"] = None
        label = f"{name} (years since {feature['origin']})" if feature["kind"] == "date" else name
        parts[label] = {"feature": name, "level": None}
    for term in old["terms"]:
        del term["shift"], term["divisor"]
        for factor in term["factors"]:
            form = factor.pop("form")
            factor |= parts[factor.pop("column")] | {"function": None, "power": 1}
            factor["function" if isinstance(form, str) else "power"] = form
    target = {"name": old["target"], "log": old.pop("log_target"), "unit": ""}
    reading: dict[str, Any] = dict.fromkeys(["encoding", "sheet", "header_row"])
    return old | {
        "target": target | {"low": None, "high": None},
        "reading": reading | {"unnamed_columns": [], "corrected_marks": []},
    }


MODEL_FORMAT = Format("model", StoredModel, [_from_version_1], "Export the model again.")
