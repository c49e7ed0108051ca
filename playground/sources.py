"""Where a table comes from, and how settings follow when the table changes."""

import hashlib
from dataclasses import asdict, dataclass, field, replace

import pandas as pd

from tabular import ReadOptions, Table, read_table
from tabular.guess import guess_selection
from tabular.prepare import Selection, TermChoice
from tabular.reading import read_cells
from tabular.table import PREDICTABLE, RANGED

from .settings import FILTER_DAYS, Settings, Source

SOURCE_NAMES: dict[Source, str] = {
    "generated": "Generated houses",
    "king county": "King County sales",
    "three houses": "Three houses",
    "valley": "Textbook valley",
}
SAMPLE_SELECTIONS: dict[Source, Selection] = {
    "three houses": Selection("price", ("size", "bedrooms", "age"), held_out=0),
    "valley": Selection("price", ("size in 100s, centred", "bedrooms, centred"), held_out=0),
    "king county": Selection(
        "price",
        ("sqft_living", "grade", "bedrooms", "bathrooms", "waterfront", "view", "yr_built", "lat"),
    ),
}


@dataclass(eq=False)
class Upload:
    """A user's file. It lives in their session's memory and nowhere else."""

    name: str
    data: bytes
    fingerprint: str = field(init=False)
    _read: tuple[ReadOptions, Table] | None = None

    def __post_init__(self) -> None:
        self.fingerprint = hashlib.sha256(self.data).hexdigest()[:12]

    def table(self, options: ReadOptions) -> Table:
        if self._read is None or self._read[0] != options:
            self._read = options, read_table(self.data, self.name, options)
        return self._read[1]

    def cells(self, options: ReadOptions) -> pd.DataFrame:
        """The table's rows and columns, as they were typed."""
        return read_cells(self.data, self.name, options)


def source_name(settings: Settings) -> str:
    return SOURCE_NAMES.get(settings.data.source) or settings.data.file_name or "Your file"


def starting_over(settings: Settings, selection: Selection) -> Settings:
    """Forget whatever named the old table's columns. α and the rest of the descent stay."""
    fresh = replace(settings, selection=selection, terms=TermChoice())
    return fresh.changed(across="", up="", fit_x="", fit_y="")


def fitted_to(settings: Settings, table: Table) -> tuple[Settings, list[str]]:
    """Drop the choices that this table cannot meet, and say which they were."""
    selection, kinds = settings.selection, table.kinds
    if kinds.get(selection.target) not in PREDICTABLE:
        complaint = (
            f"There is no number column {selection.target}, so the columns were chosen anew."
        )
        return starting_over(settings, guess_selection(table)), [complaint]
    features = tuple(
        name
        for name in dict.fromkeys(selection.features)
        if name in kinds.keys() - {selection.target}
    )
    filters = {item[0]: item for item in selection.filters if _can_filter(table, *item)}
    terms = asdict(settings.terms)
    degrees = dict(terms.pop("degrees"))
    shapeable = [name for name in features if kinds[name] in RANGED]
    lost = [name for name in selection.features if name not in features]
    lost += [name for name, _, _ in selection.filters if name not in filters]
    lost += [
        name for names in (degrees, *terms.values()) for name in names if name not in shapeable
    ]
    fitted = settings.changed(
        features=features,
        filters=tuple(filters.values()),
        degrees=tuple(item for item in degrees.items() if item[0] in shapeable),
        **{kind: tuple(n for n in dict.fromkeys(terms[kind]) if n in shapeable) for kind in terms},
    )
    if selection.features and not features:
        fitted = fitted.changed(features=guess_selection(table, selection.target).features)
    names = ", ".join(list(dict.fromkeys(lost))[:10])
    return fitted, [f"Left out, as this table cannot use them that way: {names}."] if lost else []


def _can_filter(table: Table, name: str, low: float | None, high: float | None) -> bool:
    if table.kinds.get(name) == "date":
        return all(FILTER_DAYS[0] <= (day or 0) <= FILTER_DAYS[1] for day in (low, high))
    return table.kinds.get(name) == "number"
