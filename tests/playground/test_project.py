"""Work is never lost: the session's actions, and the project file."""

import io
import json
import random
import zipfile
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from pytest import approx

from core import InputError
from playground import pins, pricing, project
from playground.opening import open_file
from playground.player.scenes import train_scene
from playground.project_file import read_project, write_project
from playground.session import Session
from playground.settings import Settings
from playground.sources import File
from playground.status import data_list, status_line
from playground.views.house import appraise, inputs, whole_house

VERSION_1 = Path(__file__).with_name("project_v1.playground")
OTHER = File.of("other.csv", b"area,rooms,SalePrice\n1,2,3\n4,6,5\n9,8,7\n2,2,2\n")


@pytest.fixture
def file(sales_csv):
    return File.of("sales.csv", sales_csv)


@pytest.fixture
def session(file):
    opened = Session()
    open_file(opened, file)
    opened.change(rate=0.05, ridge=2.0, degrees=(("area", 2),), filters=(("rooms", 2.0, None),))
    return opened


def following(link):
    reader = Session()
    reader.open_link(dict(parse_qsl(link)))
    return reader


def test_each_file_keeps_its_own_settings_and_a_new_one_starts_fresh(session, file):
    mine = session.settings
    open_file(session, OTHER)
    assert session.settings.descent == Settings().descent and not session.settings["filters"]
    assert list(data_list(session.project).values())[-2:] == ["other.csv", "sales.csv"]
    session.switch_to(mine.data.table)
    assert session.settings == mine
    session.switch_to("valley")
    open_file(session, file)
    assert session.settings == mine


def test_a_links_settings_wait_for_the_right_file(session, file):
    reader = following(session.address())
    open_file(reader, OTHER)
    assert not reader.settings["filters"] and "wait for it" in reader.notices[0]
    assert "sales.csv (not loaded)" in data_list(reader.project).values()
    open_file(reader, file)
    assert reader.settings == session.settings


def test_a_newer_copy_of_the_links_file_gets_its_settings(session, file):
    reader = following(session.address())
    open_file(reader, File.of("Sales (1).csv", file.data + b"121,300,900,2,west,no,2021-01-01\n"))
    assert reader.settings.terms == session.settings.terms and "differs" in reader.notices[0]


def test_trying_and_undoing_loses_no_choice(session):
    mine = session.settings
    session.choose_target("area")
    session.choose_target("rooms")
    session.choose_target("SalePrice")
    assert session.settings == mine
    session.correct_reading(header_row=0)
    assert session.settings["target"] != "SalePrice"
    session.correct_reading(header_row=1)
    assert session.settings == mine.changed(header_row=1)
    session.correct_reading(kinds=(("area", "text"),))
    session.correct_reading(kinds=())
    assert session.settings.terms == mine.terms


def test_a_run_that_blew_up_does_not_set_the_length(session):
    def unticked():
        return train_scene(session.workspace, session.settings, True).length.otherwise

    session.change(iterations=None)
    assert unticked() == session.workspace.run(session.settings).steps_to_converge
    session.change(rate=5.0)
    assert unticked() == 250


@pytest.mark.parametrize("number", [3, 8])
def test_a_lesson_is_left_for_what_came_before_it(session, number):
    mine = session.settings
    session.open_lesson(number)
    inside = session.address()
    session.open_lesson(0)
    session.open_link(dict(parse_qsl(inside)))  # Back
    session.open_lesson(8)
    session.switch_to("king county")
    assert session.settings.view.lesson == 8
    session.open_lesson(0)
    assert session.settings == mine


def test_only_a_link_with_no_version_2_is_a_short_one():
    assert following("lesson=1").settings["features"] == ("size",)
    assert following("v=1&lesson=1").settings["features"] == ("size",)
    assert len(following("v=2&lesson=1").settings["features"]) == 4


def test_pins_outlive_bad_settings_and_a_missing_file(session):
    session.pin()
    session.change(features=())
    runs, notes = pins.pinned_runs(session)
    assert [run.name for run in runs] == ["Run 1"] and not notes and not pins.can_pin(session)
    rowless = Session()
    rowless.adopt(project.Project(pins=session.project.pins))
    assert "Run 1 cannot be drawn" in pins.pinned_runs(rowless)[1][0]


def test_past_the_limit_on_memory_the_oldest_rows_go_and_their_settings_stay(
    session, file, monkeypatch
):
    monkeypatch.setattr(project, "MAX_HELD_BYTES", len(file.data) + 60)
    mine = session.settings
    open_file(session, OTHER)
    assert len(session.project.files) == 2
    open_file(session, File.of("third.csv", OTHER.data + b"3,3,3\n"))
    assert [each.name for each in session.project.files] == ["other.csv", "third.csv"]
    assert "the rows of sales.csv were let go" in session.notices[-1]
    open_file(session, file)
    assert session.settings == mine


def test_past_the_limit_on_tables_the_oldest_is_named_and_its_rows_go(session):
    for number in range(100):
        open_file(session, File.of(f"{number}.csv", OTHER.data + b"3,3,%d\n" % number))
        said = " ".join(session.notices)
        assert ("forgotten" in said) == (number >= 23) and ("sales.csv" in said) == (number == 23)
    assert len(session.project.files) == project.MOST_TABLES
    assert read_project(write_project(session.project, "train")).project == session.project


