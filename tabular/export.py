"""A table as a CSV file that is safe to open in a spreadsheet."""

import io

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

# A spreadsheet runs a cell that starts like this, unless the cell is only a signed number.
FORMULA = r"^\s*[=+\-@]|^[\t\r]"
SIGNED_NUMBER = r"^ *[+\-]?[$€£]?[\d.,' ]*([eE][+\-]?\d+)?%? *$"


def to_csv(frame: pd.DataFrame, for_excel: bool = True) -> bytes:
    """UTF-8, with a mark if Excel is to read it. A formula gets a leading '."""
    columns = [pa.array(frame[name], from_pandas=True) for name in frame.columns]
    names = _as_text(pa.array(list(map(str, frame.columns)))).to_pylist()
    out = io.BytesIO(b"\xef\xbb\xbf" * for_excel)
    out.seek(0, io.SEEK_END)
    pyarrow.csv.write_csv(pa.table([_as_text(column) for column in columns], names=names), out)
    return out.getvalue()


def _as_text(column: pa.Array) -> pa.Array:
    if pa.types.is_floating(column.type) or pa.types.is_integer(column.type):
        return column
    text = column.cast(pa.string())
    starts = pc.match_substring_regex(text, FORMULA)
    if not pc.any(starts).as_py():
        return text
    runs = pc.and_not(starts, pc.match_substring_regex(text, SIGNED_NUMBER))
    return pc.if_else(runs, pc.binary_join_element_wise("'", text, ""), text)
