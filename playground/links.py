"""Settings as a URL's query. A link lists only what differs from the defaults."""

import base64
import binascii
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
    if settings.data.source == "upload" and settings["edits"]:  # they would tell of its rows
        settings = settings.changed(edits=(), edits_elsewhere=len(settings["edits"]))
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
    packed = zlib.compress(_json(to_query(settings)).encode(), 9)
    return f"v={VERSION}&z={base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def _unpacked(text: str) -> Query:
    try:
        packed = base64.urlsafe_b64decode(text + "==")
        query = json.loads(zlib.decompressobj().decompress(packed, LARGEST_UNPACKED))
        return {key: str(value) for key, value in query.items()}
    except (binascii.Error, zlib.error, ValueError, AttributeError, RecursionError):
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
