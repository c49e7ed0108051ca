"""A checkout answers to the installed name."""

import subprocess
import sys
from pathlib import Path

PROGRAM = """
import sys
from regression_playground.tabular import read_table
print(read_table(b"a,b\\n1,2\\n3,5\\n", "t.csv").frame["b"].sum(), "streamlit" in sys.modules)
"""


def test_the_installed_name_reads_a_table_without_streamlit():
    said = subprocess.check_output([sys.executable, "-c", PROGRAM], cwd=Path(__file__).parents[1])
    assert said.split() == [b"7.0", b"False"]
