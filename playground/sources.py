"""Where a table comes from."""

import hashlib
from dataclasses import dataclass, field

from tabular.prepare import Selection

from .choices import starting_over
from .settings import Settings, Source

SAMPLE_NAMES: dict[Source, str] = {
    "generated": "Generated houses",
    "king county": "King County sales",
    "three houses": "Three houses",
    "valley": "Textbook valley",
    "few houses": "Two dozen houses",
}
SAMPLE_SELECTIONS: dict[Source, Selection] = {
    "generated": Settings().selection,
    "three houses": Selection("price", ("size", "bedrooms", "age"), held_out=0),
    "valley": Selection("price", ("size in 100s, centred", "bedrooms, centred"), held_out=0),
    "few houses": Selection("price", ("size",), held_out=50),
    "king county": Selection(
        "price",
        ("sqft_living", "grade", "bedrooms", "bathrooms", "waterfront", "view", "yr_built", "lat"),
    ),
}


@dataclass(frozen=True)
class File:
    """A user's file. Its bytes stay in memory, in their own session and their own browser tab."""

    name: str
    data: bytes = field(compare=False, repr=False)
    fingerprint: str

    @classmethod
    def of(cls, name: str, data: bytes) -> "File":
        return cls(name, data, hashlib.sha256(data).hexdigest()[:12])


def sample_settings(source: Source) -> Settings:
    return starting_over(Settings().changed(source=source), SAMPLE_SELECTIONS[source])


def source_name(settings: Settings) -> str:
    return SAMPLE_NAMES.get(settings.data.source) or settings.data.file_name or "Your file"
