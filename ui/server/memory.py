"""Give departed users' memory back, even when the server is idle."""

import asyncio
import ctypes
import gc
import platform
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import pyarrow as pa
from streamlit import runtime

TIDY_SECONDS = 15


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    gc.freeze()  # the libraries stay for good, so collections can skip them
    task = asyncio.create_task(_keep_tidy())
    yield
    task.cancel()


async def _keep_tidy() -> None:
    while True:
        await asyncio.sleep(TIDY_SECONDS)
        drop_expired_sessions(runtime.get_instance())
        gc.collect()
        await asyncio.sleep(1)  # a dropped session frees its uploads from the event loop
        gc.collect()
        pa.default_memory_pool().release_unused()
        if platform.libc_ver()[0] == "glibc":  # it keeps freed pages unless asked for them
            ctypes.CDLL(None).malloc_trim(0)


def drop_expired_sessions(server: Any) -> None:
    """Streamlit itself does this only when another user leaves, and offers no public way."""
    server._session_mgr._session_storage._cache.expire()
