"""Check JSON against a type annotation. Links and model files both come from outside."""

import dataclasses
import math
import types
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from core.errors import InputError


def conform(value: Any, expected: Any, name: str) -> Any:
    """`value` as the type `expected`: lists become tuples, and objects become dataclasses."""
    origin, parts = get_origin(expected), get_args(expected)
    if origin in (Union, types.UnionType):
        for part in parts:
            try:
                return conform(value, part, name)
            except InputError:
                continue
    elif origin is Literal:
        if any(value == part and type(value) is type(part) for part in parts):
            return value
    elif origin is tuple and isinstance(value, list):
        each = [parts[0]] * len(value) if parts[-1] is ... else parts
        if len(each) == len(value):
            return tuple(conform(item, part, name) for item, part in zip(value, each, strict=True))
    elif dataclasses.is_dataclass(expected) and isinstance(value, dict):
        hints = get_type_hints(expected)
        if set(value) == set(hints):
            fields = {key: conform(value[key], hints[key], key) for key in hints}
            return expected(**fields)  # type: ignore[operator]
    elif expected is int and type(value) is float and value % 1 == 0:
        return int(value)  # 1e6
    elif expected is float:
        if type(value) in (int, float) and abs(value) < 1e308 and not math.isnan(value):
            return float(value)
    elif type(value) is expected and (expected is not str or _is_text(value)):
        return value
    raise InputError(f"{name} cannot be {ascii(value)[:60]}.")


def _is_text(value: str) -> bool:
    """JSON can spell half of a surrogate pair, which no page or file can hold."""
    return value.encode(errors="replace").decode() == value
