"""Versioned JSON from outside: migrated, then checked against its schema. Nothing in it is run."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from .engine import InputError

STRICT = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Stored(BaseModel):
    model_config = STRICT


Schema = TypeVar("Schema", bound=Stored)


@dataclass(frozen=True)
class Format(Generic[Schema]):
    noun: str
    schema: type[Schema]
    migrations: Sequence[Callable[[dict[str, Any]], dict[str, Any]]]  # from version 1, 2...
    remedy: str

    @property
    def name(self) -> str:
        return f"regression-playground-{self.noun}"

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def write(self, stored: Schema) -> bytes:
        """A field a line: readable, without a line for each number of a matrix."""
        fields = {"format": self.name, "version": self.version, **stored.model_dump(mode="json")}
        lines = (f'  "{key}": {json.dumps(value)}' for key, value in fields.items())
        return ("{\n" + ",\n".join(lines) + "\n}\n").encode()

    def read(self, data: bytes) -> Schema:
        try:
            fields = json.loads(data)
        except (ValueError, RecursionError):
            raise InputError(f"This file is damaged, or is not JSON. {self.remedy}") from None
        if not isinstance(fields, dict) or fields.pop("format", None) != self.name:
            raise InputError(f"This is not a Regression Playground {self.noun}. {self.remedy}")
        version = fields.pop("version", None)
        if type(version) is int and version > self.version:
            raise InputError(
                f"This {self.noun} file is version {version}, and this app reads up to "
                f"{self.version}. Update Regression Playground."
            )
        with self.checking():
            if type(version) is not int or version < 1:
                raise InputError("It has no valid version.")
            try:
                for migrate in self.migrations[version - 1 :]:
                    fields = migrate(fields)
            except (LookupError, TypeError, AttributeError):
                raise InputError(f"It lacks a field of version {version}.") from None
            return self.schema.model_validate_json(json.dumps(fields))

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Whatever is found wrong inside is reported as damage to the file."""
        try:
            yield
        except (ValidationError, InputError) as error:
            cause = str(error) if isinstance(error, InputError) else _first_fault(error)
            raise InputError(f"This {self.noun} file is damaged. {cause} {self.remedy}") from None


def _first_fault(error: ValidationError) -> str:
    fault = error.errors(include_input=False)[0]
    place = ".".join(str(part) for part in fault["loc"])
    return f"At {place[:60]!a}: {fault['msg'][:120]}."
