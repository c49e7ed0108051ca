"""A tab keeps a copy of its files in its own memory, and sends them back if the server lost them.

Each request carries the tab's secret in a header, so no address ever leads to anyone's rows.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable

from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from core.limits import MAX_FILE_BYTES
from playground.project import MAX_HELD_BYTES
from playground.sources import File

from ..server.addresses import path_of
from ..server.downloads import PIECE_BYTES
from .tab import TABS

SECRET, PRIVATE = "X-Tab", {"Cache-Control": "no-store"}  # a browser's cache is on disk
WAIT_SECONDS = 120  # for a tab that has sent files to come and claim them

RETURNED: dict[str, dict[str, File]] = {}


def routes() -> list[Route]:
    return [
        Route(path_of("tab"), _list),
        Route(path_of("tab", "{fingerprint}"), _send),
        Route(path_of("tab"), _receive, methods=["PUT"]),
    ]


async def _list(request: Request) -> Response:
    """What the server still has. It is set aside, as its session may be about to expire."""
    files = tab.session.project.files if (tab := TABS.get(request.headers.get(SECRET, ""))) else ()
    if tab:
        _set_aside(tab.secret, files)
    return JSONResponse([file.fingerprint for file in files], headers=PRIVATE)


async def _send(request: Request) -> Response:
    tab = TABS.get(request.headers.get(SECRET, ""))
    if not (file := tab and tab.session.project.file(request.path_params["fingerprint"])):
        return Response(status_code=404)

    async def pieces() -> AsyncIterator[bytes]:
        for start in range(0, len(file.data), PIECE_BYTES):
            yield file.data[start : start + PIECE_BYTES]
            await asyncio.sleep(0)  # everyone else's turn

    return StreamingResponse(pieces(), headers=PRIVATE | {"Content-Encoding": "identity"})


async def _receive(request: Request) -> Response:
    if not (secret := request.headers.get(SECRET)):
        return Response(status_code=400)
    earlier = sum(len(file.data) for file in RETURNED.get(secret, {}).values())
    pieces, room = [], min(MAX_FILE_BYTES, MAX_HELD_BYTES - earlier)
    async for piece in request.stream():
        pieces.append(piece)
        if (room := room - len(piece)) < 0:
            return Response(status_code=413)
    _set_aside(secret, [await asyncio.to_thread(lambda: File.of("", b"".join(pieces)))])
    return Response(status_code=204)


def _set_aside(secret: str, files: Iterable[File]) -> None:
    # A new value each time, so that only the latest timer lets them go.
    held = RETURNED[secret] = RETURNED.get(secret, {}) | {file.fingerprint: file for file in files}
    asyncio.get_running_loop().call_later(WAIT_SECONDS, _let_go, secret, id(held))


def _let_go(secret: str, which: int) -> None:
    if id(RETURNED.get(secret)) == which:
        RETURNED.pop(secret, None)
