"""Columns of words: yes/no, categories and free text."""

import re
import unicodedata

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.api.extensions import ExtensionArray

from ..engine import Floats
from ..table import DecimalMark
from .cells import Column, distinct, each
from .spelling import folded, is_gap, split_number

YES = {"yes", "y", "true", "ja", "oui", "si", "sí", "sì", "sim", "wahr", "vrai"}
NO = {"no", "n", "false", "nein", "nee", "nej", "non", "não", "nao", "falsch", "faux"}
# Alone, these are as likely to be grades or counts, so they never make a column yes/no.
ANSWERS = dict.fromkeys([*YES, "t", "1", "1.0"], 1.0) | dict.fromkeys([*NO, "f", "0", "0.0"], 0.0)


def looks_like_yes_no(column: Column) -> bool:
    words = {folded(cell) for cell in set(column.sample) if not is_gap(cell)}
    allowed = words if words == {"t", "f"} else YES | NO
    return bool(words) and column.all_are(lambda cell: folded(cell) in allowed or is_gap(cell))


def read_yes_no(column: Column) -> Floats:
    spellings, codes = column.distinct
    return np.array([ANSWERS.get(folded(cell), np.nan) for cell in each(spellings)])[codes]


def looks_like_text(column: Column) -> bool:
    """Whether the cells repeat too seldom to be levels, as ids and addresses do."""
    spellings, codes = column.distinct
    keys = pc.utf8_lower(pc.utf8_trim_whitespace(spellings))
    filled = pc.not_equal(keys, "")
    levels = int(pc.count_distinct(keys.filter(filled)).as_py())
    rows = int(filled.to_numpy(zero_copy_only=False)[codes].sum())
    return levels > 2 and levels > (0.9 if levels < 100 else 0.6) * rows


def read_text(column: Column) -> ExtensionArray:
    trimmed = pc.utf8_trim_whitespace(column.cells)
    return pd.array(pc.if_else(pc.equal(trimmed, ""), None, trimmed), dtype="str")


def read_category(column: Column, mark: DecimalMark) -> "pd.Categorical[str]":
    """Spellings that differ by case or padding are one level, shown in the commonest of them."""
    spellings, codes = column.distinct
    # Arrow sorts and groups, since Python would hold up other threads over a million levels.
    labelled = pa.array((_label(cell, mark) for cell in each(spellings)), pa.string())
    labels, label_codes = distinct(pa.chunked_array([labelled]))
    codes = label_codes[codes]
    keys = pa.array(map(folded, each(labels)), pa.string())
    ranking = pa.table({"key": keys, "count": np.bincount(codes)})
    order = pc.sort_indices(ranking, [("key", "ascending"), ("count", "descending")])
    level_keys = pc.unique(keys.take(order))
    level_keys = level_keys.filter(pc.not_equal(level_keys, ""))
    commonest = order.take(pc.index_in(level_keys, keys.take(order)))
    level_codes = pc.index_in(keys, level_keys).fill_null(-1).to_numpy()
    levels = pd.Index(labels.take(commonest), dtype="str")
    return pd.Categorical.from_codes(level_codes[codes], levels)


def _label(cell: str, mark: DecimalMark) -> str:
    """The cell without padding. 20, 20.0 and 2e1 are all "20"; 02134 keeps its zero."""
    cell = unicodedata.normalize("NFC", cell).replace("\0", "").replace("\u00a0", " ").strip()
    if re.fullmatch(r"-?\d[\d.,]*[.,]\d+([eE][-+]\d+)?", cell) and (number := split_number(cell)):
        value = number.value(mark if number.fits(mark) else "." if mark == "," else ",")
        return repr(value).removesuffix(".0")
    return cell
