"""What happens once, as the server starts."""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from threadpoolctl import threadpool_limits

from . import addresses, internals, memory

DOWNLOAD_SECONDS = 10.0  # for the browser to start fetching a file that it asked for


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    internals.never_ask_for_public_address()
    internals.keep_downloads_for(DOWNLOAD_SECONDS)
    internals.give_each_download_its_own_address()
    memory.let_freed_memory_go()
    memory.keep_uploads_off_disk()
    # BLAS's threads wait for each other, so one that shares its core can make a fit 100× slower.
    threadpool_limits(max((os.cpu_count() or 1) // 2, 1), "blas")
    freeing = asyncio.create_task(memory.keep_freeing_memory())
    print(addresses.greeting(), flush=True)
    yield
    freeing.cancel()
