import subprocess
import sys

from benchmarks.classroom import CHANGES, hold_class
from benchmarks.driver import ROOT, serve

# In a process of its own, because Streamlit allows only one runtime.
DEPARTURE = """
import weakref
from unittest.mock import MagicMock as Mock
from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from ui.server.memory import drop_expired_sessions

storage = MemorySessionStorage(ttl_seconds=0)
server = Runtime(RuntimeConfig("streamlit_app.py", Mock(), Mock(), session_storage=storage))
class Departed:
    session = Mock(id="gone")
storage.save(departed := Departed())
held = weakref.ref(departed)
del departed
print(held() is not None, end=" ")
drop_expired_sessions(server)
print(held() is not None)
"""


def test_students_on_one_server_each_get_their_own_numbers():
    with serve() as server:  # each student checks every answer against the literal loop
        times, _ = hold_class(server, size=5, pause=0)
    assert len(times) == 5 * CHANGES


def test_an_expired_session_is_let_go():
    printed = subprocess.check_output([sys.executable, "-c", DEPARTURE], text=True, cwd=ROOT)
    assert printed.split() == ["True", "False"]
