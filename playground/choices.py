"""The settings that name columns, and how they follow when the table changes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from core.factors import functions
from tabular import Table
from tabular.guess import guess_selection
from tabular.prepare import Filter, Selection
from tabular.reading.wording import listed
from tabular.table import PREDICTABLE, RANGED

from .settings import RowSettings, Settings, TermSettings

FILTER_DAYS = (-719_162, 2_932_896)  # the years 1 to 9999, in days from 1970
# The settings that list columns; those whose items start with one; and those with two in each.
LISTS = "features", "products", "as_categories", "interactions", "location"
FIRSTS = "filters", "level_filters", "codes", "degrees", "functions", "bends"
PAIRS = "slopes", "ratios"


def starting_over(settings: Settings, selection: Selection) -> Settings:
    """Forget whatever named the old columns."""
    fresh = replace(settings, selection=RowSettings(**vars(selection)), terms=TermSettings())
    return fresh.changed(
        across="", up="", fit_x="", fit_y="", sweep_features=(), start=(), shrinkage=(), delta=None
    )


def fitted_to(settings: Settings, table: Table) -> tuple[Settings, list[str]]:
    """Drop the choices that this table cannot meet, and say which they were."""
    settings = _named(settings, list(table.kinds))
    target = settings.selection.target
    if table.kinds.get(target) not in PREDICTABLE:
        complaint = f"There is no number column {target}, so the columns were chosen anew."
        return starting_over(settings, guess_selection(table)), [complaint]
    fitted = _with_usable_terms(_with_usable_columns(settings, table), table)
    lost = [
        name for name in _uses(settings) if _uses(settings)[name] - _uses(fitted).get(name, set())
    ]
    if settings.selection.features and not fitted.selection.features:
        fitted = fitted.changed(features=guess_selection(table, target).features)
    complaint = f"Left out, as this table cannot use them that way: {listed(lost, 10)}."
    return fitted, [complaint] if lost else []


def numbers_and_categories(settings: Settings, table: Table) -> tuple[list[str], list[str]]:
    """Among the features. A yes/no is neither."""
    kinds = table.kinds | dict.fromkeys(settings.selection.as_categories, "category")
    features = settings.selection.features
    numbers = [name for name in features if kinds[name] in RANGED]
    return numbers, [name for name in features if kinds[name] in ("category", "text")]


def numbered(settings: Settings, columns: Sequence[str]) -> Settings:
    """With each column's place for its name, which keeps a link to a wide table short."""
    place = {name: str(index) for index, name in enumerate(columns)}
    return _renamed(settings, lambda name: place.get(name, name)).changed(by_place=True)


def _named(settings: Settings, columns: Sequence[str]) -> Settings:
    if not settings.selection.by_place:
        return settings
    name = {str(index): name for index, name in enumerate(columns)}
    return _renamed(settings, lambda place: name.get(place, place)).changed(by_place=False)


def _renamed(settings: Settings, new: Callable[[str], str]) -> Settings:
    edits = tuple(
        (action, row, tuple((new(name), value) for name, value in values))
        for action, row, values in settings["edits"]
    )
    settings = settings.changed(edits=edits)
    changes: dict[str, Any] = {
        name: tuple(map(new, settings[name])) for name in (*LISTS, "sweep_features")
    }
    changes |= {name: tuple((new(a), *rest) for a, *rest in settings[name]) for name in FIRSTS}
    changes |= {name: tuple((new(a), new(b)) for a, b in settings[name]) for name in PAIRS}
    return settings.changed(target=new(settings.selection.target), **changes)


def _with_usable_columns(settings: Settings, table: Table) -> Settings:
    selection = settings.selection
    usable = table.kinds.keys() - {selection.target}
    filters = {item[0]: item for item in selection.filters if _can_filter(table, item)}
    features = tuple(name for name in dict.fromkeys(selection.features) if name in usable)
    by_level = dict(selection.level_filters).items()
    return settings.changed(
        features=features,
        filters=tuple(filters.values()),
        level_filters=tuple(item for item in by_level if table.kinds.get(item[0]) == "category"),
        codes=tuple(item for item in selection.codes if table.kinds.get(item[0]) == "number"),
        as_categories=tuple(
            n for n in selection.as_categories if n in features and table.kinds[n] == "number"
        ),
    )


def _with_usable_terms(settings: Settings, table: Table) -> Settings:
    terms, known = settings.terms, functions()
    numbers, categories = map(set, numbers_and_categories(settings, table))
    factors = set(settings.selection.features) - categories
    return settings.changed(
        bends=tuple(item for item in dict(terms.bends).items() if item[0] in numbers),
        interactions=tuple(name for name in dict.fromkeys(terms.interactions) if name in factors),
        slopes=tuple((a, b) for a, b in terms.slopes if a in categories and b in numbers),
        ratios=tuple(pair for pair in terms.ratios if set(pair) <= numbers),
        location=terms.location if set(terms.location) <= numbers else (),
        degrees=tuple(item for item in dict(terms.degrees).items() if item[0] in numbers),
        products=tuple(name for name in dict.fromkeys(terms.products) if name in numbers),
        functions=tuple(
            (name, key)
            for name, key in dict.fromkeys(terms.functions)
            if name in numbers and key in known
        ),
    )


def _uses(settings: Settings) -> dict[str, set[object]]:
    """What each column is used for."""
    uses: dict[str, set[object]] = {}
    for part in (*LISTS, *FIRSTS, *PAIRS):
        for item in settings[part]:
            name, detail = (item, None) if isinstance(item, str) else item[:2]
            uses.setdefault(name, set()).add((part, detail if part == "functions" else None))
    return uses


def _can_filter(table: Table, item: Filter) -> bool:
    name, *bounds = item
    if table.kinds.get(name) == "date":
        return all(FILTER_DAYS[0] <= (day or 0) <= FILTER_DAYS[1] for day in bounds)
    return table.kinds.get(name) == "number"


def without_what_no_longer_applies(new: Settings, old: Settings) -> Settings:
    """Edits belong to the rows that they were made on, and a start and δ to their target."""
    if new.data.table != old.data.table:
        return new
    rows = (
        "rows",
        "noise",
        "outliers",
        "shape",
        "sheet",
        "header_row",
        *["seed"] * (not new["file"]),
    )
    if new["edits"] == old["edits"] and any(new[name] != old[name] for name in rows):
        new = new.changed(edits=())
    if any(new[name] != old[name] for name in ("target", "log_target")):
        units = {"start": (), "delta": None}
        new = new.changed(
            **{name: value for name, value in units.items() if new[name] == old[name]}
        )
    return new
