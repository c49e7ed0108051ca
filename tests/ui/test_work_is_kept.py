"""A seeded walk over everything that can interrupt a user, beside a plain record of their work."""

import random
from urllib.parse import parse_qsl

import numpy as np
import pytest

from playground.opening import open_file
from playground.project_file import write_project
from playground.session import Session
from playground.sources import File
from playground.status import status_line
from ui import shell
from ui.tab import keeper, routes
from ui.tab.tab import TABS

LINE = b"size,beds,price\n1000,2,150\n2000,3,260\n3000,3,350\n1500,1,200\n"
ACTIONS = ["upload", "refuse", "change", "change", "pause", "pin", "switch", "lesson", "leave"]
ACTIONS += ["back", "back", "reload", "reconnect"]


class Browser:
    """Does what keeper.js does: a history, the tab's storage, and its copies of the files."""

    def __init__(self, open_app, monkeypatch):
        self.open_app, self.monkeypatch = open_app, monkeypatch
        self.app, self.history, self.kept, self.files = open_app(), [None], None, {}
        self.look()

    def look(self):
        kept, before = self.app.kept, self.kept
        if before and before["secret"] == kept["secret"] and before["changes"] != kept["changes"]:
            self.history.append(None)
        self.history[-1], self.kept = kept["address"], kept
        self.files = {key: self.app.session.project.file(key) for key in kept["files"]}

    def back(self):
        self.history.pop()
        self.app.query_params.clear()
        self.app.query_params.update(parse_qsl(self.history[-1]))
        with self.monkeypatch.context() as patch:
            patch.setattr(shell, "came_by_back_or_forward", lambda: True)
            self.app.run()

    def come_back(self, is_new_page):
        earlier, secret = self.app.tab, self.kept["secret"]
        if not is_new_page:  # so long after that the server has let it all go
            del TABS[secret]
            routes.RETURNED[secret] = {key: File.of("", f.data) for key, f in self.files.items()}
        self.app = self.open_app(**dict(parse_qsl(self.history[-1])) if is_new_page else {})
        greeting = {"secret": secret, "index": self.kept["index"], "isNewPage": is_new_page}
        keeper.take_back(self.app.tab, greeting)
        assert self.app.run().tab is not earlier


def screen(session):
    run = session.workspace.run(session.settings)
    line = status_line(session.workspace, session.settings)
    return session.settings, line, float(run.cost_after(run.iterations))


@pytest.mark.parametrize("seed", range(5))
def test_nothing_of_the_users_goes(open_app, monkeypatch, sales_csv, seed):
    rng, browser = random.Random(seed), Browser(open_app, monkeypatch)
    files = {"sales.csv": sales_csv, "line.csv": LINE}
    uploaded, pinned, left, own = {}, [], {}, browser.app.settings
    for _ in range(45):
        app, action, entries = browser.app, rng.choice(ACTIONS), len(browser.history)
        expected = before = app.settings
        if action == "upload":
            name = rng.choice(list(files))
            uploaded[name] = File.of(name, files[name])
            expected = left.get(f"upload {uploaded[name].fingerprint}")
            app.upload(name, files[name])
        elif action == "refuse":
            assert "was not loaded" in app.upload("bad.csv", b"a,b\nx,y\nz,w\n").text
        elif action in ("change", "pause"):
            name = "step" if action == "pause" else rng.choice(["iterations", "seed", "folds"])
            app.session.change(**{name: (value := rng.randint(2, 20))})
            expected = None if name == "seed" else before.changed(**{name: value})
        elif action == "pin" and len(pinned) < 8 and not app.session.project.is_pinned:
            pinned.append(before.in_lesson(0))
            app.click("Pin this run")
        elif action == "switch":
            table = rng.choice(["generated", "valley", *left])
            expected = left.get(table) if table != before.data.table else None
            app.set("source", table)
        elif action == "lesson":
            expected = None
            app.session.open_lesson(rng.choice([1, 2, 4]))
        elif action == "leave" and before.view.lesson:
            expected = own
            app.click("Leave lesson")
        elif action == "back" and entries > 1:
            link, expected = browser.history[-2], None
            browser.back()
            assert app.kept["address"] == link and app.settings.unpaused != before.unpaused
        elif action in ("reload", "reconnect"):
            browser.come_back(action == "reload")
        app = browser.app.run()
        browser.look()

        now, project = app.settings, app.session.project
        assert expected in (None, now), action
        is_change = now.unpaused != before.unpaused
        assert len(browser.history) == entries + (-is_change if action == "back" else is_change)
        if not now.view.lesson:
            own = left[now.data.table] = now
        assert [pin.settings for pin in project.pins] == pinned
        assert {file.name: file.data for file in project.files} == {n: files[n] for n in uploaded}
        assert all(project.left_at(table) == settings for table, settings in left.items())

        by_link, by_file = Session(), Session()
        by_link.open_link(dict(parse_qsl(browser.history[-1])))
        if now.data.source == "upload":
            open_file(by_link, uploaded[now.data.file_name])
        open_file(by_file, File.of("saved", write_project(project, "train")))
        assert screen(by_link) == screen(by_file) == screen(app.session)
        assert by_file.project == project
        assert screen(by_file)[1] in app.text
        assert np.isclose(app.scene["runs"][0]["frames"]["cost"][-1], screen(by_file)[2])


def test_a_link_that_awaits_a_file_hides_nothing_else(open_app, sales_csv):
    author = open_app().upload("sales.csv", sales_csv)
    saved = author.visit("evaluate", evaluate_tab="export").download("Model as JSON")
    app = open_app(**author.query).visit("predict")
    assert "its rows are not here" in app.text
    assert app.upload("model.json", saved, "model upload").metric and not app.error


def test_a_project_or_a_model_dropped_on_the_uploader_opens_its_page(open_app, sales_csv):
    author = open_app().upload("sales.csv", sales_csv).visit("evaluate", evaluate_tab="export")
    project, model = author.download("Save project"), author.download("Model as JSON")
    app = open_app().upload("sales.playground", project)
    assert (app.tab.page, app.settings) == ("evaluate", author.settings)
    assert "model.json · SalePrice" in open_app().upload("model.json", model).text


def test_a_second_greeting_does_not_undo_what_was_done_since_the_first(open_app, monkeypatch):
    earlier, tab = open_app(rate="0.07"), open_app().tab
    greeting = {
        "secret": earlier.kept["secret"],
        "index": earlier.kept["index"],
        "isNewPage": False,
    }
    sent = [{"greeting": greeting | {"id": name}} for name in ("second", "first")]
    monkeypatch.setattr(
        keeper.st.components.v2, "component", lambda *_, **__: lambda **_: sent.pop()
    )
    assert keeper.keep(tab) and tab.session.settings["rate"] == 0.07
    tab.session.change(rate=2.0)
    assert keeper.keep(tab) and tab.session.settings["rate"] == 2
