"""Files that are not read are named, with the way to get a table out of them."""

import re
from collections.abc import Collection

from ..engine import InputError

HEAD_BYTES = 1_024
UNPACK = "Unpack it, and choose the table inside."
COPY = "Copy the table into a spreadsheet, and save that as CSV or xlsx."
EXPORT = "Export the table as CSV."
FROM_PYTHON = "Load it in Python, and save it as CSV or Parquet."
RESAVE = "Open it in Excel or LibreOffice, and save it as xlsx or CSV."
OPEN = "Open it with Upload in the sidebar, and choose a table here."

# Signatures that are also words go on to bytes that no row of names would have.
BY_START = [
    (rb"\s*%PDF-", "a PDF", COPY),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|\0...ftyp(hei|avif|mif)"
        rb"|BM....\0{4}",
        "a picture",
        "Type its table into a spreadsheet, and save that as CSV or xlsx.",
    ),
    (rb"\{\\rtf", "a text document (RTF)", COPY),
    (rb"\$FL[23]@\(#\)", "an SPSS file", "Export it as CSV, or as a Stata file."),
    (rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}", "a SAS file", EXPORT),
    (rb"SQLite format 3\0", "an SQLite database", EXPORT),
    (rb"\0\x01\0\0Standard (Jet|ACE)", "an Access database", EXPORT),
    (rb"ARROW1\0|FEA1\0|\xff{4}", "a Feather or Arrow file", FROM_PYTHON),
    (rb"MATLAB \d\.\d MAT", "a MATLAB file", "Save the table with writetable."),
    (rb"\x89HDF\r\n", "an HDF5 file", FROM_PYTHON),
    (rb"\x93NUMPY", "a NumPy file", FROM_PYTHON),
    (
        rb"\x80[\x02\x03][c\]}(]|\x80[\x04\x05]\x95",
        "a Python pickle",
        "It could run code, so it is not opened. If you trust it, load it in Python and save it "
        "as CSV or Parquet.",
    ),
    (rb"RD[XA][23]\n|X\n\0\0\0[\x02\x03]", "an R data file", "Save the table with write.csv."),
    (rb"7z\xbc\xaf\x27\x1c", "a 7z archive", UNPACK),
    (rb"Rar!\x1a\x07", "a RAR archive", UNPACK),
    (rb".{257}ustar(\x0000|  \0)", "a tar archive", UNPACK),
    (rb"BZh[1-9]1AY&SY", "a bzip2 archive", UNPACK),
    (rb"\xfd7zXZ\0", "an xz archive", UNPACK),
    (rb"\x28\xb5\x2f\xfd", "a Zstandard archive", UNPACK),
    (rb'\{\s*"format": "regression-playground-model"', "a saved model", OPEN),
    (rb"(?i:\s*<\?xml.*<(\w+:)?workbook)", "an XML spreadsheet", RESAVE),
    (
        rb"(?i:\s*(<\?xml.*)?<(!doctype html|html|table|head|meta|style|div)\b|MIME-Version:)",
        "a web page (HTML)",
        f"If it shows a table: {RESAVE[0].lower()}{RESAVE[1:]} If not, download the file itself.",
    ),
    (
        rb"\s*<(\?xml|!DOCTYPE)",
        "an XML file",
        "Import it into a spreadsheet, and save that as CSV.",
    ),
]
BY_PART = [
    ("word/document.xml", "a Word document", COPY),
    ("ppt/presentation.xml", "a PowerPoint presentation", COPY),
    ("Index/Document.iwa", "an Apple Numbers or Pages file", "Export it as CSV or for Excel."),
    ("project.json", "a saved project", OPEN),
]


def check_start(data: bytes) -> None:
    head = data[:HEAD_BYTES].removeprefix(b"\xef\xbb\xbf")
    for signature, kind, remedy in BY_START:
        if re.match(signature, head, re.S):
            raise refusal(kind, remedy)


def check_parts(names: Collection[str]) -> None:
    """Many programs' files are zips, and are known by what they hold."""
    for part, kind, remedy in BY_PART:
        if part in names:
            raise refusal(kind, remedy)


def refusal(kind: str, remedy: str) -> InputError:
    return InputError(f"This is {kind}, which is not read. {remedy}")
