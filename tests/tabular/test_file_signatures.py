"""Each kind of file that is not read is known by its start, and comes with its own remedy."""

import pytest

from core.errors import InputError
from tabular import read_table
from tests.tabular.workbooks import archive

OPEN_DOCUMENT = "application/vnd.oasis.opendocument."
STARTS = {
    "a PDF.*Copy the table": [b"\r\n %PDF-1.4", b"\xef\xbb\xbf%PDF-1.4"],
    "a picture.*Type its table": [
        *(b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*", b"RIFF\n\1\0\0WEBP", b"BM6\n\1\0\0\0\0\0"),
        *(b"\0\0\0\x18ftyp" + brand for brand in (b"heic", b"avif", b"mif1")),
    ],
    r"a text document \(RTF\).*Copy the table": [b"{\\rtf1\\ansi"],
    "an SPSS file.*as a Stata file": [b"$FL2@(#)", b"$FL3@(#)"],
    "a SAS file.*Export the table": [bytes(12) + b"\xc2\xea\x81\x60"],
    "an SQLite database.*Export the table": [b"SQLite format 3\0"],
    "an Access database.*Export the table": [b"\0\1\0\0Standard Jet", b"\0\1\0\0Standard ACE"],
    "a Feather.*Load it in Python": [b"ARROW1\0\0", b"FEA1\0", b"\xff\xff\xff\xff\x78\0"],
    "a MATLAB file.*writetable": [b"MATLAB 5.0 MAT-file", b"MATLAB 7.3 MAT-file"],
    "an HDF5 file.*Load it in Python": [b"\x89HDF\r\n"],
    "a NumPy file.*Load it in Python": [b"\x93NUMPY"],
    "a Python pickle": [b"\x80\2]", b"\x80\3}", b"\x80\3(", b"\x80\4\x95", b"\x80\5\x95"],
    "an R data file.*write.csv": [b"RDX2\n", b"RDX3\n", b"RDA2\n", b"X\n\0\0\0\2", b"X\n\0\0\0\3"],
    "a RAR archive.*Unpack": [b"Rar!\x1a\x07"],
    "a tar archive.*Unpack": [b"a".ljust(257, b"\0") + b"ustar" + v for v in (b"\x0000", b"  \0")],
    "a bzip2 archive.*Unpack": [b"BZh11AY&SY", b"BZh91AY&SY"],
    "an xz archive.*Unpack": [b"\xfd7zXZ\0"],
    "a Zstandard archive.*Unpack": [b"\x28\xb5\x2f\xfd"],
    "a saved model.*Upload in the sidebar": [b'{"format": "regression-playground-model"}'],
    "an XML spreadsheet.*Open it in Excel": [b"\n<?xml?>" + b"\n" * 900 + b"<ss:Workbook>"],
    "a web page.*a table: open it in Excel.*download the file itself": [
        *(b"<!DOCTYPE html>", b"\n <HTML>", b"<head>", b"<meta a>", b"<style>", b"<div>"),
        *(b'<?xml version="1.0"?>\n<html>', b"MIME-Version: 1.0"),
    ],
    "an XML file.*Import it": [b"\n<?xml?><tables>", b"<!DOCTYPE houses>"],
    "a Word document.*Copy the table": [archive({"word/document.xml": "", "a.txt": ""})],
    "a PowerPoint.*Copy the table": [archive({"ppt/presentation.xml": "", "a": ""})],
    "an Apple Numbers.*for Excel": [archive({"Index/Document.iwa": ""})],
    "a saved project.*Upload in the sidebar": [archive({"project.json": ""})],
    "an OpenDocument.*Copy the table": [archive({"mimetype": OPEN_DOCUMENT + "presentation"})],
}
NAMES = (
    "GIF8|II*|MM|RIFF_number|BM_ratio|$FL2|HEADER RECORD|SQLite format 3|ARROW1|FEA1|MATLAB 5.0|"
    "RDX2|X|7z|Rar!|<header>|<division>|MIME|a %PDF-|a <html>|PK|stata_dta|g"
)


@pytest.mark.parametrize("cause", STARTS)
def test_the_kind_and_its_remedy_are_named(cause):
    for start in STARTS[cause]:
        with pytest.raises(InputError, match=f"This is {cause}"):
            read_table(start, "houses.csv")


@pytest.mark.parametrize("name", NAMES.split("|"))
def test_a_name_that_starts_like_a_signature_is_a_name(name):
    assert list(read_table(f"{name},price\n1,10\n2,25\n".encode(), "a").kinds) == [name, "price"]


def test_mustard_is_no_tar_archive():
    text = "size,price,colour\n" + "1,10,red\n" * 25 + "2,2000000000,mustard\n"
    assert text.index("ustar") == 257 and len(read_table(text.encode(), "a").frame) == 26
