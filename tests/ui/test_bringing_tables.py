"""Typing a table, and choosing among a zip's."""

from tests.tabular.saving import WRITERS
from tests.tabular.test_read_archives import KAGGLE, TABLES
from tests.tabular.workbooks import archive
from tests.ui.on_screen import said

CELLS = "\tsize\tprice\na\t1\t10\nb\t2\t25\nc\t4\t40\n"


def typed(app, text):
    app.get_by_key("table text").set_value(text)
    return app.click("Use this table")


def rows(app):
    return app.session.workspace.table(app.settings.data).frame


def test_a_refused_text_stays_in_the_box(open_app):
    app = typed(open_app().set("source", "type"), "size\n1\n2")
    assert "Only one column" in said(app.error)[0] and app.settings["source"] == "generated"
    assert app.get_by_key("table text").value == "size\n1\n2"
    typed(app, CELLS)
    assert not app.text_area and list(rows(app)["price"]) == [10, 25, 40]
    assert app.get_by_key("source").value == app.settings.data.table


def test_an_edit_is_a_copy_with_the_same_settings(open_app):
    app = typed(open_app().set("source", "type"), CELLS)
    app.session.change(iterations=77)
    assert app.click("Edit table").get_by_key("table text").value == CELLS
    typed(app, CELLS + "d\t5\t55")
    assert (len(rows(app)), app.settings["iterations"]) == (4, 77)
    typed(app.click("Edit table"), "age, rent\n1, 2\n2, 5\n3, 6")
    assert app.settings["target"] == "rent" and len(app.session.project.files) == 3
    typed(app.click("Edit table"), CELLS)
    assert (app.settings["file_name"], app.settings["iterations"]) == ("Typed table", 77)
    assert {"Typed table 2", "Typed table 3"} < set(app.get_by_key("source").options)


def test_a_pin_keeps_the_rows_that_it_was_made_on(open_app):
    app = typed(open_app().set("source", "type"), CELLS)
    app.session.pin()
    typed(app.click("Edit table"), CELLS + "d\t5\t55")
    app.session.restore(app.session.project.pins[0])
    assert len(rows(app.run())) == 3


def test_a_zips_other_tables_are_one_choice_away(open_app):
    app = open_app().upload("a.zip", archive(KAGGLE)).visit("data", corrections=True)
    chooser = app.get_by_key("reading sheet")
    assert (chooser.label, tuple(chooser.options)) == ("Table in the zip", TABLES)
    assert app.get_by_key("reading encoding").value == "ascii"
    assert len(rows(app.set("reading sheet", "h/test.csv"))) == 18
    assert app.get_by_key("zip sheet").value == "h/test.csv"
    assert len(rows(app.set("zip sheet", "h/train.csv"))) != 18


def test_parquet_has_no_header_row_or_encoding_to_correct(open_app, sales):
    app = open_app().upload("a", WRITERS["parquet"](sales)).visit("data", corrections=True)
    assert "Read 120 rows and 7 columns (Parquet)." in app.text
    keys = {each.key for each in (*app.selectbox, *app.number_input)}
    assert "reading kind" in keys and not keys & {"reading encoding", "reading header row"}
