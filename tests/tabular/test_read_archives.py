"""Which table a zip opens on, and how files that are not tables are named."""

import bz2
import gzip
import io
import lzma
import pickle
import sqlite3
import tarfile
import zipfile

import numpy as np
import pandas as pd
import pytest

from core.errors import InputError
from playground.opening import open_file
from playground.project_file import write_project
from playground.session import Session
from playground.sources import File
from playground.status import reading_notes
from tabular import ReadOptions, read_table
from tabular.command import predict
from tabular.model.scoring import score_file
from tabular.table import ReadError
from tests.models import trained
from tests.tabular.workbooks import HOUSES, archive, xlsx

TRAIN = "size,price\n1,10\n2,20\n4,40\n"
KAGGLE = {
    "h/": "",
    "h/data_description.txt": "size: in square feet\n" * 50,
    "h/sample_submission.csv": "Id,price\n" + "1,2\n" * 50,
    "h/test.csv": "Id,size\n" + "7,3\n8,5\n" * 9,
    "h/train.csv": TRAIN,
    "h/.train.csv": "",
    "__MACOSX/h/._train.csv": "\0\5",
}
TABLES = ("h/sample_submission.csv", "h/test.csv", "h/train.csv")


def test_a_kaggle_zip_opens_on_train_and_says_so():
    table = read_table(archive(KAGGLE), "a")
    assert (table.sheets, list(table.frame["price"])) == (TABLES, [10, 20, 40])
    assert reading_notes(table) == [
        "Read 3 rows and 2 columns (file h/train.csv, encoding ascii, names from row 1).",
        'Read "h/train.csv", one of 3 tables in the zip.',
    ]


@pytest.mark.parametrize("choice", ["h/test.csv", "test.csv"])
def test_another_table_can_be_chosen(choice):
    table = read_table(archive(KAGGLE), "a", ReadOptions(sheet=choice))
    assert (table.sheet, list(table.kinds), table.notes) == ("h/test.csv", ["Id", "size"], [])


def test_the_houses_to_price_are_in_test():
    model = trained(data := archive(KAGGLE))
    assert list(score_file(model, data, "a").results["prediction"].round(6))[:2] == [30, 50]
    assert len(score_file(model, data, "a", ReadOptions(sheet="train.csv")).results) == 3
    with pytest.raises(ReadError, match="no column size") as refusal:  # never train instead
        score_file(model, archive(KAGGLE | {"h/test.csv": "Id,age\n1,2"}), "a")
    assert (refusal.value.sheets, refusal.value.sheet) == (TABLES, "h/test.csv")


@pytest.mark.parametrize(
    ("names", "chosen"),
    [
        (["small.csv", "large.csv"], "large.csv"),
        (["houses.csv", "notes.txt"], "houses.csv"),
        (["houses.txt", "README.txt", "map.png"], "houses.txt"),
        (["houseTrain.csv", "latest.csv"], "houseTrain.csv"),
        (["latest.csv", "test.csv"], "latest.csv"),
        (["houses"], "houses"),
        (["a.csv", "my project.json"], "a.csv"),
    ],
)
def test_failing_a_name_the_largest_is_taken(names, chosen):
    data = archive({name: TRAIN + "5,50\n" * place for place, name in enumerate(names)})
    session = Session()
    open_file(session, File.of("a.zip", data))
    assert session.workspace.table(session.settings.data).sheet == chosen


def test_the_command_says_which_table_it_priced(tmp_path, capsysbinary):
    (tmp_path / "m").write_bytes(trained(TRAIN).to_bytes())
    (tmp_path / "z").write_bytes(archive(KAGGLE))
    assert predict([str(tmp_path / "m"), str(tmp_path / "z")]) == 0
    out, err = capsysbinary.readouterr()
    assert len(out.splitlines()) == 19 and b'Read "h/test.csv", one of 3' in err


def test_workbooks_and_zips_inside_offer_their_own_tables():
    book = xlsx(A=[["age", "price"], [1, 2], [3, 5]], B=HOUSES)
    data = archive({"a.csv": TRAIN, "b.xlsx": book, "c.zip": archive(KAGGLE)})
    table = read_table(data, "a")
    assert (table.sheet, table.sheets) == ("b.xlsx/A", ("a.csv", "b.xlsx/A", "b.xlsx/B", "c.zip"))
    assert read_table(data, "a", ReadOptions(sheet="c.zip")).sheet == "c.zip/h/train.csv"
    assert "Id" in read_table(data, "a", ReadOptions(sheet="c.zip/h/test.csv")).kinds
    model = trained(data, sheet="b.xlsx/B")
    for houses in (book, archive({"new.xlsx": book})):
        assert list(score_file(model, houses, "a").cells["size"]) == ["1000", "2000", "3000"]


