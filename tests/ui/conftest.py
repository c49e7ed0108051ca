import pytest
from streamlit.testing.v1 import AppTest

from benchmarks.driver import ROOT


class App:
    """The real entry point under AppTest, with the session close to hand."""

    def __init__(self, script, query):
        self.test = AppTest.from_file(script, default_timeout=60)
        self.test.query_params.update(query)
        self.run()

    def __getattr__(self, name):
        return getattr(self.test, name)

    @property
    def session(self):
        return self.test.session_state["session"]

    @property
    def settings(self):
        return self.session.settings

    def run(self):
        self.test.run()
        assert not self.test.exception, self.test.exception[0].stack_trace
        return self

    def set(self, key, value):
        self.test.get_by_key(key).set_value(value)
        return self.run()

    def click(self, label):
        next(button for button in self.test.button if button.label == label).click()
        return self.run()

    def upload(self, name, data, key="upload"):
        return self.set(f"{key} {self.session.files_taken}", (name, data, "text/plain"))

    def visit(self, page, **state):
        self.test.switch_page(str(ROOT / "pages" / f"{page}.py"))
        for key, value in state.items():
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


@pytest.fixture
def open_app(tmp_path):
    script = tmp_path / "entry.py"
    script.write_text("from streamlit_app import main\nmain()\n")
    return lambda **query: App(script, query)
