"""What passes between a tab and the server: edits, sheets, files and greetings."""

import asyncio
from urllib.parse import urlencode

import pytest
from pytest import approx
from starlette.exceptions import HTTPException
from starlette.requests import Request

from benchmarks.student import unpack
from playground.player.scenes import train_scene
from playground.project_file import write_index
from playground.sources import File
from tests.playground.eight_houses import FILE, opened
from ui.player import component, shortcuts
from ui.tab import keeper, routes
from ui.tab.tab import Tab


@pytest.fixture(autouse=True)
def returned():
    yield routes.RETURNED
    routes.RETURNED.clear()


def request(secret, *pieces, fingerprint="", **query):
    waiting = [*pieces, b""]

    async def receive():
        return {"type": "http.request", "body": waiting.pop(0), "more_body": bool(waiting)}

    scope = {
        "type": "http",
        "headers": [(b"x-tab", secret.encode())],
        "query_string": urlencode(query).encode(),
        "path_params": {"fingerprint": fingerprint},
    }
    return Request(scope, receive)


def keep(monkeypatch, tab, **greeting):
    """What the keeper is sent, and whether the page is drawn afresh."""
    sent = {}

    def mount(data, **_):
        sent.update(data)
        return {"greeting": greeting}

    monkeypatch.setattr(keeper.st.components.v2, "component", lambda *_, **__: mount)
    return sent, keeper.keep(tab)


def greeting_from(earlier, **more):
    index = write_index(earlier.session.project, "train").decode()
    return {"secret": earlier.secret, "index": index, "isNewPage": False} | more


def test_each_of_the_players_edits_is_applied_once(monkeypatch):
    tab, edits = Tab(opened(hand="houses")), []
    monkeypatch.setattr(component, "tab", lambda: tab)
    monkeypatch.setattr(component.st, "session_state", {"player": {"edits": edits}})
    edits.append({"id": "a", "changes": {"rate": 0.3, "hasWebgl": False}})
    edits.append({"id": "b", "grip": "add 0", "at": [1000, 200]})
    component._apply_edits("player")
    edits.append({"id": "c", "changes": {"iterations": 7}})
    component._apply_edits("player")
    settings = tab.session.settings
    assert (settings["rate"], settings["iterations"], len(settings["edits"])) == (0.3, 7, 1)
    assert (tab.last_edit, tab.has_webgl, tab.session.notices) == ("c", False, [])

    sent = {}
    monkeypatch.setattr(component.st.components.v2, "component", lambda *_, **__: sent.update)
    component.play(train_scene(tab.session.workspace, settings, False), "player")
    names = "lastEdit", "hasWebgl", "visit", "secret", "version"
    expected = ["c", False, tab.visit, tab.secret, component.version_of(settings)]
    assert [unpack(sent["data"])[name] for name in names] == expected


def test_a_sheet_is_only_for_the_tabs_current_settings():
    tab = Tab(opened())
    version = component.version_of(tab.session.settings)

    def ask(secret=tab.secret, grip="ball"):
        return shortcuts._sheet(request(secret, grip=grip, version=version))

    sheet = unpack(ask().body)
    assert sheet["frames"]["across"].reshape(3, 3, -1)[:, 0, 0] == approx(sheet["axes"][0])
    assert ask().headers["cache-control"] == "no-store"
    assert unpack(ask(grip="move 99").body) is None
    with pytest.raises(HTTPException, match="404"):
        ask("")
    tab.session.change(rate=0.2)
    with pytest.raises(HTTPException, match="409"):
        ask()


def test_the_scene_ahead_is_the_one_that_the_change_brings_and_changes_nothing():
    tab = Tab()

    def ahead(changes):
        version = component.version_of(tab.session.settings)
        return unpack(shortcuts._ahead(request(tab.secret, changes=changes, version=version)).body)

    before, scene = tab.session.settings, ahead('{"rate": 0.03, "iterations": 9, "rows": 5}')
    assert tab.session.settings == before
    tab.session.try_change(rate=0.03, iterations=9)
    assert scene["version"] == component.version_of(tab.session.settings)
    run = tab.session.workspace.run(tab.session.settings)
    assert scene["runs"][0]["frames"]["cost"] == approx(run.cost_after(range(10)))
    assert [ahead(text) for text in ('{"rate": -1}', '{"rate": "x"}', "{", "3")] == [None] * 4
    tab.session.change(optimizer="adam")
    assert ahead('{"rate": 0.5}') is None
    tab.session.open_lesson(2, 3)
    assert ahead('{"rate": 0.5}')["runs"][0]["verdict"] is None


