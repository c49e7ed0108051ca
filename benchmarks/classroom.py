"""Thirty students on one server."""

import os
import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from typing import Any

import numpy as np
import psutil

from core.arrays import Floats
from core.descent.optimizers import optimizer_named
from tabular import generate_houses
from tabular.export import to_csv

from .driver import Server, serve, streamlit_command
from .library import literal_steps
from .student import Student, unpack

STUDENTS, CHANGES, UPLOAD_ROWS = 30, 12, 50_000
LARGE_ROWS, CLICK_PAUSE = 1_000_000, 0.05
LINGER_SECONDS = 5  # how long the server keeps a departed session here; the default is 120


def attend(server: Server, number: int, together: threading.Barrier, pause: float) -> list[float]:
    """Change settings, and check each answer against the literal loop on this student's data."""
    student, rng = Student(server, number), random.Random(number)
    uploads = number % 3 == 2
    frame = generate_houses(UPLOAD_ROWS if uploads else 200, seed=number).frame
    frame = frame[["size", "bedrooms", "floors", "age", "price"]]
    if uploads:
        own = frame.rename(columns={"size": f"private{number:02}"})
        student.upload("mine.csv", own.to_csv(index=False).encode())
    together.wait()
    seconds, answers = [], []
    for turn in range(CHANGES):
        time.sleep(rng.uniform(0, 2 * pause))
        if turn == number % CHANGES:
            seconds.append(student.reload())
        changes: dict[str, Any] = {
            "rate": rng.uniform(0.01, 0.4),
            "iterations": rng.randint(20, 300),
            "scaling": rng.choice(["max", "zscore"]),
            "optimizer": rng.choice(["gd", "gd", "momentum", "nesterov", "adam"]),
        }
        seconds.append(student.change(**changes))
        answers.append((changes, student.scene))
        if student.heard.count(b"private") != student.heard.count(b"private%02d" % number):
            raise RuntimeError(f"Student {number} was sent someone else's column.")
    together.wait()  # checking takes processor time, so it waits until all the timing is done
    for changes, scene in answers:
        shown = unpack(scene)["runs"][0]["frames"]["equation"][-5:-1]
        np.testing.assert_allclose(shown, _by_the_book(frame.to_numpy(), **changes), 1e-7)
    together.wait()
    student.socket.close()
    return seconds


def _by_the_book(
    rows: Floats, rate: float, iterations: int, scaling: str, optimizer: str
) -> Floats:
    X, y = rows[:, :-1], rows[:, -1]
    shift, divisor = (X.mean(0), X.std(0)) if scaling == "zscore" else (0, X.max(0))
    rule, batches = optimizer_named(optimizer), [slice(None)] * iterations
    return np.asarray(literal_steps((X - shift) / divisor, y, rule, rate, batches)[:-1] / divisor)


def improve_king_county(server: Server, seed: int = 0) -> None:
    with (analyst := Student(server, seed)).socket:
        analyst.change(source="king county", features=["grade"])
        analyst.rerun(page_name="improve")
    if b"bumps on the map" not in analyst.heard:
        raise RuntimeError("The search did not end.")


def beside_improve(server: Server, pause: float) -> tuple[Floats, float]:
    """A class, during which one more student starts search after search with no break."""
    with ThreadPoolExecutor(1) as pool:
        holding = pool.submit(hold_class, server, STUDENTS - 1, pause)
        while not holding.done():
            improve_king_county(server)
        return holding.result()


def hold_class(server: Server, size: int, pause: float) -> tuple[Floats, float]:
    """The response times, and the server's memory in MB while everyone is connected."""
    memory: list[float] = []
    together = threading.Barrier(size, lambda: memory.append(_megabytes(server)), timeout=300)
    with ThreadPoolExecutor(size) as pool:
        students = [pool.submit(attend, server, n + 2, together, pause) for n in range(size)]
        try:
            seconds = [student.result() for student in as_completed(students)]
        finally:
            together.abort()  # after a failure, the others must not wait for that student
    return 1000 * np.concatenate(seconds), max(memory)


def clicks_during(student: Student, work: Callable[[], object]) -> Floats:
    """The times of a student's steady clicks, in ms, for as long as someone else's work lasts."""
    seconds: list[float] = []
    with ThreadPoolExecutor(1) as pool:
        working = pool.submit(work)
        while not seconds or not working.done():
            seconds.append(student.change(iterations=20 + len(seconds)))
            time.sleep(CLICK_PAUSE)
        working.result()
    return np.multiply(1000, seconds)


def sit_beside_a_large_table(server: Server, rows: int, idle: float) -> dict[str, Floats]:
    """One student's clicks, while another uploads a table, downloads it and leaves."""
    table = to_csv(generate_houses(rows).frame)
    student, neighbour = Student(server, 2), Student(server, 3)

    def download() -> None:
        neighbour.open_rows()
        if neighbour.download().count(b"\n") != rows + 1:
            raise RuntimeError("The download is not the whole table.")

    def leave() -> None:
        neighbour.socket.close()
        time.sleep(idle)

    stages: dict[str, Callable[[], object]] = {
        "does nothing": lambda: time.sleep(idle / 5),
        f"uploads {len(table) / 1e6:.0f} MB": lambda: neighbour.upload("large.csv", table),
        "downloads it": download,
        "leaves": leave,
    }
    stages |= {"runs Improve": partial(improve_king_county, server)} if rows == LARGE_ROWS else {}
    with student.socket:
        return {name: clicks_during(student, work) for name, work in stages.items()}


def _megabytes(server: Server) -> float:
    return float(psutil.Process(server.pid).memory_info().rss / 1e6)


def main() -> None:
    linger = ["--server.disconnectedSessionTTL", str(LINGER_SECONDS)]
    print(f"A third of the students upload {UPLOAD_ROWS:,} rows. {os.cpu_count()} cores.")
    with serve(streamlit_command() + linger) as server:
        classes: dict[str, Callable[[], tuple[Floats, float]]] = {
            "1, no pauses": partial(hold_class, server, 1, 0),
            "30, a change every 3 s": partial(hold_class, server, STUDENTS, 3),
            "The same, one running Improve": partial(beside_improve, server, 3),
            "30, no pauses": partial(hold_class, server, STUDENTS, 0),
        }
        for name, hold in classes.items():
            times, peak = hold()
            time.sleep(LINGER_SECONDS + 20)
            print(
                f"{name:30} median {np.median(times):5.0f} ms, "
                f"95th {np.percentile(times, 95):5.0f} ms; "
                f"{peak:4.0f} MB in class, {_megabytes(server):4.0f} MB after"
            )
    print("Every answer matched the loop on that student's own data.")
    print(f"One student clicks steadily, beside another who has {LARGE_ROWS:,} rows.")
    with serve(streamlit_command() + linger) as server:
        stages = sit_beside_a_large_table(server, LARGE_ROWS, idle=LINGER_SECONDS + 20)
    for name, times in stages.items():
        print(
            f"While the other {name:15} median {np.median(times):4.0f} ms, "
            f"worst {times.max():5.0f} ms, of {len(times)} clicks"
        )
