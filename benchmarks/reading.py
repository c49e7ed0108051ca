"""Reading a large CSV: time against `pandas.read_csv`, and peak memory against the file's size."""

import io
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import psutil
import pyarrow as pa
from pyarrow import csv

from tabular.reading import read_table

ROWS = 1_000_000
COLUMNS = 12
REPEATS = 3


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


def compare(label: str, data: bytes, separator: str, decimal: str, grouping: str | None) -> None:
    def with_pandas() -> pd.DataFrame:
        return pd.read_csv(io.BytesIO(data), sep=separator, decimal=decimal, thousands=grouping)

    # Taking turns spreads any other load on the machine over both.
    turns = [
        (seconds(lambda: read_table(data, "houses.csv")), seconds(with_pandas))
        for _ in range(REPEATS)
    ]
    ours, theirs = np.min(turns, axis=0)
    print(f"{label}: {ours:.3f} s, pandas.read_csv {theirs:.3f} s, ratio {ours / theirs:.2f}")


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
    compare(f"clean {size}", clean, ",", ".", None)
    compare(f"European {size}", european, ";", ",", ".")
    compare("wide 500 × 2,000", clean_csv(500, 2_000), ",", ".", None)
    report_memory(f"clean {size}", clean)
    report_memory(f"European {size}", european)


if __name__ == "__main__":
    main()
