"""Awkward and damaged files, in a process that is killed if it takes too much time or memory.

For a longer search: python -m tests.tabular.test_read_capped mutated_files 20000
"""

import importlib
import io
import itertools
import pkgutil
import random
import re
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

import tabular
from core.errors import InputError
from tabular import ReadOptions, read_table
from tabular.guess import guess_selection
from tests.tabular.workbooks import HOUSES, archive, ods, rewritten, xlsx

ROOT = Path(__file__).parents[2]
CPU_SECONDS = 60  # each search needs a few; one pattern that backtracks needs many minutes
SPARE_MEMORY = 200 * 2**20
RUNS = ["1", "1.", "1,", "1 ", " ", "-", "=-", "a", "a ", ":", "(", '"', ' "', "#", "[", "mar"]
XML_RUNS = ["<c ", ":c ", " r", '<c r="A1">', "<f>", "<table:table-cell ", "<a", "<sheet "]


def read_or_refuse(data, options=None, scoring=False):
    with suppress(InputError):
        table = read_table(data, "a", options or ReadOptions(), scoring=scoring)
        assert list(table.frame) == list(table.kinds)
        guess_selection(table)


def compiled_patterns(length=300_000):
    found = pkgutil.walk_packages(tabular.__path__, "tabular.")
    values = [v for module in found for v in vars(importlib.import_module(module.name)).values()]
    patterns = {value for value in values if isinstance(value, re.Pattern)}
    assert len(patterns) > 10
    for pattern in patterns:
        if isinstance(pattern.pattern, bytes):  # these are searched for
            for start, run in itertools.product(["", "<c ", '<c r="A1"'], XML_RUNS + RUNS):
                pattern.findall((start + run * (length // len(run))).encode())
        else:
            for start, run in itertools.product(["", "1", "total ", "2024-01-01"], RUNS):
                pattern.fullmatch(start + run * (length // len(run)) + "\x01!")


def long_cells(length=200_000):
    """Reaches the patterns that are written inside functions, and those of the libraries."""
    places = [
        "{},b,price\n1,2,3\n4,5,7\n",
        "a;b\n{};2\n1,5;3\n2,5;7\n{};1\n",
        "{}\na b\n1 2\n3 4\n",
    ]
    for place, run in itertools.product(places, RUNS):
        read_or_refuse(place.replace("{}", run * (length // len(run)) + "x!").encode())


def sparse_files(rows=49_000):
    lines = "".join(f"{n % 977},{n % 5},{n * n % 9973}\n" for n in range(rows))
    for odd in ("1,2,3" + "," * 1_990, "x," * 1_990):
        for text in (f"a,b,c\n{lines}{odd}\n", f"{odd}\na,b,c\n{lines}"):
            assert read_table(text.encode(), "a").frame.shape[1] == 3
    wide = "".join(",".join(str(n * k % 91) for n in range(2_000)) + "\n" for k in range(2, 6))
    assert read_table((wide + "\n" * rows).encode(), "a").frame.shape == (4, 2_000)
    repeated = b'<table:table-row table:number-rows-repeated="20000">'
    refused = [
        (wide + "\n" * rows + wide).encode(),
        xlsx(lambda sheet: sheet.cell(1_000_000, 10, 1), A=HOUSES),
        ods(HOUSES, far_rows=1_000_000),
        rewritten(ods([[1, "word " * 6_000]]), b"<table:table-row>", repeated),
        rewritten(ods([[1, "word " * 300]]), b"<table:table-row>", repeated),
    ]
    for data in refused:
        with pytest.raises(InputError, match="Delete"):
            read_table(data, "a")


TEXTS = [
    'Sales\n\nsold,town,area,price\n2024-03-18,León,72.5,"$1,200"\n3/4/24,Ely,80,$950\n'
    "18 Mar 2024,Ely,,$1.1K\nTotal,,152.5,3250\n",
    "площадь;район;цена\r\n72,5 м²;Центр;1.200,50\r\n80 м²;Арбат;900\r\n61 м²;Центр;1.000\r\n",
    "面积\t区域\t价格\n72平米\t朝阳\t5%\n90平米\t海淀\t7%\n65平米\t海淀\t4%\n",
    "# area  pool  price\n  1.5e3  yes  10\n  2.1e3  no   12\n  0.9e3  no    7\n",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "cp1251", "gbk", "cp932"]
PIECES = [*(bytes([byte]) for byte in b',;\t "\r\n\0-.#<>/0\xff\xa0'), b"9" * 7, b"1e999", b"\n\n"]


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 5])):
        start, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        new = rng.choice([b"", rng.randbytes(1), rng.choice(PIECES), data[other : other + 30]])
        data[start : start + rng.choice([0, 1, 1, 1, 9, 30])] = new
    return bytes(data[: rng.randrange(len(data) + 1)] if rng.random() < 0.1 else data)


def mutated_workbook(data, rng):
    """A change to the packed bytes seldom gets past the checksum, so most are made inside."""
    if rng.random() < 0.2:
        return mutated(data, rng)
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    name = rng.choice([name for name in parts if re.search("sheet|content|workbook", name)])
    numbers = [b"0", b"1", b"3", b"9", b"70000", b"4294967295", b"-1", b"1e999"]
    renumbered = re.sub(
        rb"\d+", lambda old: rng.choice(numbers) if rng.random() < 0.04 else old[0], parts[name]
    )
    return archive(parts | {name: rng.choice([renumbered, mutated(parts[name], rng)])})


def mutated_files(count=240):
    rows = [*HOUSES, [4000, "=A5/8"], [5000, 600]]
    books = [xlsx(lambda sheet: sheet.merge_cells("A2:A3"), A=[["Cover"]], B=rows), ods(HOUSES)]
    for seed in range(count):
        rng = random.Random(seed)
        if seed % 8:
            data = mutated(rng.choice(TEXTS).encode(rng.choice(ENCODINGS), "replace"), rng)
        else:
            data = mutated_workbook(rng.choice(books), rng)
        options = ReadOptions(
            encoding=rng.choice([None] * 40 + ENCODINGS),
            header_row=rng.choice([None] * 8 + [0, 1, 2]),
        )
        try:
            read_or_refuse(data, options, scoring=rng.random() < 0.2)
        except Exception as error:
            error.add_note(f"seed {seed}: {options}, {data[:300]}")
            raise


@pytest.mark.skipif(sys.platform != "linux", reason="The caps need Linux.")
@pytest.mark.parametrize("search", [compiled_patterns, long_cells, sparse_files, mutated_files])
def test_only_a_table_or_a_refusal_comes_within_the_caps(search):
    module = "tests.tabular.test_read_capped"
    command = [sys.executable, "-W", "error::RuntimeWarning", "-m", module, search.__name__]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert int(result.stdout) < SPARE_MEMORY


def peak_memory():
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])


if __name__ == "__main__":
    import resource

    search, sizes = globals()[sys.argv[1]], [int(size) for size in sys.argv[2:]]
    seconds = CPU_SECONDS + sum(sizes) // 10
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    resource.setrlimit(resource.RLIMIT_DATA, (3 * 2**30, 3 * 2**30))
    before = peak_memory()
    search(*sizes)
    print(peak_memory() - before)
