"""Send downloads uncompressed.

Streamlit would gzip them in the thread that serves everyone: seconds for a large table.
"""

from starlette.types import ASGIApp, Receive, Scope, Send


class PlainDownloads:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and "/media/" in scope["path"]:
            scope["headers"] = [item for item in scope["headers"] if item[0] != b"accept-encoding"]
        await self.app(scope, receive, send)
