"""The two private names that a page's script uses. The other files here try the server's."""

from benchmarks.student import Student

SCRIPT = """
import streamlit as st
from ui.server import internals

st.text(f"history: {internals.came_by_back_or_forward()}")
if file := st.file_uploader("File"):
    internals.release_upload(file)
    st.text(f"holding {file.name}")
"""


def test_a_script_knows_back_from_a_click_and_can_release_an_upload(start, tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    student = Student(
        start(
            "--server.address", "127.0.0.1", "--browser.gatherUsageStats", "false", script=script
        ),
        2,
    )
    assert b"history: False" in student.heard
    student.rerun(is_history_navigation=True)
    assert b"history: True" in student.heard

    student.send_file("a.csv", b"1,2")
    student.rerun()
    assert b"holding a.csv" in student.heard
    student.rerun()
    assert b"holding a.csv" not in student.heard
