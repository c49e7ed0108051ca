"""Each limit, just past its value, by each way in, in a process that is short of memory."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MEMORY_CAP = 2 * 2**30


def attempts():
    from core import InputError
    from playground.links import from_query
    from playground.settings import checked
    from playground.workspace import Workspace
    from tabular import read_table
    from tabular.model import model_from_bytes
    from tests.models import opened

    def link(**query):
        settings, complaints = from_query(query)
        if complaints:
            raise InputError(complaints[0])
        Workspace().problem(settings)

    def train(data, **changes):
        workspace, settings = opened(data, **changes)
        workspace.problem(settings)

    def model(change):
        saved = json.loads((ROOT / "tests/tabular/model_v1.json").read_text())
        change(saved)
        model_from_bytes(json.dumps(saved).encode())

    def bulging_workbook():
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("xl/worksheets/sheet1.xml", bytes(200 * 2**20 + 1))
        return packed.getvalue()

    def levels(count, repeats):
        rows = "".join(f"s{n},{n}\n" for n in range(count))
        return b"street,price\n" + rows.encode() * repeats

    many = [f"v{n}" for n in range(1001)]
    yield "200 MB", lambda: read_table(b"1,2\n" * (50 * 2**20) + b"3", "a.csv")
    yield "200 MB", lambda: read_table(bulging_workbook(), "a.xlsx")
    yield "5,000,000 rows", lambda: read_table(b"a,b\n" + b"1,2\n" * 5_000_001, "a.csv")
    yield "limit is 2,000", lambda: read_table((b"1," * 2000 + b"1\n") * 3, "a.csv")
    yield "1,001 terms", lambda: train(levels(1002, 10), features=("street",))
    yield "100,000,000 values", lambda: train(levels(1001, 100), features=("street",))
    yield "to 1,000,000.", lambda: link(rows="1000001")
    yield "0 to 15", lambda: link(degrees='[["size",16]]')
    yield "to 1,000,000,000,000", lambda: link(iterations="1000000000001")
    yield "more than 2,000", lambda: link(features=json.dumps(many * 2))
    six = ["size", "bedrooms", "floors", "age", "frontage", "depth"]
    crowded = {"features": six, "products": six, "degrees": [[name, 15] for name in six]}
    yield (
        "100,000,000 values",
        lambda: link(rows="1000000", **{k: json.dumps(v) for k, v in crowded.items()}),
    )
    yield "to 1,000,000,000,000", lambda: checked("iterations", 10**12 + 1)  # the player's box
    yield "1,001 terms", lambda: model(lambda m: m.update(terms=m["terms"][:1] * 1001))
    yield "equal to 15", lambda: model(lambda m: m["terms"][0]["factors"][0].update(form=16))
    yield "features do not fit", lambda: model(lambda m: m["features"][1]["levels"].extend(many))
    yield "64 MB", lambda: model_from_bytes(bytes(64 * 2**20 + 1))


@pytest.mark.skipif(sys.platform != "linux", reason="The cap on memory needs Linux.")
def test_each_limit_refuses_by_name():
    result = subprocess.run(
        [sys.executable, "-m", "tests.test_limits"],
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("refused") == 16


if __name__ == "__main__":
    import resource

    cases = list(attempts())
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    for words, attempt in cases:
        with pytest.raises(ValueError, match=words):
            attempt()
        print("refused:", words, flush=True)
