"""Answer the player directly, for the two things that a rerun of the page is too slow for."""

import json

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from core import InputError
from playground.player.grips import grip_of
from playground.player.showing import is_instant, scene_on_train
from playground.session import Session

from ..server.addresses import path_of
from ..tab.routes import PRIVATE, SECRET
from ..tab.tab import TABS, Tab
from .component import message_for, version_of
from .message import pack

HEADERS = PRIVATE | {"Content-Encoding": "identity"}


def routes() -> list[Route]:
    return [Route(path_of("sheet"), _sheet), Route(path_of("ahead"), _ahead)]


def _sheet(request: Request) -> Response:
    """While the hand is still moving."""
    tab, session = _asker(request)
    key = request.query_params.get("grip", "")
    try:
        sheet = grip_of(key, session.workspace, session.settings, tab.has_webgl).sheet()
    except InputError:
        sheet = None
    return Response(pack(vars(sheet) if sheet else None), headers=HEADERS)


def _ahead(request: Request) -> Response:
    """The scene that a typed α or length is about to bring. The rerun still makes the change."""
    tab, session = _asker(request)
    try:
        typed = json.loads(request.query_params.get("changes", ""))
        session.change_checked(
            **{n: typed[n] for n in ("rate", "iterations", "step") if n in typed}
        )
        if is_instant(session):
            scene = scene_on_train(session, tab.has_webgl)
            return Response(message_for(scene, tab, session.settings), headers=HEADERS)
    except (ValueError, TypeError):  # the rerun says what is wrong
        pass
    return Response(pack(None), headers=HEADERS)


def _asker(request: Request) -> tuple[Tab, Session]:
    """With a copy of its session, since a rerun may be using the real one."""
    if not (tab := TABS.get(request.headers.get(SECRET, ""))):
        raise HTTPException(404)
    copy = Session(tab.session.project, tab.session.workspace.copy())
    if request.query_params.get("version") != version_of(copy.settings):
        raise HTTPException(409)
    return tab, copy
