import pytest
import requests

from benchmarks.classroom import Student


def test_an_upload_never_reaches_the_disk_and_an_oversized_one_is_refused(start, houses_csv):
    server = start("--server.maxUploadSize", "3")
    student = Student(server, 2)
    student.upload("houses.csv", houses_csv)
    with pytest.raises(requests.HTTPError, match="413"):
        student.send_file("large.csv", bytes(3 * 2**20 + 1))

    # With no length declared, the server can only count the bytes as they come.
    head = b'--x\r\nContent-Disposition: form-data; name="f"; filename="large.csv"\r\n\r\n'
    reply = student.http.put(
        f"{server.url}/_stcore/upload_file/{student.session_id}/large",
        data=iter([head, bytes(3 * 2**20 + 1), b"\r\n--x--\r\n"]),
        headers={"X-Xsrftoken": student.token, "Content-Type": "multipart/form-data; boundary=x"},
    )
    assert reply.status_code == 413
    assert server.events == ["reading"]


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
