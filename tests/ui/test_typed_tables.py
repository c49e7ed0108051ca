"""What a typed table is called, what it holds, and what an edit of it keeps."""

import pytest

from core import InputError
from playground.opening import open_file
from playground.player.grips import let_go
from playground.session import Session
from playground.sources import File
from playground.typed_tables import open_typed, retype, typed_file
from tests.ui.test_bringing_tables import CELLS, typed

TEXT = "size,price\n1,10\n2,25\n4,40\n"


def with_typed(text=TEXT):
    open_typed(session := Session(), text)
    return session


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"\r\n{CELLS}\r\n\n", CELLS),
        (CELLS + "d\t5\t", CELLS + "d\t5\t\n"),
        ("é\ud83d" + TEXT, "é?" + TEXT),
    ],
    ids=["blank lines", "an empty last cell", "half a character"],
)
def test_only_the_blank_lines_around_the_cells_are_dropped(text, kept):
    assert typed_file(with_typed(text).project).data == kept.encode()


@pytest.mark.parametrize("text", ["", " \t\n"])
def test_an_empty_box_is_refused(text):
    with pytest.raises(InputError, match="The box is empty"):
        with_typed(text)


@pytest.mark.parametrize(
    ("name", "is_typed"),
    [("Typed table 12", True), ("Typed table.csv", False), ("My Typed table", False)],
)
def test_only_a_typed_table_in_use_can_be_edited(name, is_typed):
    open_file(session := Session(), file := File.of(name, TEXT.encode()))
    assert typed_file(session.project) == (file if is_typed else None)
    session.change(source="generated")
    assert typed_file(session.project) is None


def test_the_same_cells_keep_their_name():
    session, names = Session(), []
    for text in (TEXT, TEXT + "5,55", TEXT.strip()):
        open_typed(session, text)
        names.append(session.settings["file_name"])
    assert names == ["Typed table", "Typed table 2", "Typed table"]


def test_an_edit_ends_the_pause_and_the_moves_by_hand():
    session = with_typed()
    retype(session, TEXT + "5,55")
    assert not session.notices
    session.change(hand="houses", iterations=9)
    let_go(session, "add 0", [3, 30], False)
    session.change(step=2)
    retype(session, TEXT + "6,65")
    names = "edits", "step", "iterations", "file_name"
    assert [session.settings[name] for name in names] == [(), None, 9, "Typed table 3"]
    assert session.notices == ["The edits by hand were to the old rows, and no longer apply."]


def test_going_back_to_earlier_cells_brings_their_own_settings():
    session = with_typed()
    session.change(iterations=9)
    retype(session, TEXT + "5,55")
    session.change(iterations=30)
    retype(session, TEXT)
    assert session.settings["iterations"] == 9


@pytest.mark.parametrize("names", ["size,price", "age,rent"])
def test_an_edit_keeps_the_corrections_but_other_columns_start_fresh(names):
    session = with_typed("a,b\n" + TEXT)
    session.correct_reading(header_row=2)
    session.change(iterations=9)
    retype(session, f"a,b\n{names}\n1,3\n2,5\n4,8")
    assert session.settings.data.reading.header_row == 2
    assert (session.settings["iterations"] == 9) == (names == "size,price")


def test_the_box_stays_open_until_it_is_used_or_cancelled(open_app):
    app = open_app().set("source", "type").run()
    assert app.get_by_key("table text").value == "" and not app.error
    app.get_by_key("table text").set_value(CELLS)
    assert not app.click("Cancel").text_area and app.settings["source"] == "generated"
    example = app.set("source", "type").get_by_key("table text").placeholder
    assert typed(app, example).settings["target"] == "price"
    assert app.click("Edit table").upload("bad.pdf", b"%PDF-1.7").tab.refusal
    assert not typed(app, CELLS).tab.refusal
