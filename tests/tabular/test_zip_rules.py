"""Which of a zip's files are tables, which one it opens on, and how far it is unpacked."""

import gzip

import pytest

from core.errors import InputError
from tabular import ReadOptions, read_table
from tabular.table import ReadError
from tests.tabular.test_read_archives import TRAIN, locked
from tests.tabular.workbooks import HOUSES, archive, xlsx

SURE = "csv tsv tab data parquet pq dta jsonl ndjson xls xlsx xlsm xlsb ods CSV csv.gz tsv.zip"
POSSIBLE = "txt dat json geojson gz zip TXT csv.txt"
ABOUT = "README read_me licence License description dictionary codebook metadata meta-data"


def read(data, sheet=None, scoring=False):
    return read_table(data, "a", ReadOptions(sheet=sheet), scoring=scoring)


def growing(*names):
    return archive({name: TRAIN + "5,50\n" * place for place, name in enumerate(names)})


def refused(data, sheet=None):
    with pytest.raises(ReadError) as refusal:
        read(data, sheet)
    return refusal.value


@pytest.mark.parametrize("ending", SURE.split())
def test_a_tables_ending_wins_over_a_larger_text_file(ending):
    table = read(growing(f"a.{ending}", "b.txt"))
    assert table.notes == [f'Read "a.{ending}", one of 2 tables in the zip.']


@pytest.mark.parametrize("ending", POSSIBLE.split())
def test_what_may_be_a_table_is_offered_but_not_preferred(ending):
    table = read(growing("a.csv", f"b.{ending}"))
    assert (table.sheet, table.sheets) == ("a.csv", ("a.csv", f"b.{ending}"))


@pytest.mark.parametrize(
    "name",
    [
        *("__MACOSX/b.csv", "d/__MACOSX/b.csv", ".b.csv", "d/.git/b.csv", "~$b.xlsx", "d/~$b.xlsx"),
        *("b.csv.bak", "bcsv", "b.png", "project.json", "d/project.json", "datapackage.json"),
        *("xl/b.png", "xl/b.xml.old", "d/xl/b.xml", "d/content.xml", "mimetype"),
        *(f"the {word}.txt" for word in ABOUT.split()),
    ],
)
def test_what_is_not_offered(name):
    assert read(growing("a.csv", name)).sheets == ("a.csv",)


@pytest.mark.parametrize(
    "name", ["./b.csv", "../b.csv", "b~$.csv", "readme/b.txt", "my project.txt", "codebook.csv"]
)
def test_what_only_looks_hidden_or_descriptive_is_offered(name):
    assert read(growing("z.csv", name)).sheets == (name, "z.csv")


def test_a_folder_does_not_count_against_a_lone_file():
    assert read(archive({"d/": "", "d/houses": TRAIN})).sheet == "d/houses"


@pytest.mark.parametrize(
    ("winner", "larger", "scoring"),
    [
        *((f"{word}.csv", "a.csv", False) for word in ("train", "TRAINING", "train2", "train/b")),
        *(
            case
            for word in ("test", "testing", "toPredict", "score", "unseen")
            for case in [(f"{word}.csv", "a.csv", True), ("a.csv", f"{word}.csv", False)]
        ),
        ("a.csv", "train.csv", True),
        ("test.csv", "train_test.csv", True),
        ("train.csv", "train_test.csv", False),
        ("train.txt", "a.csv", False),
        ("test.txt", "submission.csv", False),
        ("a.csv", "test_submissions.csv", True),
        ("a.txt", "train_dictionary.csv", False),
    ],
)
def test_a_name_outweighs_a_size(winner, larger, scoring):
    assert read(growing(winner, larger), scoring=scoring).sheet == winner


def test_size_is_judged_unpacked():
    varied = TRAIN + "".join(f"{n},{n**3}\n" for n in range(30))
    assert read(archive({"a.csv": varied, "b.csv": TRAIN + "5,50\n" * 200})).sheet == "b.csv"


@pytest.mark.parametrize(
    ("choice", "path"),
    [("x.csv", "x.csv"), ("y.csv", "b/y.csv"), ("x.csv.txt", "x.csv.txt"), ("c/y.csv", "c/y.csv")],
)
def test_a_choice_is_a_whole_path_or_else_a_whole_name(choice, path):
    data = growing("a/x.csv", "ay.csv", "b/y.csv", "c/y.csv", "x.csv", "x.csv.txt")
    assert read(data, choice).sheet == path


def test_a_gz_in_a_zip_keeps_the_zips_other_tables_on_offer():
    table = read(archive({"test.csv": TRAIN, "train.csv.gz": gzip.compress(TRAIN.encode())}))
    assert (table.sheet, table.sheets) == ("train.csv.gz", ("test.csv", "train.csv.gz"))


def test_a_workbook_is_listed_by_sheet_only_if_it_has_several():
    two = xlsx(A=HOUSES, B=[["age", "rent"], [1, 2], [3, 5]])
    data = archive({"d/one.xlsx": xlsx(A=HOUSES), "d/two.xlsx": two})
    table = read(data, "d/one.xlsx")
    assert (table.sheet, table.sheets) == ("d/one.xlsx", ("d/one.xlsx", "d/two.xlsx"))
    assert list(read(data, "d/two.xlsx/B").kinds) == ["age", "rent"]
    error = refused(data, "d/two.xlsx/C")
    assert str(error).startswith('"two.xlsx" in the zip: ')
    assert (error.sheet, error.sheets) == (None, ("d/one.xlsx", "d/two.xlsx/A", "d/two.xlsx/B"))
    assert read(archive({"b.xlsx": two})).notes == ['Read "b.xlsx/A", one of 2 tables in the zip.']


@pytest.mark.parametrize(
    ("data", "start"),
    [
        (locked(growing("train.csv", "z.csv")), "The zip is protected by a password. Unpack"),
        (archive({"train.csv": b"\x1f\x8b\x08", "z.csv": TRAIN}), '"train.csv" in the zip: The'),
    ],
    ids=["locked", "damaged"],
)
def test_a_table_that_cannot_be_unpacked_leaves_the_others_on_offer(data, start):
    error = refused(data)
    assert str(error).startswith(start)
    assert (error.sheet, error.sheets) == ("train.csv", ("train.csv", "z.csv"))


def test_three_layers_are_unpacked():
    data = gzip.compress(archive({"a.csv.gz": gzip.compress(TRAIN.encode())}))
    assert list(read(data).frame["price"]) == [10, 20, 40]


@pytest.mark.parametrize("pack", [gzip.compress, lambda text: archive({"a.csv": text})])
def test_a_file_may_unpack_to_exactly_the_limit(pack, monkeypatch):
    monkeypatch.setattr("tabular.reading.archive.MAX_FILE_BYTES", len(TRAIN))
    assert len(read(pack(TRAIN.encode())).frame) == 3
    with pytest.raises(InputError, match="unpacks to more"):
        read(pack(TRAIN.encode() + b"\n"))


def test_a_zip_may_hold_ten_thousand_files():
    files = {"a.csv": TRAIN} | dict.fromkeys(map(str, range(9_999)), "")
    assert read(archive(files)).sheet == "a.csv"
    with pytest.raises(InputError, match="more than 10,000 files"):
        read(archive(files | {"b": ""}))
