"""Settings as a URL's query. A link lists only what differs from the defaults."""

import base64
import difflib
import json
import zlib
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from core import InputError

from .choices import numbered
from .old_links import from_version_1
from .settings import SETTINGS, Settings

VERSION = "2"
# Proxies often stop at 8 KB for a request's whole head, where the address can come twice.
LONGEST_PLAIN, LONGEST_PACKED, LARGEST_UNPACKED = 1500, 3000, 2**20
BY_KEY = {each.key: each for each in SETTINGS.values()}

Query = dict[str, str]


def to_query(settings: Settings) -> Query:
    """Text is written as it is, and anything else as JSON."""
    query = {"v": VERSION}
    for name, value in settings.items():
        if value != (each := SETTINGS[name]).default:
            query[each.key] = value if isinstance(each.default, str) else _json(value)
    return query


def address(settings: Settings, columns: Sequence[str] = ()) -> str:
    """The query as text, packed if it is long. `columns` are the table's, if it has been read."""
    settings = without_rows(settings)
    if len(text := urlencode(to_query(settings))) > LONGEST_PLAIN:
        text = _packed(settings)
    if len(text) > LONGEST_PACKED and columns:
        text = _packed(numbered(settings, columns))
    return text


def from_query(query: Mapping[str, str]) -> tuple[Settings, list[str]]:
    """The settings, and a sentence for each value that had to be left at its default."""
    try:
        current = _up_to_date(query)
    except InputError as error:
        return Settings(), [str(error)]
    values, complaints = {}, []
    for key, text in current.items():
        try:
            if each := BY_KEY.get(key):
                values[each.name] = each.checked(
                    text if isinstance(each.default, str) else _read(text)
                )
            elif close := difflib.get_close_matches(key[:40], BY_KEY, 1, 0.8):
                raise InputError(f"There is no setting {key[:40]!a}. Did you mean {close[0]}?")
        except InputError as error:  # any other key is someone's tracking, such as utm_source
            complaints.append(f"Ignored in the link: {error}")
    return Settings().changed(**values), complaints[:10]


def stored_settings(query: Query) -> Settings:
    """From a file, where a bad value is damage and an unknown key is no misspelling."""
    unknown = set(unknown_keys(query))
    settings, complaints = from_query({k: v for k, v in query.items() if k not in unknown})
    if complaints:
        cause = complaints[0].removeprefix("Ignored in the link: ")
        raise InputError(f"This project has a setting that this app cannot use. {cause}")
    return settings


def without_rows(settings: Settings) -> Settings:
    """Edits to an upload would tell of its rows, so a link has only their number."""
    if settings.data.source == "upload" and settings["edits"]:
        return settings.changed(edits=(), edits_elsewhere=len(settings["edits"]))
    return settings


def pack(data: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def unpack(text: str) -> bytes:
    """Nothing, if it is damaged."""
    try:
        packed = base64.urlsafe_b64decode(text + "==")
        return zlib.decompressobj().decompress(packed, LARGEST_UNPACKED)
    except (zlib.error, ValueError):
        return b""


def unknown_keys(query: Mapping[str, str]) -> list[str]:
    return [key for key in _up_to_date(query) if key not in (*BY_KEY, "v", "z")]


def _up_to_date(query: Mapping[str, str]) -> Query:
    version = query.get("v", "1")
    if version == "1":
        return from_version_1(query)
    if version != VERSION:
        raise InputError(
            f"This link is version {version[:20]!a}, and this app reads up to version {VERSION}, "
            "so the defaults are shown. Update Regression Playground."
        )
    return (_unpacked(query["z"]) if "z" in query else {}) | dict(query)


def _packed(settings: Settings) -> str:
    return f"v={VERSION}&z={pack(_json(to_query(settings)).encode())}"


def _unpacked(text: str) -> Query:
    try:
        query = json.loads(unpack(text))
        return {key: str(value) for key, value in query.items()}
    except (ValueError, AttributeError, RecursionError):
        raise InputError(
            "This link is cut short or damaged, so the defaults are shown. Copy it again."
        ) from None


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _read(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
