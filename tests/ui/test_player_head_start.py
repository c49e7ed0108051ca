"""The player's scripts load with the page, and its questions are answered without a rerun."""

import asyncio
import re

import pytest
from starlette.responses import Response

from benchmarks.student import unpack
from tests.playground.eight_houses import opened
from tests.ui.test_tab_messages import request
from ui.player import assets, component, shortcuts
from ui.player.early import EarlyPlayer
from ui.tab.tab import Tab

PAGE = b"<head><title>A</title></head><body></body>"
ASKED = [b"accept-encoding", b"if-none-match", b"if-modified-since", b"range", b"cookie"]


def served(media_type="text/html", content=PAGE, **scope):
    """The request's headers that reach the app, and the reply's headers and body."""
    seen, sent = [], []

    async def app(scope, receive, send):
        seen.extend(name for name, _ in scope["headers"])
        await Response(content, media_type=media_type)(scope, receive, send)

    async def send(message):
        sent.append(message)

    usual = {"type": "http", "method": "GET", "path": "/", "headers": [(n, b"") for n in ASKED]}
    asyncio.run(EarlyPlayer(app)(usual | scope, None, send))
    return seen, dict(sent[0]["headers"]), sent[1]["body"]


@pytest.mark.parametrize("path", ["/", "/compare"])
def test_a_page_with_a_player_is_sent_whole_with_its_scripts_named(path):
    seen, headers, body = served(path=path)
    text = body.decode()
    assert seen == [b"cookie"] and b"content-length" not in headers
    assert text.startswith("<head><title>A</title><link")
    assert text.endswith("</script></head><body></body>")
    links = re.findall(rf'<link rel="(\w+)" as="script" href="\./{assets.FOLDER}/0/(.+?)">', text)
    modules = {file.name for file in assets.STATIC.glob("*.js")} - {"loader.js"}
    assert set(links) == {("preload", "plotly.min.js"), *(("modulepreload", n) for n in modules)}
    assert f'import("./{assets.FOLDER}/0/player.js")' in text


@pytest.mark.parametrize("scope", [{"path": "/data"}, {"method": "HEAD"}, {"type": "websocket"}])
def test_other_requests_pass_untouched(scope):
    seen, headers, body = served(**scope)
    assert (seen, int(headers[b"content-length"]), body) == (ASKED, len(PAGE), PAGE)


@pytest.mark.parametrize("media_type", ["text/plain", None])
def test_a_reply_that_is_no_page_keeps_its_length(media_type):
    assert served(media_type, b"Busy")[1][b"content-length"] == b"4"


def test_the_pages_are_found_under_a_base_path(monkeypatch):
    monkeypatch.setattr("ui.server.addresses.st.get_option", {"server.baseUrlPath": "class"}.get)
    paths = "/class/", "/class/compare", "/"
    assert [b"<link" in served(path=path)[2] for path in paths] == [True, True, False]


def asked(tab, path, **query):
    answer = next(route.endpoint for route in shortcuts.routes() if route.path == path)
    reply = answer(request(tab.secret, version=component.version_of(tab.session.settings), **query))
    assert reply.headers["cache-control"] == "no-store"
    assert reply.headers["content-encoding"] == "identity"
    return unpack(reply.body)


def test_the_scene_ahead_is_of_the_tabs_own_file_at_the_typed_step():
    tab = Tab(opened())
    scene = asked(tab, "/ahead", changes='{"step": 2}')
    assert (scene["step"]["value"], scene["secret"]) == (2, tab.secret)


@pytest.mark.parametrize("path", ["/ahead", "/sheet"])
def test_an_empty_question_has_an_empty_answer(path):
    assert asked(Tab(), path) is None


@pytest.mark.parametrize("has_webgl", [False, True])
def test_the_scene_ahead_is_in_3d_only_with_webgl(has_webgl):
    tab = Tab(has_webgl=has_webgl)
    tab.session.change(cost_view="bowl")
    panels = asked(tab, "/ahead", changes='{"rate": 0.03}')["panels"]
    assert any("scene" in panel["figure"]["layout"] for panel in panels) == has_webgl
