"""The command, and what surrounds every page."""

import os
import sys

import pytest
import streamlit as st

from benchmarks.driver import ROOT
from tabular import ReadOptions
from tests.ui.on_screen import said
from ui import cli

LINE = b"area,price\n1,2\n2,5\n3,7\n"


@pytest.fixture
def command(monkeypatch, tmp_path):
    """Runs the command as far as Streamlit, and gives what that would be started with."""
    started = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(cli.FILE_VARIABLE, "")
    monkeypatch.setattr(cli, "version", {"regression-playground": "1.2"}.get)
    monkeypatch.setattr(
        cli.runpy, "run_module", lambda name, run_name: started.append((name, run_name))
    )
    (tmp_path / "a.csv").write_bytes(LINE)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["regression-playground", *arguments])
        cli.main()
        assert started.pop() == ("streamlit", "__main__")
        return sys.argv, os.environ[cli.FILE_VARIABLE]

    return run


def test_the_command_hands_streamlit_its_options_and_the_app_its_file(command, tmp_path):
    start = ["streamlit", "run", str(ROOT / "streamlit_app.py")]
    assert command() == (start, "")
    options = ["--theme.base=dark", "--ver", "-1"]
    assert command(*options, "a.csv") == ([*start, *options], str(tmp_path / "a.csv"))
    assert command(options[0], "a.csv")[0] == [*start, options[0]]


@pytest.mark.parametrize(
    ("arguments", "status", "text"),
    [
        (["b.csv"], 2, "expected one existing file, not: b.csv"),
        (["."], 2, "expected one existing file, not: ."),
        (["a.csv", "a.csv"], 2, "not: a.csv a.csv"),
        (["--version"], 0, "regression-playground 1.2"),
        (["--help"], 0, "regression-playground predict MODEL FILE"),
        (["predict", "a.csv"], 1, "required: FILE"),
    ],
)
def test_the_command_stops_before_streamlit(command, capsys, arguments, status, text):
    with pytest.raises(SystemExit) as stop:
        command(*arguments)
    assert stop.value.code == status and text in "".join(capsys.readouterr())


def test_the_commands_file_opens_unless_a_link_asks_for_other_data(open_app, monkeypatch, tmp_path):
    monkeypatch.setenv(cli.FILE_VARIABLE, str(tmp_path / "mine.csv"))
    assert said(open_app().warning)[0].startswith("mine.csv could not be opened.")
    (tmp_path / "mine.csv").write_bytes(LINE)
    app = open_app()
    assert "mine.csv · price from 1 term" in app.text and not app.tab.came_by_link
    again = open_app(**app.query | {"ridge": "2"})
    assert "mine.csv · price from 1 term" in again.text and "ridge λ = 2" in again.text
    other = open_app(rows="50")
    assert other.settings.data.source == "generated" and not other.session.project.files
    assert other.tab.came_by_link


def test_nothing_is_drawn_while_the_tab_is_asked_for_its_file(open_app):
    app = open_app()
    app.tab.is_asking = True
    assert said(app.run().caption) == ["Looking for this link's file…"]
    assert not app.sidebar.selectbox


def test_back_opens_the_address_and_clears_old_complaints(open_app, monkeypatch):
    app = open_app().visit("data").set("rows", "many").upload("bad.csv", b"a,b\n")
    assert app.sidebar.error
    app.test.query_params.update(v="2", rows="50")
    assert app.run().settings.data.rows == 200
    app.tab.complaints = {"rows": "old"}
    monkeypatch.setattr("ui.shell.came_by_back_or_forward", lambda: True)
    app.test.query_params.update(v="2", rows="50")
    assert app.run().settings.data.rows == 50 and not app.error and not app.warning


def test_a_complaint_lasts_until_the_next_change(open_app):
    app = open_app().visit("data").set("rows", "many")
    assert said(app.run().warning)[0].startswith("“many” is not a number")
    assert not app.set("held_out", 10).warning
    assert app.upload("bad.csv", b"a,b\n").run().sidebar.error
    assert not app.set("held_out", 20).sidebar.error
    app.visit("predict").upload("m.json", b"{", "model upload")
    assert said(app.run().error)[0].startswith("m.json was not loaded. This file is damaged")
    assert not app.upload("line.csv", LINE).error


def test_a_slider_has_its_settings_range(open_app):
    slider = open_app().get_by_key("held_out")
    assert (slider.min, slider.max, slider.value) == (0, 50, 20)


def test_a_click_on_a_tab_goes_into_the_settings(open_app):
    app = open_app().visit("data")
    sent = app.test._tree.get_widget_states()
    sent.widgets.add(id=app.get("tab_container")[0].proto.tab_container.id, string_value="Scaling")
    app.test._run(sent)
    assert app.settings.tabs.data_tab == "scaling" and "Shift" in app.dataframe[0].value


def test_long_work_shows_a_spinner_only_while_a_page_is_drawn(open_app, monkeypatch):
    doing, real = [], st.spinner
    monkeypatch.setattr(st, "spinner", lambda text: doing.append(text) or real(text))
    app = open_app().visit("evaluate")
    assert "Cross-validating" in doing
    doing.clear()
    app.session.workspace.remember("later", 0, int, "Working")
    assert not doing


def test_a_loaded_model_is_named_only_on_predict(open_app):
    app = open_app().visit("evaluate", evaluate_tab="export")
    app.visit("predict").upload("m.json", app.download("Model as JSON"), "model upload")
    assert said(app.main.caption)[0].startswith("m.json · ")
    assert "m.json" not in app.visit("data").text


def test_an_upload_is_let_go_once_it_is_taken(open_app, monkeypatch):
    released = []
    monkeypatch.setattr("ui.widgets.release_upload", released.append)
    assert not open_app().upload("line.csv", LINE).sidebar.get("file_uploader")[0].value
    assert [file.name for file in released] == ["line.csv"]


def test_a_refused_file_keeps_the_correction_that_was_tried(open_app):
    app = open_app().upload("bad.csv", b"a,b\n").set("refused encoding", "cp850")
    app.set("refused header row", 1)
    assert app.tab.refusal.options == ReadOptions(encoding="cp850", header_row=1)
    assert app.get_by_key("refused header row").value == 1
