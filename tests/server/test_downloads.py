import asyncio

import pytest
from playwright.sync_api import expect
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response

from benchmarks import driver
from benchmarks.student import Student
from ui.server.downloads import PIECE_BYTES, DownloadsInPieces


def test_a_download_goes_uncompressed_and_lets_others_in_between_its_pieces(houses_csv):
    app = DownloadsInPieces(GZipMiddleware(Response(houses_csv, media_type="text/csv")))
    scope = {"type": "http", "path": "/media/a.csv", "headers": [(b"accept-encoding", b"gzip")]}
    pieces, sent_at_others_turn = [], []

    async def send(message):
        pieces.append(message.get("body", b""))

    async def someone_else():
        sent_at_others_turn.append(len(b"".join(pieces)))

    async def both():
        await asyncio.gather(app(scope, None, send), someone_else())

    asyncio.run(both())
    assert b"".join(pieces) == houses_csv
    assert sent_at_others_turn == [PIECE_BYTES]


def test_a_download_outlasts_other_users_clicks_and_is_the_users_own(start, houses_csv):
    server = start()
    lines = houses_csv.split(b"\n")
    lines[10_000], lines[10_001] = lines[10_001], lines[10_000]
    students = Student(server, 2), Student(server, 3)
    files = houses_csv, b"\n".join(lines)
    for student, data in zip(students, files, strict=True):
        student.upload("houses.csv", data)
        student.open_rows()
    first, second = (student.prepare_download() for student in students)
    for _ in range(3):
        students[1].rerun(page_name="data")
    for student, address, own in zip(students, (first, second), files, strict=True):
        assert student.http.get(address).content.replace(b'"', b"") == own.replace(b'"', b"")


@pytest.mark.skipif(not driver.CHROMIUM, reason="No Chromium on PATH.")
def test_a_table_has_no_download_but_the_apps_own(start):
    with driver.chromium() as browser:
        page = driver.new_page(browser)
        page.goto(f"{start().url}/data?v=1&data_tab=Rows")
        driver.settle(page)
        page.get_by_test_id("stDataFrame").last.hover()
        expect(page.get_by_role("button", name="Search").last).to_be_visible()
        expect(page.get_by_role("button", name="Download the table")).to_be_visible()
        assert not page.get_by_role("button", name="Download as CSV").count()
