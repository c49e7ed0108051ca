"""A reload, Back, a dropped connection and a restart lose nothing."""

import socket
import sys
import threading
from contextlib import nullcontext, suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.driver import (
    ROOT,
    go_to,
    new_page,
    serve,
    settle,
    streamlit_command,
    type_into,
    upload,
)
from ui.cli import FILE_VARIABLE

STATE = "[data-test-connection-state=CONNECTED]"


class Cable:
    """A loopback relay to a server, which can be cut and can be plugged into another."""

    def __init__(self):
        self.listener, self.sockets, self.port = socket.create_server(("127.0.0.1", 0)), [], None
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def plug(self, server):
        self.port = server and urlsplit(server.url).port
        for each in [] if server else self.sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                if not self.port:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self.port))
                self.sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pass, args=ends, daemon=True).start()

    @staticmethod
    def _pass(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def cable():
    made = Cable()
    yield made
    made.plug(None)
    made.listener.close()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def rate(page):
    return page.get_by_label("α", exact=True)


def area(page):
    return page.get_by_role("textbox", name="area", exact=True)


def test_a_reload_keeps_the_work_done_since_the_commands_file(blank_page, tmp_path, sales_csv):
    page, own = blank_page, tmp_path / "own.csv"
    own.write_text("area,rent\n" + "".join(f"{n},{3 * n + n % 4}\n" for n in range(40, 60)))
    with serve(["env", f"{FILE_VARIABLE}={own}", *streamlit_command()]) as server:
        page.goto(server.url)
        expect(page.locator(".rp-formula")).to_contain_text("rent", timeout=60_000)
        upload(page, "sales.csv", sales_csv)
        expect(page.locator(".rp-formula")).to_contain_text("SalePrice")
        type_into(page, "α", "0.033")
        settle(page)
        page.reload()
        settle(page)
        expect(page.locator(".rp-formula")).to_contain_text("SalePrice")
        expect(rate(page)).to_have_value("0.033")


def test_back_counts_while_the_connection_is_down(blank_page, server, cable):
    page = blank_page
    cable.plug(server)
    page.goto(cable.url)
    for typed in ("0.05", "0.06"):
        settle(page)
        type_into(page, "α", typed)
        page.wait_for_url(lambda url, typed=typed: typed in url)
    cable.plug(None)
    expect(page.locator(STATE)).to_have_count(0)
    page.go_back()
    cable.plug(server)
    expect(rate(page)).to_have_value("0.05", timeout=60_000)


@pytest.mark.parametrize("restarts", [False, True])
def test_back_across_pages_counts_while_the_connection_is_down(visit, server, cable, restarts):
    cable.plug(server)
    page = visit(f"{cable.url}/?v=2&rate=0.05")
    type_into(page, "α", "0.06")
    settle(page)
    go_to(page, "Compare")
    expect(page.get_by_text("With scaling")).to_be_visible()
    settle(page)
    entries = page.evaluate("history.length")
    cable.plug(None)
    expect(page.locator(STATE)).to_have_count(0)
    page.go_back()
    page.go_back()
    with serve() if restarts else nullcontext(server) as back_up:
        cable.plug(back_up)
        expect(page.get_by_role("button", name="Pin this run")).to_be_visible(timeout=60_000)
        settle(page)
        expect(rate(page)).to_have_value("0.05")
        assert page.url == f"{cable.url}/?v=2&rate=0.05"
        assert page.evaluate("history.length") == entries
        page.go_forward()
        expect(rate(page)).to_have_value("0.06")


@pytest.fixture
def reading_page(visit, tmp_path, sales_csv):
    """Its server is in the middle of reading an upload, for as long as the file `hold` exists."""
    for name in ("events", "hold"):
        (tmp_path / name).touch()
    launcher = [sys.executable, ROOT / "tests/server/watched_server.py", tmp_path, "streamlit"]
    with serve([*launcher, "run", "streamlit_app.py"]) as server:
        page = visit(server.url)
        upload(page, "sales.csv", sales_csv)
        expect(page.get_by_text("Reading the file")).to_be_visible()
        yield page


def test_a_reload_while_a_file_is_read_keeps_it(reading_page, tmp_path):
    page = reading_page
    page.reload()
    expect(page.get_by_test_id("stAppViewContainer")).to_have_attribute("inert", "")
    expect(page.get_by_test_id("stSidebar")).to_have_css("opacity", "0.4")
    (tmp_path / "hold").unlink()
    expect(page.locator(".rp-formula")).to_contain_text("SalePrice")
    settle(page)
    assert not page.get_by_test_id("stAlert").count()
    assert (tmp_path / "events").read_text().count("reading") == 1


def test_a_file_that_is_read_while_the_reload_is_on_its_way_is_shown(reading_page, tmp_path):
    page, held = reading_page, []
    page.route(page.url, lambda route: held.append(route))
    page.add_init_script("window.isReloaded = true")
    with page.expect_request(page.url):
        page.context.new_cdp_session(page).send("Page.reload")
    (tmp_path / "hold").unlink()
    page.wait_for_timeout(3000)  # the old page hears of the file, but cannot be asked if it has
    held[0].continue_()
    page.wait_for_function("window.isReloaded")
    expect(page.locator(".rp-formula")).to_contain_text("SalePrice")


def test_a_reload_while_a_file_is_sent_says_so_once(visit, server, sales_csv):
    page = visit(server.url)
    page.route("**/upload_file/**", lambda _: None)  # it never arrives
    with page.expect_request("**/upload_file/**"):
        upload(page, "sales.csv", sales_csv)
    page.reload()
    expect(page.get_by_text("The upload of sales.csv was cut short")).to_be_visible()
    settle(page)
    page.reload()
    settle(page)
    assert not page.get_by_test_id("stAlert").count()


def do_some_work(page, sales_csv):
    upload(page, "sales.csv", sales_csv)
    expect(page.locator(".rp-formula")).to_contain_text("SalePrice")
    go_to(page, "Predict")
    area(page).fill("1234")
    area(page).press("Enter")
    settle(page)
    go_to(page, "Train")
    type_into(page, "α", "0.07")
    settle(page)
    page.get_by_role("button", name="Pin this run").click()
    expect(page.get_by_text("Pinned. Change anything")).to_be_visible()
    go_to(page, "Learn")
    press(page, "A flat curve that has not converged")
    expect(page.get_by_text("After 100 steps the curve is flat")).to_be_visible()
    settle(page)
    go_to(page, "Train")
    settle(page)


def expect_the_work(page):
    press(page, "Leave lesson")
    expect(rate(page)).to_have_value("0.07")
    expect(page.get_by_text("Pinned. Change anything")).to_be_visible()
    go_to(page, "Predict")
    expect(area(page)).to_have_value("1234")


def test_a_reload_keeps_the_work_for_this_tab_alone(visit, server, browser, sales_csv):
    page = visit(server.url)
    do_some_work(page, sales_csv)
    page.reload()
    settle(page)
    expect_the_work(page)
    page.reload()
    expect(area(page)).to_have_value("1234")
    stored = page.evaluate("JSON.stringify([sessionStorage, localStorage, document.cookie])")
    assert "sales.csv" in stored and sales_csv.split(b"\n")[1].decode()[:14] not in stored
    with new_page(browser) as stranger:
        stranger.goto(page.url)
        expect(stranger.get_by_text("its rows are not here")).to_be_visible()
        fingerprint = page.url.split("file=")[1][:12]
        assert stranger.request.get(f"{server.url}/tab/{fingerprint}").status == 404


def test_back_undoes_one_real_change(visit, server):
    page = visit(f"{server.url}/?v=1&rate=0.1&utm_source=mail")
    entries = page.evaluate("history.length")
    assert entries == 2 and page.url.endswith("?v=2&rate=0.1")  # the blank page, and this one
    type_into(page, "α", "0.3")
    settle(page)
    for name in ("Reset", "Step", "Step"):
        press(page, name)
    assert "step=2" in page.url
    go_to(page, "Compare")
    expect(page.get_by_text("With scaling")).to_be_visible()
    settle(page)
    assert "/compare?v=2&rate=0.3" in page.url and page.evaluate("history.length") == entries + 2
    page.go_back()
    expect(rate(page)).to_have_value("0.3")
    page.go_back()
    expect(rate(page)).to_have_value("0.1")
    settle(page)
    page.go_forward()
    expect(rate(page)).to_have_value("0.3")
    assert page.evaluate("history.length") == entries + 2
    assert not page.get_by_test_id("stAlert").count()


def test_back_brings_a_removed_pin_back_and_never_takes_one(visit, server):
    page = visit(f"{server.url}/?v=2&compare_tab=pinned")
    removers = page.get_by_role("button", name="Remove Run")
    for typed in ("0.1", "0.2"):
        type_into(page, "α", typed)
        settle(page)
        press(page, "Pin this run")
    go_to(page, "Compare")
    press(page, "Remove Run 1")
    expect(page.get_by_text("Back brings it back")).to_be_visible()
    press(page, "Remove Run 2")
    page.reload()
    settle(page)
    expect(removers).to_have_count(0)
    for back in (["Remove Run 2"], ["Remove Run 1", "Remove Run 2"]):
        page.go_back()
        expect(removers).to_have_text(back, use_inner_text=True)
        settle(page)
    press(page, "Remove Run 2")
    page.evaluate("history.go(-2)")  # over the removal and the change of page at once
    expect(rate(page)).to_have_value("0.2")
    expect(page.get_by_text("Pinned. Change anything")).to_be_visible()
    settle(page)
    page.go_back()  # to before the second was pinned
    expect(rate(page)).to_have_value("0.1")
    go_to(page, "Compare")
    expect(removers).to_have_count(2)


@pytest.mark.parametrize("interruption", ["short drop", "long drop", "restart"])
def test_the_work_comes_back_and_the_next_action_counts(visit, cable, sales_csv, interruption):
    patience = ["--server.disconnectedSessionTTL", "6" if interruption == "long drop" else "120"]
    spare = serve() if interruption == "restart" else nullcontext()
    with serve(streamlit_command() + patience) as first, spare as second:
        cable.plug(first)
        page = visit(cable.url)
        do_some_work(page, sales_csv)
        page.reload()  # so that the tab's copy of the file is not the one that was picked
        settle(page)
        cable.plug(None)
        expect(page.locator(STATE)).to_have_count(0)
        type_into(page, "α", "2")
        page.wait_for_timeout(7000 if interruption == "long drop" else 0)
        cable.plug(second if interruption == "restart" else first)
        expect(page.locator(".rp-verdict")).to_contain_text("Diverging: α = 2 is past")
        expect_the_work(page)


def test_a_reload_after_a_restart_says_what_could_not_be_kept(visit, cable, server, sales_csv):
    with serve() as first:
        cable.plug(first)
        page = visit(cable.url)
        do_some_work(page, sales_csv)
        page.goto("about:blank")
    cable.plug(None)
    cable.plug(server)
    page.go_back()
    expect(page.get_by_text("The rows of sales.csv are not")).to_be_visible()
    upload(page, "sales.csv", sales_csv)
    expect(rate(page)).to_have_value("0.07")
    expect(page.get_by_text("Pinned. Change anything")).to_be_visible()


def test_a_saved_project_brings_back_the_same_screen(visit, server, browser, sales_csv, tmp_path):
    page = visit(server.url)
    do_some_work(page, sales_csv)
    with page.expect_download() as download:
        page.get_by_role("button", name="Save project").first.click()
    download.value.save_as(saved := tmp_path / "work.playground")
    with new_page(browser) as other:
        other.goto(f"{server.url}/data")
        upload(other, saved.name, saved.read_bytes())
        expect(other.get_by_text("A flat curve")).to_be_visible()
        expect_the_work(other)