def test_removing_a_file_forgets_all_of_it(session):
    session.pin()
    pricing.type_house(session, {}, "area", 1234.0)
    session.remove_table()
    assert b"sales" not in zipfile.ZipFile(
        io.BytesIO(write_project(session.project, "train"))
    ).read("project.json")
    assert session.project == project.Project().showing(Settings())


def price(session):
    model = session.workspace.model(session.settings)
    return appraise(
        model, whole_house(model, pricing.typed_house(session), inputs(model).typical)
    ).price


def test_a_saved_project_opens_whole_and_keeps_the_openers_work(session):
    session.pin()
    typical = inputs(session.workspace.model(session.settings)).typical
    pricing.type_house(session, typical, "area", 1234.5)
    pricing.bring_houses(session, OTHER)
    saved = File.of("x.playground", write_project(session.project, "predict"))
    fresh, busy = Session(), Session()
    assert open_file(fresh, saved) == "predict"
    assert fresh.project == session.project and price(fresh) == price(session)
    busy.change(rate=0.01)
    busy.pin()
    open_file(busy, saved)
    assert busy.settings == session.settings
    assert [pin.settings["rate"] for pin in busy.project.pins] == [0.05, 0.01]
    assert busy.project.left_at("generated")["rate"] == 0.01


def test_a_version_1_project_still_opens():
    session = Session()
    assert open_file(session, File.of("old.playground", VERSION_1.read_bytes())) == "predict"
    assert status_line(session.workspace, session.settings).startswith(
        "line.csv · price from 2 terms"
    )
    (pinned, _), _ = pins.pinned_runs(session)
    assert (pinned.run.rate, price(session)) == (0.05, "300.000")
    assert pinned.results["training R²"] == approx(1)


def repacked(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    index = json.loads(parts["project.json"])
    change(index, parts)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in (parts | {"project.json": json.dumps(index)}).items():
            archive.writestr(name, part)
    return out.getvalue()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda index, _: index.update(version=99), "version 99.*Update"),
        (lambda index, _: index.update(pins=7), "damaged.*pins"),
        (lambda index, _: index["settings"].update(rate="__import__('os')"), "α cannot be"),
        (lambda _, parts: parts.popitem(), "cut short or damaged"),
        (lambda _, parts: parts.update({max(parts, key=len): b"x,y\n1,2"}), "has been changed"),
        (
            lambda _, parts: parts.update({max(parts, key=len): bytes(201 * 2**20)}),
            "limit of 200 MB",
        ),
        (None, "cut short or damaged"),
    ],
)
def test_a_bad_project_is_refused_by_cause_and_changes_nothing(session, change, cause):
    data, before = VERSION_1.read_bytes(), session.project
    with pytest.raises(InputError, match=cause):
        open_file(session, File.of("x", repacked(data, change) if change else data[:-40]))
    assert session.project is before


@pytest.mark.parametrize("key", ["dropout", "ridge2"])  # the second is like a known one
@pytest.mark.parametrize("place", ["settings", "pins", "tables"])
def test_a_projects_unknown_setting_is_named(place, key):
    def change(index, _):
        queries = {"pins": index["pins"][0]["settings"], "tables": index["tables"][0]}
        queries.get(place, index["settings"])[key] = "0.9"

    session, data = Session(), VERSION_1.read_bytes()
    open_file(session, File.of("x", data))
    whole = session.project
    assert not session.notices
    open_file(session := Session(), File.of("x", repacked(data, change)))
    assert session.project == whole and f"without '{key}'" in session.notices[0]


def test_random_damage_to_a_project_is_refused_or_harmless():
    rng, original = random.Random(0), VERSION_1.read_bytes()
    whole, refused = read_project(original).project, 0
    for _ in range(400):
        data = bytearray(original)
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            assert read_project(bytes(data)).project == whole
        except InputError:
            refused += 1
    assert refused > 200


def test_a_file_brought_into_a_lesson_keeps_its_changes(session):
    session.open_lesson(8)
    open_file(session, OTHER)
    session.change(rate=0.02)
    session.open_lesson(0)
    assert session.settings["rate"] == 0.05
    session.switch_to(f"upload {OTHER.fingerprint}")
    assert session.settings["rate"] == 0.02


def test_a_project_zipped_again_in_another_order_opens(session):
    out, reader = io.BytesIO(), Session()
    saved = zipfile.ZipFile(io.BytesIO(write_project(session.project, "train")))
    with zipfile.ZipFile(out, "w") as again:
        for name in saved.namelist()[::-1]:
            again.writestr(name, saved.read(name))
    open_file(reader, File.of("again.playground", out.getvalue()))
    assert reader.settings == session.settings


def test_a_removed_pin_comes_back_to_its_place_and_newer_ones_stay(session):
    for rate in (0.01, 0.02, 0.03):
        session.change(rate=rate)
        session.pin()
    earlier = session.project.pins
    session.unpin(earlier[1])
    assert session.project.with_pins_back(earlier).pins == earlier
    session.unpin(earlier[2])
    session.change(rate=0.04)
    session.pin()  # which takes the name Run 2
    back = session.project.with_pins_back(earlier).pins
    assert [pin.settings["rate"] for pin in back] == [0.01, 0.02, 0.03, 0.04]
    assert len({pin.name for pin in back}) == 4 and back[-1] == session.project.pins[-1]
