"""What a column's cells make of it: its gaps, its sample and its kind."""

import pytest

from tabular.reading.cells import may_contain
from tabular.reading.spelling import folded, is_gap
from tests.tabular.columns import column, typed


def test_gaps_and_what_is_folded_away():
    gaps = [
        "--",
        "$ -",
        "N.A.",
        "n.d.",
        "-inf",
        "NaT",
        "nil",
        "<NA>",
        "\\N",
        "Unknown",
        "k.A.",
        "###",
        "#REF!",
        "(blank)",
        "not available",
        "missing",
        "None",
    ]
    assert all(map(is_gap, gaps)) and not any(map(is_gap, ["0", "no", "#4", "nano"]))
    assert folded(" Straße \u00a0 ２–’ ") == "strasse 2-'"


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        ([1] * 30 + ["a", "b", "c"], "number"),
        ([1] * 29 + ["a", "b", "c"], "category"),
        ([1, 1, 1, "a", "b"], "number"),
        ([1, 1, "a", "a"], "category"),
        ([1, 1, "a"], "number"),
        ([*range(13)] * 2 + [*"aabbcc"], "number"),
        ([*range(12)] * 2 + [*"aabbcc"], "category"),
        ([*range(7), *"abc"], "number"),
        ([*range(6), *"abc"], "text"),
        ([*range(6), *"aab"], "number"),
        ([*range(8), 0, 0, *"aaa"], "category"),
        ([*range(9), 0, *"aaa"], "number"),
        ([1, 2, 3] + ["ask"] * 11, "number"),
        ([1, 2, 3] + ["ask"] * 12, "category"),
        ([1, 2] + ["ask"] * 3, "category"),
        ([*"abcdefghij"], "text"),
        ([*"abcdefghi", " A", "", ""], "category"),
        ([*"abc", "", ""], "text"),
        ([*"ab"], "category"),
        ([f"z{n % 100}" for n in range(166)], "text"),
        ([f"z{n % 100}" for n in range(167)], "category"),
        ([f"z{n % 99}" for n in range(120)], "category"),
        (["T", "F", "-"], "yes/no"),
        (["T", "T"], "category"),
        (["yes"] * 4000 + ["maybe"], "category"),
        (["2020-01-01", "2020-01-02", "soon"], "date"),
        (["2020-01-01", "soon"], "category"),
        (["2020-01-01", "NA", "NA"], "date"),
        (["2020-01-01", "2020-13-45"], "category"),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_a_columns_kind(cells, kind):
    assert typed(cells).kind == kind


def test_answers_texts_and_levels():
    yes, no = (
        ["y", "ja", "oui", "sí", "sim", "wahr", "vrai", "t", "1", "1.0"],
        ["false", "nein", "nee", "non", "não", "faux", "f", "0", "0.0"],
    )
    assert list(typed(yes + no, kinds=(("v", "yes/no"),)).values) == [1] * len(yes) + [0] * len(no)
    assert list(typed([" a ", " "], kinds=(("v", "text"),)).values.fillna("gap")) == ["a", "gap"]
    cells = ["1.500", "2.5", "2,50", "e\u0301\0", "a\u00a0b"]
    levels = typed(cells, kinds=(("v", "category"),), decimal_marks=(("v", ","),)).values
    assert list(levels) == ["1500", "2.5", "2.5", "é", "a b"]


@pytest.mark.parametrize("rows", [600, 40_000])
def test_a_sample_comes_from_the_whole_column_and_has_no_empty_cell(rows):
    sample = [*map(int, column(n if n % 5 else "" for n in range(rows)).sample)]
    assert len(set(sample)) == 300 and sample == sorted(sample) and sample[-1] > 0.9 * rows


def test_a_look_at_the_bytes_keeps_within_a_slice():
    cells = column(["a", "b", "c", "d"]).cells[1:3]
    assert [may_contain(cells, letter) for letter in "abcd"] == [False, True, True, False]


def test_corrections_find_their_column_in_any_case_and_beat_its_cells():
    assert typed(["1.500"], name="Lot", decimal_marks=(("lOT", ","),)).values[0] == 1500
    assert typed(["yes", "no"], name="Lot", kinds=(("lOT", "category"),)).kind == "category"
    assert list(typed(["2,5"], kinds=(("v", "category"),)).values) == ["2.5"]
    assert typed(["1.225e3", "1", "2"], decimal_marks=(("v", ","),)).strays == {"1.225e3": 1}
