"""What calamine does not tell about the sheets of an xlsx or ods file, or tells only too late."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from zipfile import ZipFile

BLOCK_BYTES = 256 * 1024
# No pattern runs past the next "<", so none can go over the same text again and again.
PREFIX = rb"<(?:\w++:)?+"
XLSX_CELL = PREFIX + rb"""c\s(?:[^<>\s]*+\s)*?r=["']([A-Za-z]{1,3})(\d{1,9})["']"""
FILLED_XLSX_CELL = re.compile(rb"(?>%b)[^<>]*+(?<!/)>(?!</)" % XLSX_CELL)
XLSX_FORMULA = re.compile(
    rb"(?>%b)([^<>]*+)>\s*+%bf\b[^<>]*+>(?:[^<>]*+</(?:\w++:)?+f>)?+\s*+(?:%bv>([^<]*+))?"
    % (XLSX_CELL, PREFIX, PREFIX)
)
ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*+)>")


@dataclass
class Survey:
    """Rows and columns are counted from 0."""

    rows: int = 0  # up to the last that holds something
    columns: int = 0
    filled: int = 0
    merged: list[tuple[int, int, int]] = field(default_factory=list)  # column, first and last row
    # By column, the rows of formulas that have no value.
    unsaved: defaultdict[int, list[int]] = field(default_factory=lambda: defaultdict(list))


def survey_sheets(archive: ZipFile, only: str | None) -> dict[str, Survey]:
    """Every sheet, by name. Those that calamine will not have to load are not looked into."""
    if "content.xml" in archive.namelist():
        return _survey_ods(archive)
    parts = {part.lower(): part for part in archive.namelist()}
    book = archive.read(parts["xl/workbook.xml"])
    links = archive.read(parts["xl/_rels/workbook.xml.rels"])
    targets = {_value(tag, "Id"): _value(tag, "Target") for tag in _tags(links, b"Relationship")}
    stale = any(_value(tag, "fullCalcOnLoad") in ("1", "true") for tag in _tags(book, b"calcPr"))
    surveys = {}
    for tag in _tags(book, b"sheet"):
        name = _value(tag, "name")
        part = "xl/" + targets.get(_value(tag, "id"), "").lower().lstrip("/").removeprefix("xl/")
        wanted = part in parts and only in (None, name)
        # Popped, so that a part is gone over once however many sheets claim it.
        surveys[name] = (
            _survey_xlsx(_blocks(archive, parts.pop(part)), stale) if wanted else Survey()
        )
    return surveys


def _survey_xlsx(blocks: Iterator[bytes], stale: bool) -> Survey:
    """`stale` says that the workbook asks to be recalculated when it is opened."""
    survey, zeros, calculated = Survey(), defaultdict(list), set()
    for xml in blocks:
        if cells := FILLED_XLSX_CELL.findall(xml):
            letters, rows = {letter for letter, _ in cells}, {row for _, row in cells}
            survey.rows = max(survey.rows, *map(int, rows))
            survey.columns = max(survey.columns, 1 + max(map(_column_index, letters)))
            survey.filled += len(cells)
        formulas = XLSX_FORMULA.findall(xml) if re.search(rb"f[ >/]", xml) else []
        for letter, row, attributes, value in formulas:
            column = _column_index(letter)
            if not value and _value(attributes, "t") != "str":  # text may really be empty
                survey.unsaved[column].append(int(row) - 1)
            elif value == b"0" and stale:
                zeros[column].append(int(row) - 1)
            else:
                calculated.add(column)
    # Some programs write 0 for every formula, and leave the arithmetic to Excel.
    for column in zeros.keys() - calculated:
        survey.unsaved[column] += zeros[column]
    return survey


def _survey_ods(archive: ZipFile) -> dict[str, Survey]:
    surveys: dict[str, Survey] = {}
    survey, row, next_row, column = Survey(), 0, 0, 0
    tags = (tag for xml in _blocks(archive, "content.xml") for tag in ODS_TAG.findall(xml))
    for kind, attributes in tags:
        repeats = _count(attributes, "number-(?:rows|columns)-repeated")
        if kind == b"table":
            survey, next_row = surveys.setdefault(_value(attributes, "name"), Survey()), 0
        elif kind == b"table-row":
            row, next_row, column = next_row, next_row + repeats, 0
        else:
            if b"value-type" in attributes:
                survey.rows, survey.columns = next_row, max(survey.columns, column + repeats)
                survey.filled += 1
                if (span := _count(attributes, "number-rows-spanned")) > 1:
                    survey.merged.append((column, row, row + span - 1))
            elif b"table:formula" in attributes:
                survey.unsaved[column].append(row)
            column += repeats
    return surveys


def _blocks(archive: ZipFile, part: str) -> Iterator[bytes]:
    """The part's XML, cut between rows. One long search would hold up every other thread."""
    rest = b""
    with archive.open(part) as xml:
        while block := xml.read(BLOCK_BYTES):
            whole_rows, end, last = block.rpartition(b"row>")
            yield rest + whole_rows + end
            rest = last
    yield rest


def _tags(xml: bytes, name: bytes) -> Iterator[bytes]:
    return (tag[0] for tag in re.finditer(PREFIX + name + rb"\s[^<]*+", xml))


def _value(tag: bytes, attribute: str) -> str:
    found = re.search(rb"""[\s:]%b=(?:"([^"]*+)"|'([^']*+)')""" % attribute.encode(), tag)
    return html.unescape((found[1] or found[2] or b"").decode()) if found else ""


def _count(tag: bytes, attribute: str) -> int:
    return int(_value(tag, attribute) or 1) if b"number-" in tag else 1


def _column_index(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number - 1
