"""Serve the player's scripts and Plotly from this server, so the page needs no other host."""

import gzip
import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

import plotly
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ..server.addresses import path_of

STATIC = Path(__file__).with_name("static")
SCRIPTS = {path.name: path for path in sorted(STATIC.glob("*.js"))}
# Chromium then compiles a script on another thread as it arrives, while Streamlit is starting.
COMPILE_AT_ONCE = b"//# allFunctionsCalledOnLoad\n"

# The address changes with the contents, so browsers may keep a copy for good.
_contents = b"".join(path.read_bytes() for path in SCRIPTS.values()) + plotly.__version__.encode()
FOLDER = f"player/{hashlib.sha256(_contents).hexdigest()[:12]}"
SCRIPTS["plotly.min.js"] = Path(str(files("plotly") / "package_data" / "plotly.min.js"))


def routes() -> list[Route]:
    # The loader numbers its tries, to get past a browser's memory of one that failed.
    return [Route(path_of(FOLDER, "{attempt:int}", "{name}"), _serve)]


def _serve(request: Request) -> Response:
    if not (path := SCRIPTS.get(request.path_params["name"])):
        return Response(status_code=404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Content-Encoding": "gzip"}
    return Response(_compressed(path), headers=headers, media_type="text/javascript")


@cache
def _compressed(path: Path) -> bytes:
    """Once, and not again for each student as a class arrives."""
    return gzip.compress(COMPILE_AT_ONCE + path.read_bytes(), compresslevel=4)
