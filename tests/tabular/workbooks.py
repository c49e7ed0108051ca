"""Workbooks and zips, made in memory."""

import io
import re
import zipfile

import openpyxl

HOUSES = [["size", "price"], [1000, 150.5], [2000, 250], [3000, 375]]


def xlsx(edit=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(sheet)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return file.getvalue()


def ods(rows, far_rows=1):
    def cell(value):
        kind = "string" if isinstance(value, str) else "float"
        value_attribute = f' office:value="{value}"' * (kind == "float")
        return (
            f'<table:table-cell office:value-type="{kind}"{value_attribute}>'
            f"<text:p>{value}</text:p></table:table-cell>"
        )

    gap = f'<table:table-row table:number-rows-repeated="{far_rows}"><table:table-cell/>'
    body = f"{gap}</table:table-row>".join(
        f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows
    )
    sheet = f'<table:table table:name="A">{body}</table:table>'
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": f"<office:body>{sheet}</office:body>",
        }
    )


def rewritten(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    assert any(re.search(old, part) for part in parts.values())
    return archive({name: re.sub(old, new, part) for name, part in parts.items()})
