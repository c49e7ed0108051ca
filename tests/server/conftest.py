import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest

from benchmarks.driver import ROOT, serve
from tabular import generate_houses
from tabular.export import to_csv


@dataclass
class Watched:
    url: str
    folder: Path
    pid: int

    @property
    def events(self):
        return (self.folder / "events").read_text().splitlines()

    @staticmethod
    def eventually(happened):
        for _ in range(600):
            if happened():
                return True
            time.sleep(0.05)
        return False


@pytest.fixture
def start(tmp_path):
    """Start a real server, by way of `watched_server.py`."""
    (tmp_path / "events").touch()
    launcher = [sys.executable, Path(__file__).with_name("watched_server.py"), tmp_path]

    def start_server(*options, entry="streamlit", script=ROOT / "streamlit_app.py"):
        arguments = ["run", script] if entry == "streamlit" else []
        server = servers.enter_context(serve([*launcher, entry, *arguments, *options], tmp_path))
        return Watched(server.url, tmp_path, server.pid)

    with ExitStack() as servers:
        yield start_server


@pytest.fixture(scope="package")
def houses_csv():
    """Over 1 MB, past which Starlette and Streamlit treat a file differently."""
    data = to_csv(generate_houses(40_000).frame)
    assert 2**20 < len(data) < 3 * 2**20
    return data
