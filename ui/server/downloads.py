"""Send a large download without holding up other users."""

import asyncio

from starlette.types import ASGIApp, Message, Receive, Scope, Send

PIECE_BYTES = 1 << 18


class DownloadsInPieces:
    """Sent whole, a file is copied on the event loop. Gzipped, it takes a core for seconds."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "/media/" not in scope["path"]:
            await self.app(scope, receive, send)
            return

        async def send_in_pieces(message: Message) -> None:
            if body := message.get("body"):
                for start in range(0, len(body), PIECE_BYTES):
                    piece = body[start : start + PIECE_BYTES]
                    await send({**message, "body": piece, "more_body": True})
                    await asyncio.sleep(0)  # everyone else's turn
                message = {**message, "body": b""}
            await send(message)

        headers = [item for item in scope["headers"] if item[0] != b"accept-encoding"]
        await self.app({**scope, "headers": headers}, receive, send_in_pieces)
