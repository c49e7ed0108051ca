"""One setting: its key in links and project files, its type and its range."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, get_args, get_origin

from pydantic import TypeAdapter

from core import InputError
from core.lazy import lazy
from core.limits import MAX_COLUMNS
from tabular.stored import STRICT

from . import words


def setting(
    key: str,
    default: Any,
    between: tuple[float, float] | None = None,
    among: Callable[[], Sequence[str]] | None = None,
    called: str = "",
) -> Any:
    """A field of the settings. Once released, its key and default never change."""
    rules = {"key": key, "default": default, "between": between, "among": among, "called": called}
    return field(default=default, metadata=rules)


@dataclass(frozen=True, eq=False)
class Setting:
    name: str
    part: str
    kind: Any
    key: str
    default: Any
    between: tuple[float, float] | None
    among: Callable[[], Sequence[str]] | None
    called: str  # on screen, if not by its name

    @property
    def choices(self) -> Sequence[str]:
        if get_origin(self.kind) is Literal:
            return get_args(self.kind)
        return self.among() if self.among else ()

    @property
    def is_whole(self) -> bool:
        return int in (self.kind, *get_args(self.kind))

    def checked(self, raw: Any) -> Any:
        """A JSON value from a link, a file, the player or a box."""
        if self.is_whole and isinstance(raw, float) and raw.is_integer():
            raw = int(raw)  # 1e6
        try:
            value = self._adapter.validate_json(json.dumps(raw))
        except (ValueError, RecursionError):
            raise self._refusal(raw) from None
        if isinstance(value, tuple) and len(value) > MAX_COLUMNS:
            raise InputError(f"{self.name} lists more than {MAX_COLUMNS:,} values.")
        if self.among and value not in self.among():
            raise self._refusal(value)
        for number in _numbers_in(value):
            if self.between and not self.between[0] <= number <= self.between[1]:
                raise self._refusal(number)
        return value

    @lazy
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.kind, config=STRICT)

    def _refusal(self, value: Any) -> InputError:
        expected = f"Use one of: {', '.join(self.choices)}." if self.choices else ""
        if self.between:
            low, high = self.between
            whole = "whole " * isinstance(low, int)
            top = f"{high:,.0f}" if 1 < high < 1e15 else words.exact(high)
            expected = f"Use a {whole}number from {low:,g} to {top}."
        name = self.called or self.name
        return InputError(f"{name} cannot be {ascii(value)[:60]}. {expected}".strip())


def _numbers_in(value: Any) -> Iterator[float]:
    if isinstance(value, tuple):
        for item in value:
            yield from _numbers_in(item)
    elif isinstance(value, int | float):
        yield value
