"""Start loading the player with the page, and not only once Streamlit has asked for it."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..server.addresses import path_of
from .assets import FOLDER, SCRIPTS

# The loader's first try has these addresses, so it finds the player ready.
HINTS = (
    f'<link rel="{"preload" if "min" in name else "modulepreload"}" as="script" '
    f'href="./{FOLDER}/0/{name}">'
    for name in SCRIPTS
    if name != "loader.js"
)
START = f'<script>import("./{FOLDER}/0/player.js").catch(console.warn)</script>'
TAGS = f"{''.join(HINTS)}{START}</head>".encode()
AS_STORED = b"accept-encoding", b"if-none-match", b"if-modified-since", b"range"


class EarlyPlayer:
    """Adds the tags to the pages that open on a player."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        pages = path_of().rstrip("/") + "/", path_of("compare")
        if scope["type"] != "http" or scope["path"] not in pages or scope["method"] != "GET":
            await self.app(scope, receive, send)
            return

        async def send_with_tags(message: Message) -> None:
            if "headers" in message and "html" in Headers(scope=message).get("content-type", ""):
                del MutableHeaders(scope=message)["content-length"]
            elif "body" in message:
                message["body"] = message["body"].replace(b"</head>", TAGS)
            await send(message)

        headers = [item for item in scope["headers"] if item[0] not in AS_STORED]
        await self.app({**scope, "headers": headers}, receive, send_with_tags)
