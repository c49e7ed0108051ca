"""A DataFrame saved in each kind of file, by writers that are not the project's."""

import gzip
import io
import json
import struct

import pandas as pd

from tests.tabular.workbooks import archive

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def csv(frame):
    return frame.to_csv(index=False).encode()


def stata(frame, version=118, **options):
    file = io.BytesIO()
    frame.to_stata(file, write_index=False, version=version, **options)
    return file.getvalue()


def as_json(frame, orient="records", **options):
    return frame.to_json(orient=orient, date_format="iso", **options).encode()


def xlsb(frame):
    """The fewest records of the binary format that make a workbook. LibreOffice opens it."""

    def record(kind, body=b""):
        def sevens(number):
            return (
                bytes([number & 127 | 128]) + sevens(number >> 7)
                if number > 127
                else bytes([number])
            )

        return sevens(kind) + sevens(len(body)) + body

    def text(value):
        return struct.pack("<I", len(value)) + value.encode("utf-16-le")

    def cell(column, value):
        start = struct.pack("<II", column, 0)  # with its style
        if pd.isna(value):
            return b""
        if isinstance(value, bool):
            return record(4, start + bytes([value]))
        if isinstance(value, int | float):
            return record(5, start + struct.pack("<d", value))
        return record(6, start + text(str(value)))

    def links(kind, target):
        return (
            '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
            f'<Relationship Id="rId1" Type="{RELATIONS}/{kind}" Target="{target}"/></Relationships>'
        )

    rows = b"".join(
        record(0, struct.pack("<IIH3xI", number, 0, 300, 0))
        + b"".join(cell(*each) for each in enumerate(row))
        for number, row in enumerate([list(frame), *frame.astype(object).to_numpy().tolist()])
    )
    extent = record(148, struct.pack("<4I", 0, len(frame), 0, frame.shape[1] - 1))
    listed = record(156, struct.pack("<II", 0, 1) + text("rId1") + text("Houses"))
    return archive(
        {
            "[Content_Types].xml": (
                '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
                '<Default Extension="bin" '
                'ContentType="application/vnd.ms-excel.sheet.binary.macroEnabled.main"/></Types>'
            ),
            "_rels/.rels": links("officeDocument", "xl/workbook.bin"),
            "xl/_rels/workbook.bin.rels": links("worksheet", "worksheets/sheet1.bin"),
            "xl/workbook.bin": record(131)
            + record(143)
            + listed
            + record(144)
            + record(157, bytes(26))
            + record(132),
            "xl/worksheets/sheet1.bin": (
                record(129) + extent + record(145) + rows + record(146) + record(130)
            ),
        }
    )


WRITERS = {
    "gz": lambda frame: gzip.compress(csv(frame)),
    "zip": lambda frame: archive({"data/houses.csv": csv(frame), "README.txt": "Hello"}),
    "gz in a zip": lambda frame: archive({"houses.csv.gz": gzip.compress(csv(frame))}),
    "parquet": lambda frame: frame.to_parquet(),
    "parquet in row groups": lambda frame: frame.to_parquet(row_group_size=7, compression="zstd"),
    "parquet in a zip": lambda frame: archive({"houses.parquet": frame.to_parquet()}),
    "stata 10": lambda frame: stata(frame, 114),
    "stata 14": stata,
    "json": as_json,
    "json in utf-16": lambda frame: as_json(frame, indent=2).decode().encode("utf-16"),
    "json lines": lambda frame: as_json(frame, lines=True).replace(b"\n", b"\r\n\r\n"),
    "json lines, gz": lambda frame: gzip.compress(as_json(frame, lines=True)),
    "json by column": lambda frame: as_json(frame, "columns"),
    "json by row": lambda frame: as_json(frame, "index"),
    "json, split": lambda frame: as_json(frame, "split"),
    "json with a schema": lambda frame: as_json(frame, "table", index=False),
    "json from a service": lambda frame: b'{"n": 1, "found": {"homes": %b}}' % as_json(frame),
    "json lists": lambda frame: json.dumps(
        {
            name: list(cells.values())
            for name, cells in json.loads(as_json(frame, "columns")).items()
        }
    ).encode(),
    "xlsb": xlsb,
}
