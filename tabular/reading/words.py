"""Columns of words: yes/no, categories and free text."""

import re
import unicodedata

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from core.arrays import Floats
from tabular.table import DecimalMark

from .cells import Column, each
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


def read_text(column: Column) -> "pd.Series[str]":
    trimmed = pc.utf8_trim_whitespace(column.cells)
    return pd.Series(pc.if_else(pc.equal(trimmed, ""), None, trimmed), dtype="str")


def read_category(column: Column, mark: DecimalMark) -> "pd.Categorical[str]":
    """Spellings that differ by case or padding are one level, shown in the commonest of them."""
    spellings, codes = column.distinct
    labels = [_label(cell, mark) for cell in each(spellings)]
    counts = pd.Series(np.bincount(codes)).groupby(labels, sort=False).sum()
    shown: dict[str, str] = {}
    for label in map(str, counts.sort_values(ascending=False, kind="stable").index):
        shown.setdefault(folded(label), label)
    shown.pop("", None)
    keys = sorted(shown)
    places = {key: place for place, key in enumerate(keys)}
    level_codes = np.array([places.get(folded(label), -1) for label in labels])
    levels = pd.Index([shown[key] for key in keys], dtype="str")
    return pd.Categorical.from_codes(level_codes[codes], levels)


def _label(cell: str, mark: DecimalMark) -> str:
    """The cell without padding. 20, 20.0 and 2e1 are all "20"; 02134 keeps its zero."""
    cell = unicodedata.normalize("NFC", cell).replace("\0", "").replace("\u00a0", " ").strip()
    if re.fullmatch(r"-?\d[\d.,]*[.,]\d+([eE][-+]\d+)?", cell) and (number := split_number(cell)):
        value = number.value(mark if number.fits(mark) else "." if mark == "," else ",")
        return repr(value).removesuffix(".0")
    return cell
