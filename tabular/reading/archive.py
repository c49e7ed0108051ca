"""A zip or a .gz gives up one file. A zip's tables are chosen among as a workbook's sheets are."""

import gzip
import io
import re
import zlib
from dataclasses import dataclass
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from ..engine import MAX_FILE_BYTES, InputError
from ..table import ReadError
from .other_kinds import COPY, UNPACK, check_parts, refusal
from .wording import named, quoted

ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")  # the second has no files
GZIP_SIGNATURE = b"\x1f\x8b"
MOST_LAYERS = 3
MOST_FILES = 10_000
SURE_ENDINGS = r"csv|tsv|tab|data|parquet|pq|dta|jsonl|ndjson|xls[xmb]?|ods"
SURE_TABLE = re.compile(rf"\.({SURE_ENDINGS})(\.gz|\.zip)?$", re.I)
POSSIBLE_TABLE = re.compile(rf"\.({SURE_ENDINGS}|txt|dat|(geo)?json|gz|zip)$", re.I)
DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
DAMAGED = "The file is cut short or damaged, so it cannot be unpacked. Save or download it again."


@dataclass(frozen=True, eq=False)
class Content:
    """A file with its packing taken off."""

    data: bytes
    path: str = ""  # in the zip, if it was in one
    paths: tuple[str, ...] = ()  # of all the zip's tables

    def inner(self, choice: str | None) -> str | None:
        """What is left to choose inside this file: "2024" of "sales.xlsx/2024"."""
        if not self.path or choice is None:
            return choice
        return f"/{choice}".partition(f"/{PurePosixPath(self.path).name}/")[2] or None

    def outer(
        self, choices: tuple[str, ...], choice: str | None
    ) -> tuple[tuple[str, ...], str | None]:
        """This file's own sheets or tables, and the chosen one, as choices in the whole zip."""
        if not self.path:
            return choices, choice
        if len(choices) < 2:
            return self.paths, self.path
        place = self.paths.index(self.path)
        own = (f"{self.path}/{each}" for each in choices)
        paths = (*self.paths[:place], *own, *self.paths[place + 1 :])
        return paths, choice and f"{self.path}/{choice}"

    def refusal(self, error: InputError) -> InputError:
        """The error, with the zip's other tables on offer."""
        if not self.path:
            return error
        own = error if isinstance(error, ReadError) else ReadError("")
        message = f"{quoted(PurePosixPath(self.path).name)} in the zip: {error}"
        return ReadError(message, *self.outer(own.sheets, own.sheet), own.encoding, own.form)


def unpack(data: bytes, choice: str | None, scoring: bool) -> Content:
    content = Content(data)
    for _ in range(MOST_LAYERS + 1):
        try:
            inner = _without_a_layer(content, choice, scoring)
        except InputError as error:
            raise content.refusal(error) from None
        if inner is None:
            return content
        content = inner
    raise InputError(f"The file is packed more than {MOST_LAYERS} times over. {UNPACK}")


def is_path(choice: str) -> bool:
    """Whether this names a file in a zip, or a sheet in such a file. No sheet's name has a /."""
    return "/" in choice or POSSIBLE_TABLE.search(choice) is not None


def _without_a_layer(content: Content, choice: str | None, scoring: bool) -> Content | None:
    try:
        if content.data.startswith(GZIP_SIGNATURE):
            with gzip.open(io.BytesIO(content.data)) as file:
                data = file.read(MAX_FILE_BYTES + 1)  # its stated size is only modulo 4 GB
            check_unpacked_size(len(data))
            return Content(data, content.path, content.paths)
        if content.data.startswith(ZIP_SIGNATURES):
            if content.data.count(b"PK\x01\x02") > MOST_FILES:  # listing them has its own cost
                raise InputError(f"The zip holds more than {MOST_FILES:,} files. {UNPACK}")
            with ZipFile(io.BytesIO(content.data)) as archive:
                if not _is_workbook(archive):
                    data, paths, path = _chosen_table(archive, content.inner(choice), scoring)
                    paths, whole_path = content.outer(paths, path)
                    return Content(data, whole_path or path, paths)
    except InputError:
        raise
    except DAMAGE as error:
        raise InputError(DAMAGED) from error
    return None


def check_unpacked_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"The file unpacks to more than the limit of {MAX_FILE_BYTES // 2**20} MB. "
            "Use a sample of its rows, or fewer columns."
        )


def _is_workbook(archive: ZipFile) -> bool:
    names = archive.namelist()
    if "mimetype" in names:
        with archive.open("mimetype") as part:
            if re.search(rb"opendocument\.(text|presentation)", part.read(100)):
                raise refusal("an OpenDocument text or presentation", COPY)
    return "content.xml" in names or any(re.match(r"xl/.*\.(xml|bin)$", name) for name in names)


def _chosen_table(
    archive: ZipFile, choice: str | None, scoring: bool
) -> tuple[bytes, tuple[str, ...], str]:
    """Its bytes, the paths of all the tables, and its own."""
    tables = _tables(archive)
    paths = tuple(sorted(tables))
    if choice is None:
        path = max(paths, key=lambda path: _merit(tables[path], scoring))
    elif fitting := [path for path in paths if f"{choice}/".startswith(f"{path}/")] or [
        path for path in paths if path.endswith(f"/{choice}")
    ]:
        path = fitting[0]
    else:
        raise ReadError(f"The zip has no {quoted(choice)}. Choose from {named(paths)}.", paths)
    try:
        return _extracted(archive, tables[path]), paths, path
    except InputError as error:
        raise ReadError(str(error), paths, path) from error


def _tables(archive: ZipFile) -> dict[str, ZipInfo]:
    """Going by their names, since a look inside each would mean unpacking them all."""
    files = {
        entry.filename: entry
        for entry in archive.infolist()
        if not re.search(r"(^|/)(__MACOSX/|\.[^./]|~\$)|/$", entry.filename)
    }
    possible = {path: entry for path, entry in files.items() if POSSIBLE_TABLE.search(path)}
    if not any(map(SURE_TABLE.search, possible)):
        check_parts(files)
    tables = {
        path: entry
        for path, entry in possible.items()
        if SURE_TABLE.search(path) or not _is_about_the_data(path)
    }
    if not tables and len(files) != 1:  # a lone file can speak for itself
        held = f"only {named(files)}" if files else "no files"
        raise InputError(f"The zip has no table: it holds {held}. Choose one with a CSV in it.")
    return tables or files


def _is_about_the_data(path: str) -> bool:
    words = "read.?me|licen[cs]e|descri|dictionary|codebook|meta.?data|datapackage|^project"
    return re.search(words, PurePosixPath(path).name, re.I) is not None


def _merit(entry: ZipInfo, scoring: bool) -> tuple[int, ...]:
    """What speaks for the table, the weightiest first. Kaggle's houses to price are in "test"."""
    path = entry.filename
    words = set(re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", path).lower()))
    to_learn = bool(words & {"train", "training"})
    to_price = bool(words & {"test", "testing", "predict", "score", "unseen"})
    return (
        not (words & {"submission", "submissions"} or _is_about_the_data(path)),
        to_price - to_learn if scoring else to_learn - to_price,
        bool(SURE_TABLE.search(path)),
        entry.file_size,
    )


def _extracted(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.flag_bits & 1:
        raise InputError(f"The zip is protected by a password. {UNPACK}")
    if entry.compress_type > ZIP_DEFLATED:  # Python cannot hold the others to a size
        raise InputError(f"The zip is packed by an unusual method. {UNPACK}")
    check_unpacked_size(entry.file_size)
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)  # never more than it declares
