"""Answer the player's request for a sheet, without a rerun, while the hand is still moving."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from core import InputError
from playground.player.grips import grip_of
from playground.settings import Settings
from playground.workspace import Workspace

from ..server.addresses import path_of
from ..tab.routes import PRIVATE, SECRET
from ..tab.tab import TABS
from .message import pack


def routes() -> list[Route]:
    return [Route(path_of("sheet"), _sheet)]


def version_of(settings: Settings) -> str:
    """A sheet suits only the scene that was drawn from the same settings."""
    return str(hash(settings))


def _sheet(request: Request) -> Response:
    if not (tab := TABS.get(request.headers.get(SECRET, ""))):
        return Response(status_code=404)
    settings, asked = tab.session.settings, request.query_params
    if asked.get("version") != version_of(settings):
        return Response(status_code=409)
    workspace = Workspace(tab.session.workspace.files)  # a rerun may be using the session's own
    workspace.learn_from(tab.session.workspace)
    try:
        sheet = grip_of(asked.get("grip", ""), workspace, settings, tab.has_webgl).sheet()
    except InputError:
        sheet = None
    data = pack(vars(sheet) if sheet else None)
    return Response(data, headers=PRIVATE | {"Content-Encoding": "identity"})