def test_a_tab_is_told_of_its_files_and_sent_them_whole(monkeypatch, returned):
    tab, other, key = Tab(opened()), Tab(), FILE.fingerprint
    monkeypatch.setattr(routes, "PIECE_BYTES", 7)

    async def fetch():
        response = await routes._send(request(tab.secret, fingerprint=key))
        return b"".join([piece async for piece in response.body_iterator])

    assert asyncio.run(fetch()) == FILE.data
    assert asyncio.run(routes._send(request(other.secret, fingerprint=key))).status_code == 404
    assert asyncio.run(routes._list(request(""))).body == b"[]" and not returned
    assert asyncio.run(routes._list(request(tab.secret))).body == f'["{key}"]'.encode()
    assert list(returned[tab.secret]) == [key]


def test_files_that_a_tab_sends_back_are_held_within_the_limits(monkeypatch, returned):
    monkeypatch.setattr(routes, "MAX_FILE_BYTES", 6)
    monkeypatch.setattr(routes, "MAX_HELD_BYTES", 10)

    def put(*pieces, secret="mine"):
        return asyncio.run(routes._receive(request(secret, *pieces))).status_code

    assert (put(b"a", secret=""), put(b"abc", b"defg"), put(b"abc", b"def")) == (400, 413, 204)
    first = returned["mine"]
    assert (put(b"12345"), put(b"1234")) == (413, 204)
    routes._let_go("mine", id(first))  # the earlier file's timer
    assert [file.data for file in returned["mine"].values()] == [b"abcdef", b"1234"]
    routes._let_go("mine", id(returned["mine"]))
    assert not returned


def test_the_history_counts_changes_but_not_pauses(monkeypatch):
    tab, counts = Tab(opened()), []
    for change in ({}, {"step": 3}, {"rate": 0.2}, {}, {"rate": 0.3}):
        tab.session.change(**change)
        sent, is_afresh = keep(monkeypatch, tab)
        counts.append(sent["changes"])
    assert counts == [0, 0, 1, 1, 2] and not is_afresh and sent["files"] == [FILE.fingerprint]
    back = {"id": "a", "secret": "", "wentTo": "rate=0.07"}
    assert keep(monkeypatch, tab, **back)[1] and tab.session.settings["rate"] == 0.07
    sent, is_afresh = keep(monkeypatch, tab, **back)
    assert (sent["changes"], sent["answered"], is_afresh) == (2, "a", False)


@pytest.mark.parametrize(
    ("more", "rate"),
    [({}, 0.15), ({"isNewPage": True}, 0.07), ({"isNewPage": True, "isOvertaken": True}, 0.15)],
)
def test_only_a_new_pages_address_wins_over_the_earlier_work(more, rate):
    earlier, tab = Tab(opened()), Tab()
    tab.session.change(rate=0.07)
    keeper.take_back(tab, greeting_from(earlier, **more))
    assert tab.session.settings["rate"] == rate
    assert tab.session.project.file(FILE.fingerprint).name == "houses.csv"


@pytest.mark.parametrize("is_new_page", [False, True])
def test_a_reload_does_not_open_the_commands_file_again(is_new_page):
    earlier, tab = Tab(opened()), Tab(incoming=(FILE, None))
    keeper.take_back(tab, greeting_from(earlier, isNewPage=is_new_page))
    assert (tab.incoming is None) == is_new_page


def test_an_interrupted_upload_is_carried_on_or_named():
    earlier = Tab(files_taken=1, complaints={"upload": "Not loaded."})
    keeper.take_back(tab := Tab(), greeting_from(earlier, taken=1, sending="a.csv"))
    assert tab.session.notices == ["The upload of a.csv was cut short. Upload it again."]
    assert not tab.complaints
    keeper.take_back(tab := Tab(), greeting_from(earlier, taken=0, sending="a.csv"))
    assert (tab.complaints, tab.session.notices) == (earlier.complaints, [])
    earlier.incoming = File.of("a.csv", b"x,y\n1,2\n"), None
    keeper.take_back(tab := Tab(), greeting_from(earlier, taken=1))
    assert tab.incoming == earlier.incoming
