"""Thirty students on one server, each speaking Streamlit's own protocol on loopback."""

import json
import os
import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any

import numpy as np
import psutil
import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect
from websockets.typing import Subprotocol

from core.arrays import Floats
from core.loop import gradient_descent
from tabular import generate_houses
from tabular.export import to_csv

from .driver import Server, serve, streamlit_command

STUDENTS, CHANGES, UPLOAD_ROWS = 30, 12, 50_000
LARGE_ROWS, CLICK_PAUSE = 1_000_000, 0.05
LINGER_SECONDS = 5  # how long the server keeps a departed session here; the default is 120


def unpack(data: bytes) -> Any:
    """A scene, as the player's script reads it."""
    length = int.from_bytes(data[:4], "little")

    def revive(item: dict[str, Any]) -> Any:
        if "$array" not in item:
            return item
        kind, start, size = item["$array"]
        return np.frombuffer(data, "<" + kind, size, 4 + length + start)

    return json.loads(data[4 : 4 + length], object_hook=revive)


class Student:
    def __init__(self, server: Server, number: int) -> None:
        self.url, self.number, self.http = server.url, number, requests.Session()
        self.http.trust_env = False
        self.http.headers["Connection"] = "close"  # a busy server may drop an idle one mid-reuse
        self.http.get(f"{self.url}/_stcore/health")
        self.token = self.http.cookies["_streamlit_xsrf"]
        self.socket = connect(
            self.url.replace("http", "ws") + "/_stcore/stream",
            subprotocols=[Subprotocol("streamlit"), Subprotocol(self.token)],
            additional_headers={"Cookie": f"_streamlit_xsrf={self.token}"},
            max_size=None,
            proxy=None,
            legacy=True,
        )
        self.states: dict[str, WidgetState] = {}
        self.ids: dict[str, str] = {}
        self.heard = b""
        self.rerun(f"seed={number}&held_out=0")

    def _receive(self) -> ForwardMsg:
        raw = self.socket.recv(timeout=120, decode=False)
        self.heard += raw
        message: ForwardMsg = ForwardMsg.FromString(raw)
        return message

    def send(self, **message: Any) -> None:
        self.socket.send(BackMsg(**message).SerializeToString())

    def _ask(self, answer: str, **message: Any) -> Any:
        self.send(**message)
        while not (reply := self._receive()).HasField(answer):  # type: ignore[arg-type]
            pass
        return getattr(reply, answer)

    def click(self, query: str = "", **where: Any) -> None:
        """Ask for a run of the script, without waiting for it."""
        self.heard, widgets = b"", {"widgets": list(self.states.values())}
        self.send(rerun_script={"query_string": query, "widget_states": widgets, **where})

    def wait(self) -> None:
        """Read the page, until a run ends that no later click cut short."""
        while True:
            reply = self._receive()
            if reply.HasField("new_session"):
                self.session_id = reply.new_session.initialize.session_id
            element = reply.delta.new_element
            if (kind := element.WhichOneof("type")) in ("exception", "alert"):
                raise RuntimeError(f"Student {self.number} was shown {element}")
            if kind == "file_uploader":
                self.ids[kind] = element.file_uploader.id
            if kind == "bidi_component" and element.bidi_component.component_name == "player":
                self.ids[kind], self.scene = element.bidi_component.id, element.bidi_component.bytes
            if kind == "download_button":
                self.ids[kind] = element.download_button.deferred_file_id
            cut_short = reply.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            if reply.HasField("script_finished") and not cut_short:
                return

    def rerun(self, query: str = "", **where: Any) -> float:
        start = time.perf_counter()
        self.click(query, **where)
        self.wait()
        return time.perf_counter() - start

    def edit(self, **changes: Any) -> None:
        """Move the player's controls. The next click reports it."""
        edit = json.dumps({"edits": [{"id": str(time.time()), "changes": changes}]})
        self.states["player"] = WidgetState(id=self.ids["bidi_component"], json_value=edit)

    def change(self, **changes: Any) -> float:
        self.edit(**changes)
        return self.rerun()

    def send_file(self, name: str, data: bytes) -> None:
        """Put a file in the uploader. The next click reports it."""
        request = {"request_id": "1", "session_id": self.session_id, "file_names": [name]}
        urls = self._ask("file_urls_response", file_urls_request=request).file_urls[0]
        headers = {"X-Xsrftoken": self.token}
        sent = self.http.put(self.url + urls.upload_url, files={name: data}, headers=headers)
        sent.raise_for_status()
        state = self.states["upload"] = WidgetState(id=self.ids["file_uploader"])
        state.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(data), file_id=urls.file_id, file_urls=urls
        )

    def upload(self, name: str, data: bytes) -> None:
        self.send_file(name, data)
        self.rerun()
        self.change(held_out=0)

    def open_rows(self) -> None:
        self.change(data_tab="rows")
        self.rerun(page_name="data")

    def prepare_download(self) -> str:
        """Press the page's last download button, and get the file's address."""
        file = {"file_id": self.ids["download_button"]}
        request = {"request_id": "1", "session_id": self.session_id, "deferred_file": file}
        answer = self._ask("backend_operation_response", backend_operation_request=request)
        return f"{self.url}{answer.deferred_file.url}"

    def download(self) -> bytes:
        reply = self.http.get(self.prepare_download())
        reply.raise_for_status()
        return reply.content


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
    for _ in range(CHANGES):
        time.sleep(rng.uniform(0, 2 * pause))
        rate, steps, scaling = (
            rng.uniform(0.01, 0.5),
            rng.randint(20, 300),
            rng.choice(["max", "zscore"]),
        )
        seconds.append(student.change(rate=rate, iterations=steps, scaling=scaling))
        answers.append((rate, steps, scaling, student.scene))
        if student.heard.count(b"private") != student.heard.count(b"private%02d" % number):
            raise RuntimeError(f"Student {number} was sent someone else's column.")
    together.wait()  # checking takes processor time, so it waits until all the timing is done
    for rate, steps, scaling, scene in answers:
        shown = unpack(scene)["runs"][0]["frames"]["equation"][-5:-1]
        np.testing.assert_allclose(
            shown, _by_the_book(frame.to_numpy(), rate, steps, scaling), 1e-8
        )
    together.wait()
    student.socket.close()
    return seconds


