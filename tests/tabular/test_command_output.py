"""The command's `--output`."""

from pathlib import Path

import pandas as pd
import pytest
from pytest import approx

from tabular.command import predict
from tests.tabular.small_models import LINE

HOUSES = "town,x\nKöln,2\n東京,3\n".encode()


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("model").write_bytes(LINE.to_bytes())
    Path("houses").write_bytes(HOUSES)


def test_the_file_has_the_bytes_of_standard_output(capsysbinary):
    assert predict(["model", "houses"]) == 0
    printed = capsysbinary.readouterr().out
    Path("out").write_text("an older and longer file" * 99)
    assert predict(["model", "houses", "--output", "out"]) == 0
    assert Path("out").read_bytes() == printed and capsysbinary.readouterr() == (b"", b"")
    assert list(pd.read_csv("out")["predicted price"]) == approx([2, 3])


@pytest.mark.parametrize("own", ["model", "houses"])
def test_an_input_is_not_overwritten_under_any_name(own, capsys):
    before = Path(own).read_bytes()
    Path("link").hardlink_to(own)
    for name in (own, str(Path(own).resolve()), "link"):
        assert predict(["model", "houses", "--output", name]) == 1
        assert "would overwrite" in capsys.readouterr().err and Path(own).read_bytes() == before


def test_a_refusal_leaves_the_output_as_it_was():
    Path("houses").write_text("town,size\na,1\n")
    Path("old").write_text("kept")
    assert [predict(["model", "houses", "--output", name]) for name in ("old", "new")] == [1, 1]
    assert Path("old").read_text() == "kept" and not Path("new").exists()


@pytest.mark.parametrize("name", [".", "nowhere/out"])
def test_a_place_that_cannot_be_written_is_one_line(name, capsys):
    assert predict(["model", "houses", "--output", name]) == 1
    assert capsys.readouterr().err.count("\n") == 1
