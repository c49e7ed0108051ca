import os

import pytest

from benchmarks.student import Student, unpack


@pytest.mark.parametrize("stopped", [False, True])
def test_clicks_during_a_long_read_wait_for_it(start, sales_csv, stopped):
    server = start()
    student, other = Student(server, 2), Student(server, 3)
    (server.folder / "hold").touch()
    student.send_file("sales.csv", sales_csv)
    student.click()
    assert server.eventually(lambda: "reading" in server.events)
    runs_before = server.events.count("run")
    if stopped:  # as a dropped connection also does
        student.send(stop_script=True)
    for steps in (21, 22, 23):
        student.click()
        other.change(iterations=steps)  # is not held up, and gives a second read time to start
    assert server.events.count("run") - runs_before <= 3 + stopped  # the three are the other's
    (server.folder / "hold").unlink()
    student.wait()
    assert b"SalePrice" in student.scene
    assert server.events.count("reading") == 1


def test_the_last_of_many_quick_edits_is_the_one_that_stays(start):
    student = Student(start(), 2)
    for steps in range(20, 40):
        student.edit(iterations=steps)
        student.click()
    last_edit = student.states["player"].json_value
    student.wait()
    while f'"{unpack(student.scene)["lastEdit"]}"' not in last_edit:
        student.wait()
    student.rerun()
    assert b"iterations=39" in student.heard


def test_arithmetic_leaves_half_the_cores_to_others(start, sales_csv):
    server = start()
    student = Student(server, 2)
    student.send_file("sales.csv", sales_csv)
    student.rerun()
    assert f"{max(os.cpu_count() // 2, 1)} BLAS threads" in server.events
