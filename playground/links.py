"""Settings as a URL's query. A link lists only what differs from the defaults.

So the defaults are part of the format: changing one needs a new VERSION and a migration.
"""

import json
from collections.abc import Mapping
from dataclasses import asdict

from core.errors import InputError

from .settings import TYPE_OF, Settings, checked

VERSION = "2"
DEFAULTS = Settings()


def to_query(settings: Settings) -> dict[str, str]:
    query = {
        name: value
        if isinstance(value, str)
        else json.dumps(value, default=asdict, separators=(",", ":"), ensure_ascii=False)
        for name, value in settings.items()
        if value != DEFAULTS[name]
    }
    return {"v": VERSION, **query}


def from_query(query: Mapping[str, str]) -> tuple[Settings, list[str]]:
    """The settings, and a sentence for each value that had to be left at its default."""
    if query.get("v", "1") == "1":
        query = {**query, "v": "2"} | ({"filter_gaps": "true"} if "filters" in query else {})
    if (version := query["v"]) != VERSION:
        return DEFAULTS, [
            f"This link is version {version[:20]!a}, and this app reads version {VERSION}, "
            "so the defaults are shown. Update Regression Playground."
        ]
    values, complaints = {}, []
    for name, text in query.items():
        try:
            if name != "v":
                values[name] = checked(name, _parsed(name, text))
        except InputError as error:
            complaints.append(f"Ignored in the link: {error}")
    return DEFAULTS.changed(**values), complaints[:10]


def _parsed(name: str, text: str) -> object:
    if name not in TYPE_OF or isinstance(DEFAULTS[name], str):
        return text
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
