"""Keep uploads off the disk, and give departed users' memory back even on an idle server."""

import asyncio
import ctypes
import gc
import platform
import sys

import pyarrow as pa
from starlette.formparsers import MultiPartParser

from . import internals

SWEEP_SECONDS = 15.0
SPARE_BYTES = 4 * 2**20
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # from malloc.h
# Elsewhere `libc_ver` opens Python's own executable, which a Microsoft Store alias refuses.
_IS_GLIBC = sys.platform == "linux" and platform.libc_ver()[0] == "glibc"
_GLIBC = ctypes.CDLL(None) if _IS_GLIBC else None


def keep_uploads_off_disk() -> None:
    """Starlette moves any upload over 1 MB to a temporary file. Streamlit enforces the limit."""
    MultiPartParser.spool_max_size = 0  # never
    internals.hand_over_uploads_uncopied()


def let_freed_memory_go() -> None:
    """Arrow's allocator and glibc's keep a heap for each thread, which a sweep cannot empty."""
    if _GLIBC:
        pa.set_memory_pool(pa.system_memory_pool())
        _GLIBC.mallopt(M_ARENA_MAX, 1)  # no more heaps than there are already
        # Left to itself, glibc raises these after a large file, until each heap may keep 64 MB.
        _GLIBC.mallopt(M_TRIM_THRESHOLD, SPARE_BYTES)
        _GLIBC.mallopt(M_MMAP_THRESHOLD, SPARE_BYTES)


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
    if _GLIBC:  # it keeps freed pages unless asked for them
        _GLIBC.malloc_trim(0)
