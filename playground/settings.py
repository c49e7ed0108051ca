"""One frozen value describes a screen. The sidebar edits it; a link or a pin is one.

This is also the schema of links. To add a setting, add a field with a key of its own.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, Literal, get_type_hints

from pydantic import Field

from core import InputError
from core.descent.method import SCHEDULES
from core.descent.optimizers import OPTIMIZERS
from core.limits import MAX_ITERATIONS, MAX_MAGNITUDE, MAX_POWER, MAX_ROWS, MAX_TERMS
from core.objective.criterion import Cost, Criterion, Loss
from core.objective.penalty import Penalty
from core.scaling import Scaling
from tabular.datasets.houses import MAX_HOUSES, Shape
from tabular.edits import Edit
from tabular.prepare import Filter, Selection
from tabular.table import DateOrder, DecimalMark, Kind, ReadOptions
from tabular.terms import TermChoice

from .setting import Setting, setting

Source = Literal["generated", "three houses", "valley", "few houses", "king county", "upload"]
Curve = Literal["cost", "distance"]
Names = tuple[str, ...]

MOST_RATES, MOST_EDITS, MOST_BENDS = 8, 500, 20
RATE, LENGTH, STEP = (1e-300, 1e18), (1, MAX_ITERATIONS), (0, MAX_ITERATIONS)


@dataclass(frozen=True)
class DataSettings:
    source: Source = setting("source", "generated")
    rows: int = setting("rows", 200, (3, MAX_HOUSES))
    noise: float = setting("noise", 25.0, (0.0, 500))
    outliers: float = setting("outliers", 0.0, (0.0, 25))  # per cent
    shape: Shape = setting("shape", "linear")
    seed: int = setting("seed", 0, (0, 2**32 - 1))  # for the generator, the split and the folds
    file: str = setting("file", "")  # an upload's fingerprint; its rows are never in the settings
    file_name: str = setting("file_name", "")
    encoding: str | None = setting("encoding", None)
    sheet: str | None = setting("sheet", None)
    header_row: int | None = setting("header_row", None, (0, MAX_ROWS))
    kinds: tuple[tuple[str, Kind], ...] = setting("kinds", ())
    decimal_marks: tuple[tuple[str, DecimalMark], ...] = setting("decimal_marks", ())
    date_order: DateOrder | None = setting("date_order", None)
    date_numbers: bool = setting("date_numbers", True)

    @property
    def reading(self) -> ReadOptions:
        return ReadOptions(**{name: getattr(self, name) for name in vars(ReadOptions())})

    @property
    def table(self) -> str:
        """Which entry of the Data list this is."""
        return f"upload {self.file}" if self.source == "upload" else self.source


@dataclass(frozen=True)
class RowSettings(Selection):
    target: str = setting("target", "price")
    features: Names = setting("features", ("size", "bedrooms", "floors", "age"))
    filters: tuple[Filter, ...] = setting("filters", ())
    filter_gaps: bool = setting("filter_gaps", False)
    gaps: Literal["fill", "mark", "drop"] = setting("gaps", "fill")
    held_out: int = setting("held_out", 20, (0, 50))
    log_target: bool = setting("log_target", False)
    level_filters: tuple[tuple[str, Names], ...] = setting("level_filters", ())
    codes: tuple[tuple[str, float], ...] = setting("codes", ())
    as_categories: Names = setting("as_categories", ())
    hold: bool = setting("hold", False)
    most_levels: int = setting("most_levels", 0, (0, MAX_TERMS))
    edits: Annotated[tuple[Edit, ...], Field(max_length=MOST_EDITS)] = setting("edits", ())
    edits_elsewhere: int = setting("edits_elsewhere", 0, (0, MOST_EDITS))  # not in a file's link
    by_place: bool = setting("by_place", False)  # columns are numbered, until the table is read


@dataclass(frozen=True)
class TermSettings(TermChoice):
    degrees: tuple[tuple[str, int], ...] = setting("degrees", (), (0, MAX_POWER))
    products: Names = setting("products", ())
    functions: tuple[tuple[str, str], ...] = setting("functions", ())
    bends: tuple[tuple[str, int], ...] = setting("bends", (), (0, MOST_BENDS))
    interactions: Names = setting("interactions", ())
    slopes: tuple[tuple[str, str], ...] = setting("slopes", ())
    ratios: tuple[tuple[str, str], ...] = setting("ratios", ())
    location: Annotated[Names, Field(max_length=2)] = setting("location", ())
    bumps: int = setting("bumps", 200, (3, MAX_TERMS))


@dataclass(frozen=True)
class DescentSettings:
    scaling: Scaling = setting("scaling", "zscore")
    cost: Cost = setting("cost", "half_mse")
    ridge: float = setting("ridge", 0.0, (0.0, 1e30))
    lasso: float = setting("lasso", 0.0, (0.0, 1e30))
    shrinkage: tuple[tuple[str, float], ...] = setting("shrinkage", (), (0.0, 1e12))  # by family
    delta: float | None = setting("delta", None, (1e-100, 1e100), called="δ")  # None is the usual
    optimizer: str = setting("optimizer", "gd", among=lambda: [kind.key for kind in OPTIMIZERS])
    momentum: float = setting("momentum", 0.9, (0.0, 0.99), called="β")
    batch_size: int | None = setting("batch_size", None, (1, MAX_ROWS), called="the batch size")
    schedule: str = setting("schedule", "constant", among=lambda: list(SCHEDULES))
    loss: Loss = setting("loss", "squared")
    # By "b", or "w:" + a term, in the data's own units. The others start at zero.
    start: tuple[tuple[str, float], ...] = setting("start", (), (-MAX_MAGNITUDE, MAX_MAGNITUDE))
    rate: float | None = setting("rate", None, RATE, called="α")  # None follows the suggestion
    iterations: int | None = setting("iterations", 250, LENGTH)  # None runs until converged

    @property
    def criterion(self) -> Criterion:
        penalty = Penalty(self.ridge, self.lasso, self.shrinkage)
        delta = self.delta if self.loss == "huber" else None
        return Criterion(self.scaling, self.cost, penalty, self.loss, delta)

    @property
    def way(self) -> "DescentSettings":
        """All but what tells one run of a descent from another."""
        return replace(self, rate=None, iterations=None)


@dataclass(frozen=True)
class ViewSettings:
    """How a run is looked at. An empty or None value lets the view choose."""

    lesson: int = setting("lesson", 0, (-1, 17))  # 0 is none, and -1 is one that a user wrote
    part: int = setting("part", 1, (1, 99))  # which of its steps
    revealed: bool = setting("revealed", False)  # an exercise's answers
    step: int | None = setting("step", None, STEP)  # where the player is paused; None is the end
    curve: Curve = setting("curve", "cost")
    log_steps: bool | None = setting("log_steps", None)
    log_cost: bool | None = setting("log_cost", None)
    cost_view: Literal["contours", "bowl", "cut"] = setting("cost_view", "contours")
    hand: Literal["", "line", "houses"] = setting("hand", "")
    errors: Literal["segments", "squares", "none"] = setting("errors", "segments")
    across: str = setting("across", "")  # the parameters under the contours: "b", or "w:" + a term
    up: str = setting("up", "")
    first_steps: bool = setting("first_steps", False)
    fit_view: Literal["fit", "predicted"] = setting("fit_view", "fit")
    fit_x: str = setting("fit_x", "")
    fit_y: str = setting("fit_y", "")
    fit_3d: bool = setting("fit_3d", True)
    model: Literal["exact", "descent"] = setting("model", "exact")
    folds: int = setting("folds", 5, (2, 20))
    residuals_against: str = setting("residuals_against", "")
    effect_of: str = setting("effect_of", "")
    ideas_off: Names = setting("ideas_off", ())
    path_of: Literal["lasso", "ridge"] = setting("path_of", "lasso")
    sweep_features: Names = setting("sweep_features", ())
    sweep_degree: int = setting("sweep_degree", 8, (2, MAX_POWER))
    answer: str = setting("answer", "")  # a student's weights, as their code printed them
    answer_rate: float | None = setting("answer_rate", None, RATE, called="α")
    answer_steps: int | None = setting("answer_steps", None, LENGTH, called="steps")
    answer_shown: int = setting("answer_shown", 0, (0, 99))  # the explanation that is drawn

    def changed(self, **values: Any) -> "ViewSettings":
        return replace(self, **values)


@dataclass(frozen=True)
class CompareSettings:
    unscaled_rate: float | None = setting("unscaled_rate", None, RATE, called="α")
    scaled_rate: float | None = setting("scaled_rate", None, RATE, called="α")
    same_rate: bool = setting("same_rate", False)
    shared_rate: float | None = setting("shared_rate", None, RATE, called="α")
    compare_iterations: int | None = setting(
        "compare_iterations", None, LENGTH, called="iterations"
    )
    compare_step: int | None = setting("compare_step", None, STEP, called="step")
    compare_curve: Curve = setting("compare_curve", "distance")
    compare_log_steps: bool | None = setting("compare_log_steps", True)
    compare_log_cost: bool | None = setting("compare_log_cost", True)
    below: Literal["contours", "fits"] = setting("below", "contours")
    rates: Annotated[tuple[float, ...], Field(min_length=1, max_length=MOST_RATES)] = setting(
        "rates", (0.001, 0.01, 0.1, 1.0), RATE, called="α"
    )
    contenders: Annotated[Names, Field(min_length=1, max_length=MOST_RATES)] = setting(
        "contenders", ("gd", "momentum", "adam", "mini-batch")
    )
    contest_rates: tuple[tuple[str, float], ...] = setting("contest_rates", (), RATE, called="α")
    contest_axis: Literal["steps", "passes"] = setting("contest_axis", "steps")
    contest_scaled: bool = setting("contest_scaled", True)
    contest_length: int = setting("contest_length", 250, (1, 5000), called="the length")
    contest_curve: Curve = setting("contest_curve", "distance")
    contest_log_steps: bool | None = setting("contest_log_steps", False)
    contest_log_cost: bool | None = setting("contest_log_cost", True)


@dataclass(frozen=True)
class Tabs:
    """The open tab of each page. They stay as the table changes."""

    compare_tab: Literal["scaling", "rates", "optimizers", "pinned"] = setting(
        "compare_tab", "scaling"
    )
    data_tab: Literal["columns", "rows", "scaling"] = setting("data_tab", "columns")
    evaluate_tab: Literal["scores", "residuals", "rows", "export"] = setting(
        "evaluate_tab", "scores"
    )
    improve_tab: Literal["search", "features", "terms", "penalty", "degree"] = setting(
        "improve_tab", "search"
    )
    predict_tab: Literal["house", "file"] = setting("predict_tab", "house")
    learn_tab: Literal["course", "homework", "writing"] = setting("learn_tab", "course")


@dataclass(frozen=True)
class Settings:
    """Field names are unique across the parts, so one name addresses each."""

    data: DataSettings = DataSettings()
    selection: RowSettings = RowSettings()
    terms: TermSettings = TermSettings()
    descent: DescentSettings = DescentSettings()
    view: ViewSettings = ViewSettings()
    compare: CompareSettings = CompareSettings()
    tabs: Tabs = Tabs()

    def __getitem__(self, name: str) -> Any:
        return getattr(getattr(self, SETTINGS[name].part), name)

    def items(self) -> Iterator[tuple[str, Any]]:
        return ((name, self[name]) for name in SETTINGS)

    def changed(self, **values: Any) -> "Settings":
        by_part: dict[str, dict[str, Any]] = {}
        for name, value in values.items():
            by_part.setdefault(SETTINGS[name].part, {})[name] = value
        parts = {part: replace(getattr(self, part), **own) for part, own in by_part.items()}
        return replace(self, **parts)

    @property
    def problem(self) -> Hashable:
        """The parts whose change means reading the rows again."""
        return self.data, self.selection, self.terms

    @property
    def unpaused(self) -> "Settings":
        return self.changed(step=None, compare_step=None)

    def in_lesson(self, lesson: int, part: int = 1) -> "Settings":
        """Lesson 0 is none."""
        return self.changed(lesson=lesson, part=part, revealed=False)


def _described() -> Iterator[Setting]:
    for part in fields(Settings):
        kinds = get_type_hints(part.type, include_extras=True)
        for each in fields(part.type):  # type: ignore[arg-type]
            yield Setting(each.name, part.name, kinds[each.name], **each.metadata)


SETTINGS = {each.name: each for each in _described()}


def checked(name: str, raw: Any) -> Any:
    if name not in SETTINGS:
        raise InputError(f"There is no setting {name[:40]!a}.")
    return SETTINGS[name].checked(raw)
