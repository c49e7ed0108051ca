"""The wording of the notes on how a file was read."""

import pandas as pd

from tabular import read_table
from tabular.reading import wording
from tabular.reading.encoding import as_utf8, encoding_notes
from tests.tabular.slashed import ROWS, read


def notes(**columns):
    text = pd.DataFrame(columns).to_csv(index=False, sep="\t")
    return read_table(text.encode(), "a.csv", scoring=True).notes


def test_notes_on_what_was_assumed():
    assert notes(
        a=["1,500", "2"],
        b=["2,500", "3"],
        c=["1.500", "3"],
        d=["01/02/20", ""],
        e=["2 ha", "3 ha"],
        f=["5%", ""],
        g=["", "NA"],
    ) == [
        'In "a" and "b", a cell such as "1,500" can be read two ways. It was read with the comma '
        "as grouping thousands. If that is wrong, change the decimal mark.",
        'In "c", a cell such as "1.500" can be read two ways. It was read with the point as the '
        "decimal mark. If that is wrong, change the decimal mark.",
        'In "d", a cell such as "01/02/20" can be read two ways. It was read month first. '
        "If that is wrong, change the date order.",
        'Numbers were read without their unit in "e" (ha).',
        'In "f", percentages are fractions: 5% is 0.05.',
        'In "d", two-digit years come last and mean 1940 to 2039.',
        'There are only gaps in "g".',
    ]


def test_notes_on_stray_cells():
    def strays(*cells):
        return ["", *range(60 - len(cells)), *cells]

    found = notes(
        a=strays("p"),
        b=strays("p", "q", " q", "r"),
        c=strays(*"pqrs"),
        **dict.fromkeys("defgh", strays("p", "p")),
    )
    assert found[:3] + found[6:] == [
        'In "a", 1 cell could not be read as a number and became a gap: "p".',
        'In "b", 4 cells could not be read as a number and became gaps: "q", "p" and "r".',
        'In "c", 4 cells could not be read as a number and became gaps, such as "p", "q" and "r".',
        '4 more unreadable cells became gaps in "g" and "h".',
    ]


def test_short_lists_and_quotes():
    assert [wording.listed("abcdef"[:n]) for n in (1, 2, 4, 6)] == [
        "a",
        "a and b",
        "a, b, c and d",
        "a, b, c, d and 2 more",
    ]
    assert [wording.quoted(text) for text in ("a\n b", "x" * 40, "x" * 41)] == [
        '"a b"',
        f'"{"x" * 40}"',
        f'"{"x" * 39}…"',
    ]
    assert [wording.counted(n, "row") for n in (0, 1, 1200)] == ["0 rows", "1 row", "1,200 rows"]
    assert [wording.rows_named(rows) for rows in ([0], [2, 7])] == ["row 1", "rows 3 and 8"]


def test_a_first_gap_does_not_make_a_column_of_gaps():
    assert notes(a=["", "1"], b=[1, 2]) == []


def test_a_code_pages_note_quotes_a_whole_word():
    assert 'gives "Größe"' in encoding_notes("€;Größe,né".encode(), "cp1252")[0]
    assert 'gives "€"' in encoding_notes("€;£".encode(), "cp1252")[0]
    assert encoding_notes(b"a,b", "cp1252") == ["The file was read in the encoding cp1252."]
    assert as_utf8("\ufeffa".encode(), "utf-8") == b"a"


def test_every_note_on_the_layout_names_its_rows():
    text = (
        "Sales,,,/Spring,,,/size,,price,pool/m2,,,/10,1,5,/20,2/size,,price,pool/30,1,7,/1,2,3,4,5/"
        "45,2,9,/Total,,21,//year,rate,x,/2020,4,1,"
    )
    assert read(text).notes == [
        'Skipped rows 1 and 2 above the table, from "Sales".',
        "Skipped row 4 under the names: units or labels, not data.",
        "Left out row 7: a repeat of the column names.",
        "Left out row 11: totals or notes, not data.",
        "Left out row 9: a number of cells that does not fit the columns.",
        "Left out a second table, which starts at row 13.",
        "Cells missing from the end of row 6 were taken as gaps.",
        'Left out for having no values: "pool".',
        'Columns with a blank or repeated name are called "column 2".',
    ]
    scoring = read(text, scoring=True)
    assert len(scoring.frame) == 8 and sum("Left out" in note for note in scoring.notes) == 1
    assert sum("end of row 6 were" in note for note in scoring.notes) == 1
    assert read("/2020,2021/50,70/60,80").notes[0].startswith("The numbers in row 2 were taken")
    assert read(f"Sales/{ROWS}").notes == [
        'Skipped row 1 above the table, from "Sales".',
        "No row of names was found, so the columns are x1, x2… and the last is y.",
    ]
