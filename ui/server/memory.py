"""Keep uploads off the disk, and give departed users' memory back even on an idle server."""

import asyncio
import ctypes
import gc
import platform

import pyarrow as pa
from starlette.formparsers import MultiPartParser

from . import internals

SWEEP_SECONDS = 15.0


def keep_uploads_off_disk() -> None:
    """Starlette moves any upload over 1 MB to a temporary file. Streamlit enforces the limit."""
    MultiPartParser.spool_max_size = 0  # never
    internals.hand_over_uploads_uncopied()


async def keep_freeing_memory() -> None:
    gc.freeze()  # the libraries stay for good, so collections can skip them
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        internals.drop_expired_sessions()
        await internals.displace_last_session()
        await asyncio.to_thread(_free_memory)  # off the event loop, which serves everyone


def _free_memory() -> None:
    gc.collect()  # a dropped session lets go of its files as it is collected
    gc.collect()
    pa.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":  # it keeps freed pages unless asked for them
        ctypes.CDLL(None).malloc_trim(0)