def _by_the_book(rows: Floats, rate: float, steps: int, scaling: str) -> Floats:
    X, y = rows[:, :-1], rows[:, -1]
    shift, divisor = (X.mean(0), X.std(0)) if scaling == "zscore" else (0, X.max(0))
    return np.asarray(gradient_descent((X - shift) / divisor, y, rate, steps)[0] / divisor)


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

    def improve() -> None:
        with (analyst := Student(server, 4)).socket:
            analyst.change(source="king county", features=["grade"])
            analyst.rerun(page_name="improve")
        if b"bumps on the map" not in analyst.heard:
            raise RuntimeError("The search did not end.")

    def leave() -> None:
        neighbour.socket.close()
        time.sleep(idle)

    stages: dict[str, Callable[[], object]] = {
        "does nothing": lambda: time.sleep(idle / 5),
        f"uploads {len(table) / 1e6:.0f} MB": lambda: neighbour.upload("large.csv", table),
        "downloads it": download,
        "leaves": leave,
    }
    stages |= {"runs Improve": improve} if rows == LARGE_ROWS else {}
    with student.socket:
        return {name: clicks_during(student, work) for name, work in stages.items()}


def _megabytes(server: Server) -> float:
    return float(psutil.Process(server.pid).memory_info().rss / 1e6)


def main() -> None:
    linger = ["--server.disconnectedSessionTTL", str(LINGER_SECONDS)]
    print(f"A third of the students upload {UPLOAD_ROWS:,} rows. {os.cpu_count()} cores.")
    with serve(streamlit_command() + linger) as server:
        for size, pause in ((1, 0.0), (STUDENTS, 3.0), (STUDENTS, 0.0), (STUDENTS, 0.0)):
            times, peak = hold_class(server, size, pause)
            time.sleep(LINGER_SECONDS + 20)
            pace = f"a change every {pause:g} s" if pause else "no pauses"
            print(
                f"{size:2} at once, {pace:20} median {np.median(times):5.0f} ms, "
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
