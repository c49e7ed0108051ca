from benchmarks.classroom import CHANGES, hold_class, sit_beside_a_large_table
from benchmarks.driver import serve


def test_students_on_one_server_each_get_their_own_numbers():
    with serve() as server:  # each student checks every answer against the literal loop
        times, _ = hold_class(server, size=5, pause=0)
    assert len(times) == 5 * (CHANGES + 1)  # and a reload each


def test_a_student_is_answered_while_another_uploads_and_downloads():
    with serve() as server:  # the other checks that the download is whole
        stages = sit_beside_a_large_table(server, rows=2000, idle=0)
    assert [name.split()[0] for name in stages] == ["does", "uploads", "downloads", "leaves"]
