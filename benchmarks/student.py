"""A scripted user, who speaks Streamlit's own protocol on loopback."""

import json
import time
from typing import Any

import numpy as np
import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect
from websockets.typing import Subprotocol

from .driver import Server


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
        self._connect(f"seed={number}&held_out=0")

    def _connect(self, query: str) -> None:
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
        self.rerun(query)

    def reload(self) -> float:
        """Come back as a new session, and ask for the earlier work as keeper.js does."""
        start, kept = time.perf_counter(), self.kept
        self.socket.close()
        self._connect(kept["address"])
        greeting = {"id": "1", "secret": kept["secret"], "index": kept["index"], "isNewPage": True}
        state = json.dumps({"greeting": greeting})
        self.states["keeper"] = WidgetState(id=self.ids["keeper"], json_value=state)
        self.rerun()
        return time.perf_counter() - start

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
            if kind == "bidi_component" and element.bidi_component.component_name == "keeper":
                self.ids["keeper"] = element.bidi_component.id
                self.kept: dict[str, Any] = json.loads(element.bidi_component.json)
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
