"""A project as a file: a zip of project.json and the user's own files, byte for byte.

project.json alone, which has no rows, is what a browser tab keeps for after a reload.
"""

import io
import re
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Annotated

from pydantic import Field, ValidationError

from core import InputError
from core.limits import MAX_COLUMNS, MAX_FILE_BYTES
from tabular.model.explanation import House
from tabular.reading.wording import listed
from tabular.stored import Format, Stored

from .lessons.stored import StoredLesson, lesson_from, stored_lesson
from .links import Query, stored_settings, to_query, unknown_keys
from .project import MAX_HELD_BYTES, MOST_PINS, MOST_SET_ASIDE, MOST_TABLES, Pin, Pricing, Project
from .settings import Settings
from .sources import File

INDEX = "project.json"
MAX_INDEX_BYTES = 32 * 2**20
Name = Annotated[str, Field(max_length=300)]


class StoredFile(Stored):
    fingerprint: Annotated[str, Field(pattern="^[0-9a-f]{12}$")]
    name: Name


class StoredPin(Stored):
    name: Name
    settings: Query


class StoredDay(Stored):
    date: Annotated[datetime, Field(strict=False)]


class StoredProject(Stored):
    """Settings are stored as a link's query, so they have the links' versions and migrations."""

    page: Name
    settings: Query
    files: Annotated[list[StoredFile], Field(max_length=4 * MOST_TABLES)]
    tables: Annotated[list[Query], Field(max_length=MOST_TABLES)]
    set_aside: Annotated[list[Query], Field(max_length=MOST_SET_ASIDE)]
    pins: Annotated[list[StoredPin], Field(max_length=2 * MOST_PINS)]
    before_lesson: Query
    houses: dict[str, Annotated[dict[str, float | str | StoredDay], Field(max_length=MAX_COLUMNS)]]
    model_file: Name
    houses_file: Name
    houses_reading: Query
    draft: StoredLesson = StoredLesson(title="", steps=[])
    given: StoredLesson = StoredLesson(title="", steps=[])
    finished: Annotated[tuple[int, ...], Field(max_length=100)] = ()


PROJECT_FORMAT = Format("project", StoredProject, [], "Save the project again.")


@dataclass(frozen=True)
class Opened:
    project: Project
    page: str
    names: dict[str, str]  # of the files that it was saved with, by fingerprint
    notices: list[str]


def write_index(project: Project, page: str) -> bytes:
    pricing = project.pricing
    stored = StoredProject(
        page=page,
        settings=to_query(project.settings),
        files=[StoredFile(fingerprint=f.fingerprint, name=f.name[:300]) for f in project.files],
        tables=[*map(to_query, project.tables)],
        set_aside=[*map(to_query, project.set_aside)],
        pins=[StoredPin(name=pin.name, settings=to_query(pin.settings)) for pin in project.pins],
        before_lesson=to_query(project.before_lesson),
        houses={
            key: {n: StoredDay(date=v) if isinstance(v, datetime) else v for n, v in house.items()}
            for key, house in pricing.houses.items()
        },
        model_file=pricing.model_file,
        houses_file=pricing.houses_file,
        houses_reading=to_query(Settings().changed(**vars(pricing.houses_reading))),
        draft=stored_lesson(project.draft),
        given=stored_lesson(project.given),
        finished=tuple(sorted(project.finished)),
    )
    return PROJECT_FORMAT.write(stored)


def read_index(data: bytes) -> Opened:
    """The project, without its files."""
    stored = PROJECT_FORMAT.read(data)
    houses: dict[str, House] = {
        key: {
            n: v.date.replace(tzinfo=None) if isinstance(v, StoredDay) else v
            for n, v in house.items()
        }
        for key, house in stored.houses.items()
    }
    reading = stored_settings(stored.houses_reading).data.reading
    project = Project(
        stored_settings(stored.settings),
        (),
        tuple(map(stored_settings, stored.tables)),
        tuple(map(stored_settings, stored.set_aside)),
        tuple(
            {pin.name: Pin(pin.name, stored_settings(pin.settings)) for pin in stored.pins}.values()
        ),
        stored_settings(stored.before_lesson).in_lesson(0),
        Pricing(houses, stored.model_file, stored.houses_file, reading),
        lesson_from(stored.draft),
        lesson_from(stored.given),
        frozenset(stored.finished),
    )
    names = {file.fingerprint: file.name for file in stored.files}
    return Opened(project, stored.page, names, _on_unknown_settings(stored))


def _on_unknown_settings(stored: StoredProject) -> list[str]:
    """A link gathers other people's keys. In a project, each is a setting of a later release."""
    queries = [stored.settings, stored.before_lesson, stored.houses_reading, *stored.tables]
    queries += [*stored.set_aside, *(pin.settings for pin in stored.pins)]
    if not (keys := sorted({ascii(key[:40]) for query in queries for key in unknown_keys(query)})):
        return []
    return [
        f"This project was opened without {listed(keys, 10)}, which this app has no setting "
        "for, so its numbers may differ. Update Regression Playground."
    ]


def read_pins(texts: list[str]) -> list[Pin]:
    """Some of an index's pins, each as its own JSON. One that cannot be used is left out."""
    pins = []
    for text in texts:
        with suppress(InputError, ValidationError):
            stored = StoredPin.model_validate_json(text)
            pins.append(Pin(stored.name, stored_settings(stored.settings)))
    return pins


def write_project(project: Project, page: str) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(INDEX, write_index(project, page))
        for file in project.files:
            archive.writestr(f"files/{file.fingerprint}", file.data)
    return out.getvalue()


def is_project(data: bytes) -> bool:
    """A zip that names the index first, which is left even if it was cut short, or in its list."""
    name = re.escape(INDEX.encode())
    entry = rb"%c\0" % len(INDEX)  # the name's length: "my project.json" is someone's own file
    return data.startswith(b"PK\x03\x04") and bool(
        re.match(rb".{26}%b..%b" % (entry, name), data, re.S)
        or re.search(rb"PK\x01\x02.{24}%b.{16}%b" % (entry, name), data[-8192:], re.S)
    )


def read_project(data: bytes) -> Opened:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            opened = read_index(_entry(archive, INDEX, MAX_INDEX_BYTES))
            entries = {f"files/{key}": name for key, name in opened.names.items()}
            if sum(archive.getinfo(entry).file_size for entry in entries) > MAX_HELD_BYTES:
                raise InputError(f"A project holds at most {MAX_HELD_BYTES >> 20} MB of files.")
            files = [
                File.of(name, _entry(archive, e, MAX_FILE_BYTES)) for e, name in entries.items()
            ]
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        LookupError,
        EOFError,
        RuntimeError,
        ValueError,
        OSError,
    ):
        raise InputError(
            f"This project file is cut short or damaged. {PROJECT_FORMAT.remedy}"
        ) from None
    with PROJECT_FORMAT.checking():
        if [file.fingerprint for file in files] != list(opened.names):
            raise InputError("A file in it has been changed.")
    return replace(opened, project=replace(opened.project, files=tuple(files)))


def _entry(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    entry = archive.getinfo(name)
    if entry.file_size > limit or entry.compress_type > zipfile.ZIP_DEFLATED:
        raise InputError(f"A part of this project unpacks past its limit of {limit >> 20} MB.")
    with archive.open(entry) as part:
        return part.read(entry.file_size + 1)  # never more than it declares