def test_a_zipped_file_is_priced_in_trainings_code_page():
    text = "größe,price\n1,10\n2,20\n4,40\n".encode("cp850")
    model = trained(text, encoding="cp850")
    assert len(score_file(model, archive({"a.csv": text}), "a").results) == 3


@pytest.mark.parametrize(
    ("changes", "choice", "cause"),
    [
        ({}, "gone.csv", 'The zip has no "gone.csv"'),
        ({"h/train.csv": ""}, None, '"train.csv" in the zip: The file is empty'),
        ({"h/train.csv": "a\n1\n2"}, None, "Only one column.*with commas"),
    ],
)
def test_a_refusal_offers_the_other_tables(changes, choice, cause):
    with pytest.raises(ReadError, match=cause) as refusal:
        read_table(archive(KAGGLE | changes), "a", ReadOptions(sheet=choice))
    assert refusal.value.sheets == TABLES


def test_a_project_keeps_a_zip_and_its_choice_of_table():
    session, later = Session(), Session()
    open_file(session, File.of("a.zip", archive(KAGGLE)))
    session.correct_reading(sheet="h/test.csv")
    saved = write_project(session.project, "train")
    open_file(later, File.of("a.playground", saved))
    assert list(later.workspace.table(later.settings.data).kinds) == ["Id", "size"]
    with pytest.raises(InputError, match="a saved project"):
        read_table(saved, "a")


def written(write):
    write(file := io.BytesIO())
    return file.getvalue()


def tar(file):
    with tarfile.open(fileobj=file, mode="w:gz") as packed:
        packed.addfile(tarfile.TarInfo("a.csv"))


def bzip2_zip(file):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_BZIP2) as packed:
        packed.writestr("a.csv", TRAIN)


def database():
    (connection := sqlite3.connect(":memory:")).execute("create table houses (size)")
    return connection.serialize()


def locked(data):
    flags = data.index(b"PK\1\2") + 8
    return data[:flags] + b"\1" + data[flags + 1 :]


FRAME = pd.DataFrame({"size": [1, 2], "price": [3, 4]})
ODT = {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": ""}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\n1 0 obj\n", "a PDF.*Copy the table"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a picture"),
        (b"$FL2@(#) IBM SPSS", "SPSS"),
        (b"HEADER RECORD*******LIBRARY", "SAS"),
        (b"\x89HDF\r\n\x1a\n", "HDF5"),
        (b"7z\xbc\xaf\x27\x1c", "7z.*Unpack"),
        (b"Rar!\x1a\x07\0", "RAR"),
        (database(), "SQLite"),
        (written(FRAME.to_feather), "Feather"),
        (written(lambda file: np.savez(file, a=[1])), "NumPy"),
        (pickle.dumps(FRAME), "pickle.*not opened"),
        (pickle.dumps(FRAME, 2), "pickle"),
        (written(tar), "tar archive"),
        (bz2.compress(b"a,b"), "bzip2"),
        (lzma.compress(b"a,b"), "xz"),
        (FRAME.to_html().encode(), "web page.*save it as xlsx"),
        (FRAME.to_html().encode("utf-16"), "web page"),
        (b'<?xml version="1.0"?>\n<Workbook xmlns="urn:">', "XML spreadsheet"),
        (FRAME.to_xml(parser="etree").encode(), "an XML file"),
        (b'{\n  "format": "regression-playground-model"}', "a saved model"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "Word"),
        (archive({"word/document.xml": "", "a": ""}), "Word"),
        (archive({"Index/Document.iwa": "", "a": ""}), "Numbers"),
        (archive(ODT), "OpenDocument text"),
        (archive({"a.png": "", "b.png": ""}), 'no table: it holds only "a.png" and "b.png"'),
        (archive({}), "holds no files"),
        (locked(archive({"a.csv": TRAIN})), "password"),
        (written(bzip2_zip), "unusual method"),
        (archive(KAGGLE)[:-30], "cut short"),
        (gzip.compress(TRAIN.encode())[:-9], "cut short"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(b"")))), "3 times over"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        read_table(data, "houses.xls")


@pytest.mark.parametrize(
    "name", ["PAR1", "BMI", "BZh9", "RIFF", "MATLAB", "[m2]", "<5km", "{a}", "ÿÿÿÿ"]
)
def test_a_columns_name_is_not_taken_for_a_signature(name):
    assert name in read_table(TRAIN.replace("size", name).encode(), "a").kinds
