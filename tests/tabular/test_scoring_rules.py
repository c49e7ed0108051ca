"""Which reading a file to score gets, and what its columns are called."""

import io
from dataclasses import replace

import pandas as pd
import pytest
from pytest import approx

from tabular import InputError, ReadOptions, command
from tabular.model.scoring import score_file
from tests.models import trained
from tests.tabular.small_models import LINE, MIXED
from tests.tabular.workbooks import xlsx


def scored(model, data, **options):
    return score_file(model, data, "new.csv", ReadOptions(**options))


def test_added_columns_take_none_of_the_owners_names():
    joined = scored(LINE, b"x,flags,flags (new),95% low\n2,a,b,c\n").joined()
    assert list(joined)[4:] == ["predicted price", "95% low (new)", "95% high", "flags (new) (new)"]


def test_trainings_sheet_is_tried_first_unless_another_is_chosen():
    def workbook(**sheets):
        return xlsx(Sheet=[], **{name: [["x"], [x]] for name, x in sheets.items()})

    model, both = replace(LINE, origin=replace(LINE.origin, sheet="B")), workbook(A=1, B=2)
    found = scored(model, both), scored(model, both, sheet="A"), scored(model, workbook(C=3))
    assert [each.results["prediction"][0] for each in found] == approx([2, 1, 3])


def test_a_chosen_header_or_encoding_is_never_replaced_by_trainings():
    model = replace(LINE, origin=replace(LINE.origin, header_row=1, encoding="cp1251"))
    with pytest.raises(InputError, match="has no column x"):
        scored(model, b"x\n1\n2\n", header_row=2)
    assert scored(model, b"x,n\n1,\xe9\n", encoding="cp1252").cells["n"][0] == "é"
    with pytest.raises(InputError, match="empty"):
        scored(model, b"")


def test_a_file_with_no_names_is_told_what_its_columns_are():
    model = trained("1,5,2\n2,3,4\n4,9,8\n5,1,10\n")
    found = scored(model, b"1,2,\n3,7,\n")
    assert found.table.notes[0] == "No row of names was found, so the columns are x1, x2, y."
    assert list(found.results["prediction"]) == approx([2, 6])
    with pytest.raises(InputError, match=r"4 columns\. Give it the training file's 3"):
        scored(model, b"1,2,3,4\n3,7,1,1\n")
    first = trained("1,5,2\n2,3,4\n4,9,8\n5,1,10\n", target="x1", features=("x2", "y"))
    with pytest.raises(InputError, match="either y or x1 is left out"):
        scored(first, b"1,2,\n3,7,\n")
    assert list(scored(first, b",2,6\n,7,8\n").results["prediction"]) == approx([3, 4])


def test_the_commands_options_correct_the_reading(tmp_path, capsysbinary):
    MIXED.save(model := tmp_path / "m.json")
    text = "a,pool,zone,sold,n\n1,no,1,2020-01-01,x\na,pool,zone,sold,é\n2,no,1,01/05/2020,x\n"
    (houses := tmp_path / "h.csv").write_text(text, "cp850")
    options = ["--encoding", "cp850", "--header-row", "3", "--date-order", "month first"]
    assert command.predict([str(model), str(houses), *options]) == 0
    out = capsysbinary.readouterr().out
    assert out.startswith('"a","pool","zone","sold","é"'.encode())
    assert list(pd.read_csv(io.BytesIO(out))["predicted price"]) == approx([6])


def test_a_corrected_mark_is_remembered_in_any_case():
    text = "Lot;price\n1.500;15\n2.5;1\n3.5;1\n3,5;1\n900;9\n800;8\n"
    model = trained(text, decimal_marks=(("LOT", ","),))
    assert scored(model, text.encode()).table.frame["Lot"][0] == 1500


def test_a_unicode_training_file_sets_no_encoding_for_others():
    model = replace(LINE, origin=replace(LINE.origin, encoding="utf-16"))
    assert scored(model, "x,Größe\n1,2\n".encode("cp1252")).table.encoding == "cp1252"
