"""One frozen value describes a run. The sidebar edits it; a link, lesson or pin is one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, get_args, get_origin, get_type_hints

from core.cost import Cost
from core.errors import InputError
from core.limits import MAX_COLUMNS, MAX_ITERATIONS, MAX_POWER, MAX_ROWS
from core.scaling import Scaling
from tabular.houses import MAX_HOUSES, Shape
from tabular.prepare import Selection, TermChoice
from tabular.schema import conform
from tabular.table import ReadOptions

Source = Literal["generated", "three houses", "valley", "king county", "upload"]
Curve = Literal["cost", "distance"]


@dataclass(frozen=True)
class DataSettings:
    source: Source = "generated"
    rows: int = 200
    noise: float = 25.0
    outliers: float = 0.0  # per cent
    shape: Shape = "linear"
    seed: int = 0  # for the generator, the held-out rows and the folds
    file: str = ""  # an upload's fingerprint; its rows are never part of the settings
    file_name: str = ""
    reading: ReadOptions = field(default_factory=ReadOptions)


@dataclass(frozen=True)
class DescentSettings:
    scaling: Scaling = "zscore"
    cost: Cost = "half_mse"
    ridge: float = 0.0
    rate: float | None = None  # None follows the suggestion
    iterations: int | None = 250  # None runs until converged


@dataclass(frozen=True)
class ViewSettings:
    """How a run is looked at. An empty or None value lets the view choose."""

    lesson: int = 0
    step: int | None = None  # where the player is paused; None is the end
    curve: Curve = "cost"
    log_steps: bool | None = None
    log_cost: bool | None = None
    across: str = ""  # the two parameters under the contours
    up: str = ""
    first_steps: bool = False
    fit_view: Literal["fit", "predicted"] = "fit"
    fit_x: str = ""
    fit_y: str = ""
    model: Literal["exact", "descent"] = "exact"
    folds: int = 5
    residuals_against: str = ""
    sweep_features: tuple[str, ...] = ()
    sweep_degree: int = 8
    data_tab: Literal["Columns", "Rows", "Scaling"] = "Columns"
    evaluate_tab: Literal["Scores and weights", "Residuals", "Best degree", "Export"] = (
        "Scores and weights"
    )
    predict_tab: Literal["One house", "A file of houses"] = "One house"


@dataclass(frozen=True)
class CompareSettings:
    tab: Literal["Scaling", "Learning rate", "Pinned"] = "Scaling"
    unscaled_rate: float | None = None
    scaled_rate: float | None = None
    same_rate: bool = False
    shared_rate: float | None = None
    compare_iterations: int | None = None
    compare_step: int | None = None
    compare_curve: Curve = "distance"
    compare_log_steps: bool | None = True
    compare_log_cost: bool | None = True
    below: Literal["contours", "fits"] = "contours"
    rates: tuple[float, ...] = (0.001, 0.01, 0.1, 1.0)


@dataclass(frozen=True)
class Settings:
    """Field names are unique across the parts, so one name addresses each."""

    data: DataSettings = DataSettings()
    selection: Selection = Selection("price", ("size", "bedrooms", "floors", "age"))
    terms: TermChoice = TermChoice()
    descent: DescentSettings = DescentSettings()
    view: ViewSettings = ViewSettings()
    compare: CompareSettings = CompareSettings()

    def __getitem__(self, name: str) -> Any:
        return getattr(getattr(self, PART_OF[name]), name)

    def items(self) -> Iterator[tuple[str, Any]]:
        return ((name, self[name]) for name in PART_OF)

    def changed(self, **values: Any) -> "Settings":
        parts: dict[str, Any] = {}
        for name, value in values.items():
            part = PART_OF[name]
            parts[part] = replace(parts.get(part, getattr(self, part)), **{name: value})
        return replace(self, **parts)

    @property
    def problem(self) -> tuple[DataSettings, Selection, TermChoice]:
        """The parts whose change means reading the rows again."""
        return self.data, self.selection, self.terms


PART_OF = {inner.name: part.name for part in fields(Settings) for inner in fields(part.type)}  # type: ignore[arg-type]
TYPE_OF = {
    name: kind for part in fields(Settings) for name, kind in get_type_hints(part.type).items()
}

MOST_RATES = 8
RATE = (1e-300, 1e6)

# The controls, the player and links are all held to these.
RANGES: dict[str, tuple[float, float]] = {
    "rows": (3, MAX_HOUSES),
    "noise": (0.0, 500.0),
    "outliers": (0.0, 25.0),
    "seed": (0, 2**32 - 1),
    "held_out": (0, 50),
    "degrees": (0, MAX_POWER),
    "header_row": (0, MAX_ROWS),
    "ridge": (0.0, 1e12),
    "lesson": (0, 8),
    "folds": (2, 20),
    "sweep_degree": (2, MAX_POWER),
    **dict.fromkeys(["rate", "unscaled_rate", "scaled_rate", "shared_rate", "rates"], RATE),
    **dict.fromkeys(["iterations", "compare_iterations"], (1, MAX_ITERATIONS)),
    **dict.fromkeys(["step", "compare_step"], (0, MAX_ITERATIONS)),
}
FILTER_DAYS = (-719_162, 2_932_896)  # the years 1 to 9999, in days from 1970


def checked(name: str, raw: Any) -> Any:
    """A JSON value from a link or the player, as the setting `name`."""
    try:
        return _checked(name, raw)
    except InputError as error:
        raise InputError(re.sub(r"^\w*rates?", "α", str(error).removeprefix("compare_"))) from None


def _checked(name: str, raw: Any) -> Any:
    if name not in TYPE_OF:
        raise InputError(f"There is no setting {name[:40]!a}.")
    try:
        value = conform(raw, TYPE_OF[name], name)
    except InputError as error:
        raise InputError(f"{error} {_expected(name)}".strip()) from None
    if isinstance(value, tuple) and len(value) > MAX_COLUMNS:
        raise InputError(f"{name} lists more than {MAX_COLUMNS:,} values.")
    if name == "rates" and not 1 <= len(value) <= MOST_RATES:
        raise InputError(f"rates lists {len(value)} values. Give 1 to {MOST_RATES}.")
    limited, numbers = name, value if isinstance(value, tuple) else (value,)
    if name == "degrees":
        numbers = tuple(degree for _, degree in value)
    if name == "reading":
        limited, numbers = "header_row", (value.header_row,)
    if limited in RANGES:
        low, high = RANGES[limited]
        for number in numbers:
            if number is not None and not low <= number <= high:
                raise InputError(f"{limited} cannot be {str(number)[:30]}. {_expected(limited)}")
    return value


def _expected(name: str) -> str:
    if get_origin(TYPE_OF.get(name)) is Literal:
        return f"Use one of: {', '.join(get_args(TYPE_OF[name]))}."
    if name not in RANGES:
        return ""
    low, high = RANGES[name]
    if isinstance(low, int):
        return f"Use a whole number from {low:,} to {high:,}."
    return f"Use a number from {low:g} to {high:,.0f}."
