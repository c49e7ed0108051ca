"""A random table, written in a random form, reads back equal."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from tabular.reading import read_table

NAMES = ["Größe", "price ($)", "lot area", "beds", "año", "tax, yearly", "Zone", "X1 date"]
TOWNS = ["Ayr", "St. Ives", "Köln", "Ely, Cambs", "Land's End"]


def pick(random, choices):
    return choices[random.integers(len(choices))]


def number_column(random, rows, decimal):
    """Values, and their spellings. Three decimals are left out: 1.282 has two readings."""
    places = pick(random, [0, 1, 2, 4])
    grouping = pick(random, ["", "", " ", "\u00a0", "'", "," if decimal == "." else "."])
    frame = pick(random, ["{}", "{}", "{}", "${}", "{} €", "{} m²", "{}%", " {} "])
    minus = pick(random, ["-{}", "−{}", "({})"])
    gap = pick(random, ["", "NA", "n/a", "-"])
    drawn = random.uniform(pick(random, [0, -1]), 1, rows) * 10.0 ** random.integers(1, 8)
    if not places:
        drawn[0] = 2_345_678  # its two grouping marks settle the column
    values, cells = [], []
    for row, value in enumerate(drawn):
        digits = f"{abs(value):,.{places}f}".translate({ord(","): grouping, ord("."): decimal})
        missing = row > 1 and random.random() < 0.05
        power = "e-2" if "%" in frame else ""
        values.append(np.nan if missing else float(f"{value:.{places}f}{power}"))
        spelled = frame.format(digits)
        cells.append(gap if missing else minus.format(spelled.strip()) if value < 0 else spelled)
    return values, cells


def other_column(random, rows):
    kind = pick(random, ["category", "yes/no", "date"])
    if kind == "category":
        towns = [pick(random, TOWNS) for _ in range(rows)]
        return towns, towns
    if kind == "yes/no":
        flags = random.integers(2, size=rows)
        answers = pick(random, [("no", "yes"), ("N", "Y"), ("FALSE", "TRUE")])
        return flags.astype(float), [answers[flag] for flag in flags]
    days = [0, *random.integers(3_000, size=rows - 1)]
    dates = pd.Timestamp("2014-10-25") + pd.to_timedelta(days, unit="D")
    layout = pick(random, ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y"])
    return dates, list(dates.strftime(layout))


def write(random, names, columns):
    rows = [list(row) for row in zip(*columns, strict=True)]
    if random.random() < 0.3:
        rows.insert(random.integers(len(rows)), [])
    above = pick(random, [[], [], [["House sales"], []], [["Exported:", "2024-05-01"], []]])
    below = pick(random, [[], [], [[], ["Source: the land registry"]], [[""] * len(names)]])
    file = io.StringIO()
    csv.writer(
        file,
        delimiter=pick(random, ",;\t|"),
        lineterminator=pick(random, ["\n", "\r\n", "\r"]),
        quoting=pick(random, [csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows([*above, names, *rows, *below])
    encodings = ["utf-8", "utf-8-sig", "utf-16"] + ["cp1252"] * ("−" not in file.getvalue())
    return file.getvalue().encode(pick(random, encodings))


@pytest.mark.parametrize("seed", range(100))
def test_a_random_table_reads_back_equal(seed):
    random = np.random.default_rng(seed)
    rows, decimal = random.integers(3, 40), pick(random, ".,")
    names = random.permutation(NAMES)[: random.integers(2, 8)].tolist()
    numeric = random.permutation([True, *(random.random(len(names) - 1) < 0.7)])
    columns = [
        number_column(random, rows, decimal) if is_number else other_column(random, rows)
        for is_number in numeric
    ]
    frame = read_table(write(random, names, [cells for _, cells in columns]), "a.csv").frame
    assert list(frame) == names
    for name, (values, _) in zip(names, columns, strict=True):
        np.testing.assert_equal(frame[name].tolist(), list(values))
