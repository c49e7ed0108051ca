"""Every use of a name that Streamlit or Starlette does not promise to keep.

`tests/server/` tries each on a real server. Run it before allowing a newer Streamlit.
"""

import asyncio
import time
import uuid
from tempfile import SpooledTemporaryFile
from typing import Any

from starlette import formparsers
from streamlit import net_util, runtime
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import memory_media_file_storage
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.session_manager import SessionClient
from streamlit.typing import UploadedFile


def came_by_back_or_forward() -> bool:
    """Whether the browser's history started this run of the script."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def release_upload(file: UploadedFile) -> None:
    """Drop Streamlit's copy, which it would hold until the session ends."""
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)


class _UncopiedFile(SpooledTemporaryFile[bytes]):
    def read(self, size: int = -1, /) -> bytes:
        buffer: Any = self._file  # in memory, and `getvalue` shares where `read` copies
        data: bytes = buffer.getvalue() if size < 0 and not self.tell() else buffer.read(size)
        return data


def hand_over_uploads_uncopied() -> None:
    """Copying 200 MB on the event loop would hold up everyone's clicks."""
    parsers: Any = formparsers
    parsers.SpooledTemporaryFile = _UncopiedFile


def drop_expired_sessions() -> None:
    """Streamlit itself does this only when another user leaves."""
    server: Any = runtime.get_instance()
    server._session_mgr._session_storage._cache.expire()


class _EmptyVisitor(SessionClient):
    def __init__(self) -> None:
        self.answered = asyncio.Event()

    def write_forward_msg(self, msg: ForwardMsg) -> None:
        self.answered.set()


async def displace_last_session() -> None:
    """Streamlit's sending loop holds the last session that it served. Make that an empty one."""
    server, visitor = runtime.get_instance(), _EmptyVisitor()
    session_id = server.connect_session(visitor, user_info={})
    server.handle_backmsg(session_id, BackMsg(app_heartbeat=True))
    await visitor.answered.wait()
    server.close_session(session_id)  # which also sweeps away old downloads


def keep_downloads_for(seconds: float) -> None:
    """Streamlit deletes a new download after any two clicks by anyone, fetched or not."""
    files: Any = runtime.get_instance().media_file_mgr
    unused = files._get_inactive_file_ids
    unused_since: dict[str, float] = {}

    def long_unused() -> set[str]:
        nonlocal unused_since
        now = time.monotonic()
        unused_since = {file: unused_since.get(file, now) for file in unused()}
        return {file for file, since in unused_since.items() if now - since >= seconds}

    files._get_inactive_file_ids = long_unused


def give_each_download_its_own_address() -> None:
    """Streamlit tells large files apart by samples, so it can hand over someone else's."""
    storage: Any = memory_media_file_storage
    by_contents = storage._calculate_file_id

    def file_id(data: bytes, mimetype: str, filename: str | None = None) -> str:
        return uuid.uuid4().hex if filename else str(by_contents(data, mimetype))

    storage._calculate_file_id = file_id


def never_ask_for_public_address() -> None:
    """Streamlit would ask an outside host for it, on meeting a page from an unknown origin."""
    lookups: Any = net_util
    lookups.get_external_ip = lambda: None


def local_network_address() -> str | None:
    """From this computer's routing table. Nothing is sent."""
    return net_util.get_internal_ip()
