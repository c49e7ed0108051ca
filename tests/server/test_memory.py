import asyncio
import platform
import tracemalloc

import psutil
import pytest
import requests
from starlette import formparsers
from starlette.datastructures import Headers

from benchmarks.student import Student
from ui.server.memory import keep_uploads_off_disk

FORM = {"Content-Type": "multipart/form-data; boundary=x"}
HEAD = b'--x\r\nContent-Disposition: form-data; name="f"; filename="large.csv"\r\n\r\n'
TAIL = b"\r\n--x--\r\n"


def test_an_upload_never_reaches_the_disk_and_an_oversized_one_is_refused(start, houses_csv):
    server = start("--server.maxUploadSize", "3")
    student = Student(server, 2)
    student.upload("houses.csv", houses_csv)
    with pytest.raises(requests.HTTPError, match="413"):
        student.send_file("large.csv", bytes(3 * 2**20 + 1))

    # With no length declared, the server can only count the bytes as they come.
    reply = student.http.put(
        f"{server.url}/_stcore/upload_file/{student.session_id}/large",
        data=iter([HEAD, bytes(3 * 2**20 + 1), TAIL]),
        headers={"X-Xsrftoken": student.token, **FORM},
    )
    assert reply.status_code == 413
    assert "reading" in server.events and "temporary file" not in server.events


def test_a_received_upload_is_not_copied_on_the_event_loop(monkeypatch):
    monkeypatch.setattr(formparsers, "SpooledTemporaryFile", formparsers.SpooledTemporaryFile)
    monkeypatch.setattr(formparsers.MultiPartParser, "spool_max_size", 1)  # both are put back
    keep_uploads_off_disk()
    piece, count = b"1,2\n" * 10_000, 100

    async def body():
        for chunk in (HEAD, *[piece] * count, TAIL):
            yield chunk

    async def receive():
        form = await formparsers.MultiPartParser(Headers(FORM), body()).parse()
        return await form["f"].read(), tracemalloc.get_traced_memory()[1]

    tracemalloc.start()
    data, peak = asyncio.run(receive())
    tracemalloc.stop()
    assert data == piece * count
    assert peak < 1.5 * len(data)


def test_the_last_users_data_goes_though_nobody_else_comes(start, houses_csv):
    server = start("--server.disconnectedSessionTTL", "1")
    student = Student(server, 2)
    student.upload("houses.csv", houses_csv)
    student.open_rows()
    download = student.prepare_download()
    assert student.http.get(download).ok
    assert not any("freed" in event for event in server.events)
    student.socket.close()
    assert server.eventually(lambda: {"upload freed", "table freed"} <= set(server.events))
    assert server.eventually(lambda: student.http.get(download).status_code == 404)


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Other allocators are left alone.")
def test_the_system_gets_back_what_large_files_took(start, houses_csv):
    server = start("--server.disconnectedSessionTTL", "1")
    names, rows = houses_csv.split(b"\n", 1)

    def visit(copies):
        freed, student = server.events.count("table freed"), Student(server, 2)
        student.upload("houses.csv", names + b"\n" + rows * copies)
        student.socket.close()
        assert server.eventually(lambda: server.events.count("table freed") > freed)

    def megabytes():
        return psutil.Process(server.pid).memory_info().rss / 1e6

    Student(server, 2).upload("few.csv", houses_csv[: houses_csv.index(b"\n", 9000)])
    warm = megabytes()  # with the libraries that load on first use
    visit(40)
    visit(40)
    assert server.eventually(lambda: megabytes() < warm + 25), megabytes() - warm
