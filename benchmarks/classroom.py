"""Thirty students on one server, each speaking Streamlit's own protocol on loopback."""

import json
import os
import random
import threading
import time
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

from .driver import Server, serve, streamlit_command

STUDENTS, CHANGES, UPLOAD_ROWS = 30, 12, 50_000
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

    def rerun(self, query: str = "") -> float:
        message, self.heard = BackMsg(), b""
        message.rerun_script.query_string = query
        message.rerun_script.widget_states.widgets.extend(self.states.values())
        start = time.perf_counter()
        self.socket.send(message.SerializeToString())
        while not (reply := self._receive()).HasField("script_finished"):
            if reply.HasField("new_session"):
                self.session_id = reply.new_session.initialize.session_id
            element = reply.delta.new_element
            if (kind := element.WhichOneof("type")) in ("exception", "alert"):
                raise RuntimeError(f"Student {self.number} was shown {element}")
            if kind in ("bidi_component", "file_uploader"):
                self.ids[kind] = getattr(element, kind).id
            if kind == "bidi_component":
                self.scene = element.bidi_component.bytes
        return time.perf_counter() - start

    def change(self, **changes: Any) -> float:
        edit = json.dumps({"edit": {"id": str(time.time()), "changes": changes}})
        self.states["player"] = WidgetState(id=self.ids["bidi_component"], json_value=edit)
        return self.rerun()

    def upload(self, name: str, data: bytes) -> None:
        message = BackMsg()
        request = message.file_urls_request
        request.request_id, request.session_id = "1", self.session_id
        request.file_names.append(name)
        self.socket.send(message.SerializeToString())
        while not (reply := self._receive()).HasField("file_urls_response"):
            pass
        urls = reply.file_urls_response.file_urls[0]
        headers = {"X-Xsrftoken": self.token}
        sent = self.http.put(self.url + urls.upload_url, files={name: data}, headers=headers)
        sent.raise_for_status()
        state = self.states["upload"] = WidgetState(id=self.ids["file_uploader"])
        state.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(data), file_id=urls.file_id, file_urls=urls
        )
        self.rerun()
        self.change(held_out=0)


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
        shown = unpack(scene)["lanes"][0]["take"]["equation"][-5:-1]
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
