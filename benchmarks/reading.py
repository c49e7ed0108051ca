"""Reading each kind of file: time against pandas' reader, and peak memory against its size."""

import io
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
import psutil
import pyarrow as pa
from pyarrow import csv

from tabular.reading import read_table

ROWS = 1_000_000
COLUMNS = 12
REPEATS = 3
SHAPES = (1_000, COLUMNS), (500, 2_000), (ROWS, COLUMNS)


def _packed(method: Any) -> tuple[Callable[..., object], Callable[..., object]]:
    write = partial(
        pd.DataFrame.to_csv, index=False, compression={"method": method, "compresslevel": 1}
    )
    return write, partial(pd.read_csv, compression=method)


KINDS: dict[str, tuple[Callable[..., object], Callable[..., object]]] = {
    "zip": _packed("zip"),
    "gz": _packed("gzip"),
    "Parquet": (pd.DataFrame.to_parquet, pd.read_parquet),
    "Stata": (partial(pd.DataFrame.to_stata, write_index=False, version=118), pd.read_stata),
    "JSON": (partial(pd.DataFrame.to_json, orient="records"), pd.read_json),
    "JSON Lines": (
        partial(pd.DataFrame.to_json, orient="records", lines=True),
        partial(pd.read_json, lines=True),
    ),
}


def clean_csv(rows: int, columns: int) -> bytes:
    """Counts, areas and prices, as a program writes them."""
    random = np.random.default_rng(0)
    makers: list[Callable[[], object]] = [
        lambda: random.integers(1, 7, rows),
        lambda: random.uniform(20, 400, rows).round(1),
        lambda: random.uniform(50_000, 900_000, rows).round(2),
    ]
    table = pa.table({f"x{column}": makers[column % 3]() for column in range(columns)})
    file = io.BytesIO()
    csv.write_csv(table, file, csv.WriteOptions(quoting_header="none"))
    return file.getvalue()


def european_csv(clean: bytes) -> bytes:
    """The same table with semicolons, decimal commas and prices such as 189.000,50."""
    swapped = np.frombuffer(clean.translate(bytes.maketrans(b",.", b";,")), np.uint8)
    is_digit = (swapped >= ord("0")) & (swapped <= ord("9"))
    commas = np.flatnonzero(swapped == ord(","))
    in_thousands = np.all([is_digit[commas - back] for back in range(1, 5)], axis=0)
    return np.insert(swapped, commas[in_thousands] - 3, ord(".")).tobytes()


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def compare(label: str, data: bytes, peer: Callable[[io.BytesIO], object]) -> None:
    # Taking turns spreads any other load on the machine over both.
    turns = [
        (seconds(lambda: read_table(data, "houses")), seconds(lambda: peer(io.BytesIO(data))))
        for _ in range(REPEATS if len(data) > 20e6 else 3 * REPEATS)
    ]
    ours, theirs = np.min(turns, axis=0)
    print(f"{label}: {ours:.3f} s, pandas {theirs:.3f} s, ratio {ours / theirs:.2f}")


def compare_kind(kind: str, rows: int, columns: int) -> None:
    write, peer = KINDS[kind]
    write(pd.read_csv(io.BytesIO(clean_csv(rows, columns))), file := io.BytesIO())
    compare(f"{kind} {rows:,} × {columns:,}", file.getvalue(), peer)


def peak_growth(path: Path) -> int:
    """The most memory that the process gains from loading the file and reading it."""
    process = psutil.Process()
    before = process.memory_info().rss
    reading = threading.Thread(target=read_table, args=(path.read_bytes(), path.name))
    reading.start()
    peak = before
    while reading.is_alive():
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.001)
    return int(peak - before)


def report_memory(label: str, data: bytes) -> None:
    # A new process has no freed memory to reuse, which would hide the cost.
    with TemporaryDirectory() as folder, ProcessPoolExecutor(1, get_context("spawn")) as pool:
        path = Path(folder, "houses.csv")
        path.write_bytes(data)
        peak = pool.submit(peak_growth, path).result()
    print(f"{label}: peak memory {peak / len(data):.1f}× the file's {len(data) / 1e6:.0f} MB")


def main() -> None:
    clean = clean_csv(ROWS, COLUMNS)
    european = european_csv(clean)
    size = f"{ROWS:,} × {COLUMNS}"
    compare(f"clean {size}", clean, pd.read_csv)
    compare(f"European {size}", european, partial(pd.read_csv, sep=";", decimal=",", thousands="."))
    compare("wide 500 × 2,000", wide := clean_csv(500, 2_000), pd.read_csv)
    frame = pd.read_csv(io.BytesIO(wide))
    gappy = frame.mask(np.random.default_rng(0).random(frame.shape) < 0.05)
    compare("the same, 5% empty", gappy.to_csv(index=False).encode(), pd.read_csv)
    report_memory(f"clean {size}", clean)
    report_memory(f"European {size}", european)
    for kind in KINDS:
        for shape in SHAPES:
            compare_kind(kind, *shape)


if __name__ == "__main__":
    main()
