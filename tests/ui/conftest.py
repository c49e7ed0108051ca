import base64
import io
import json
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from benchmarks.driver import ROOT
from benchmarks.student import unpack
from tests.ui.by_the_book import FEATURES, Book
from tests.ui.the_town import HOUSES


class App:
    """The real entry point under AppTest, with the session close to hand."""

    unfolded = "generator", "terms", "row choices", "cost choices"

    def __init__(self, script, query, downloads):
        self.downloads = downloads
        self.test = AppTest.from_file(script, default_timeout=60)
        self.test.query_params.update(query)
        self.run()
        if self.kept["asking"]:  # as a new browser tab answers
            self.tab.is_asking = False
            self.run()

    def __getattr__(self, name):
        return getattr(self.test, name)

    @property
    def session(self):
        return self.tab.session

    @property
    def tab(self):
        return self.test.session_state["tab"]

    @property
    def kept(self):
        """What the page's keeper is sent."""
        return json.loads(self.get("bidi_component")[0].proto.json)

    @property
    def query(self):
        return dict(parse_qsl(self.kept["address"]))

    @property
    def players(self):
        return [unpack(each.proto.bytes) for each in self.get("bidi_component")[1:]]

    @property
    def settings(self):
        return self.session.settings

    def run(self):
        for key in self.unfolded:
            self.test.session_state[key] = True
        self.test.run()
        assert not self.test.exception, self.test.exception[0].stack_trace
        return self

    def set(self, key, value):
        self.test.get_by_key(key).set_value(value)
        return self.run()

    def click(self, label):
        next(button for button in self.test.button if button.label == label).click()
        return self.run()

    def open_lesson(self, number):
        self.visit("learn", learn_tab="course").get_by_key(f"lesson {number}").click()
        return self.run().visit(self.tab.page)

    def upload(self, name, data, key="upload"):
        return self.set(
            f"{key} {self.tab.visit} {self.tab.files_taken}", (name, data, "text/plain")
        )

    def visit(self, page, **state):
        self.test.switch_page(str(ROOT / "pages" / f"{page}.py"))
        for key, value in ({"weights": True} | state).items():
            if key.endswith("_tab"):
                self.session.change(**{key: value})
            else:
                self.test.session_state[key] = value
        return self.run()

    @property
    def text(self):
        """All the words on the page, as the reader sees them."""
        kinds = ("markdown", "caption", "warning", "error", "info", "metric")
        raw = " ".join(str(item.value) for kind in kinds for item in self.test.get(kind))
        return raw.replace("\\", "").replace("\u2060", "")

    def table(self, column, written=False):
        """The table that has this column, by its first: what it holds, or what it shows."""
        element = next(each for each in self.dataframe if column in each.value)
        frame = element.value
        if written:
            shown = pa.ipc.open_stream(element.proto.arrow_data.styler.display_values).read_pandas()
            frame = shown.set_axis(frame.columns, axis=1)
        return frame.set_index(frame.columns[0])

    def chart(self, key):
        """Its traces by name, and its layout."""

        def revive(item):
            if "bdata" not in item:
                return item
            return np.frombuffer(base64.b64decode(item["bdata"]), item["dtype"])

        element = next(each for each in self.get("plotly_chart") if each.proto.id.endswith(key))
        figure = json.loads(element.proto.spec, object_hook=revive)
        traces = {}
        for trace in figure["data"]:
            traces.setdefault(trace.get("name"), []).append(trace)
        return {name: each[0] if len(each) == 1 else each for name, each in traces.items()} | {
            "layout": figure["layout"]
        }

    @property
    def scene(self):
        return self.players[0]

    def download(self, label):
        return self.downloads[label]()

    def download_table(self, label, **options):
        return pd.read_csv(io.BytesIO(self.download(label)), **options)


@pytest.fixture
def open_app(tmp_path, monkeypatch):
    script, downloads, real_button = tmp_path / "entry.py", {}, st.download_button
    script.write_text("from streamlit_app import main\nmain()\n")

    def button(label, make, *rest, **options):
        downloads[label] = make
        return real_button(label, make, *rest, **options)

    monkeypatch.setattr(st, "download_button", button)
    return lambda **query: App(script, query, downloads)


@pytest.fixture
def book(sales):
    return Book(sales)


@pytest.fixture
def on_sales(open_app, sales_csv):
    """The app on the table that `book` works from, with these settings changed."""

    def opened(page, **changes):
        app = open_app().upload("sales.csv", sales_csv).set("features", FEATURES)
        app.session.change(**changes)
        return app.visit(page)

    return opened


@pytest.fixture
def in_town(open_app):
    return lambda frame=HOUSES: open_app().upload("town.csv", frame.to_csv(index=False).encode())
