"""What separates the cells of a text file, judged from its first lines."""

import re
from collections import Counter

import numpy as np
from clevercsv.detect import Detector

from .spelling import split_number

NO_DELIMITER = "\x1f"  # a file of one column is split at a character that it does not contain
SNIFFED_CHARACTERS = 8_000
WIDE_LINE = 200  # cells
SPACED_NUMBERS = re.compile(r" *+-?\d++(?:,\d++)?(?: ++-?\d++(?:,\d++)?)++ *")


def find_delimiter(lines: list[str]) -> str:
    if declared := re.fullmatch(r'"?sep=([,;\t| ])"?[,;\t]*', lines[0], re.I):
        return declared[1]
    lines = [line for line in lines if not line.startswith("# ")] or lines
    # The sniffer would split a lone column at the marks in its numbers: 1,200 or 72,5.
    if not re.search("[,;|\t]", lines[0]) and lines[1:] and all(map(_is_one_number, lines[1:])):
        spaced = all(len(line.split()) == len(lines[0].split()) > 1 for line in lines)
        return " " if spaced else NO_DELIMITER
    # Or split "72,5 310,25" at its commas, although only the spaces leave whole numbers.
    by_comma = (cell for line in lines for cell in line.split(","))
    if all(map(SPACED_NUMBERS.fullmatch, lines)) and not all(map(_is_one_number, by_comma)):
        return " "
    candidates = _candidates(lines)
    if len(candidates) < 2:
        return candidates[0] if candidates else NO_DELIMITER
    enough = np.searchsorted(np.cumsum([len(line) for line in lines]), SNIFFED_CHARACTERS)
    sniffed = (line[: SNIFFED_CHARACTERS // 3] for line in lines[: max(3, int(enough))])
    sample = "\n".join(sniffed).replace("\0", "")
    dialect = Detector().sniff(sample, delimiters=candidates)
    return (dialect and dialect.delimiter) or candidates[0]


def usual_width(lines: list[str], delimiter: str) -> tuple[int, int]:
    """The row length that accounts for the most cells, and how many of the lines have it."""
    unquoted = re.sub(r'"(?<![^\n,;|\t ]")(?:[^"]++|"")*+"', "_", "\n".join(lines)).split("\n")
    widths = Counter(len(line.split(None if delimiter == " " else delimiter)) for line in unquoted)
    # However wide one line is, it does not outweigh lines that agree.
    shared = [(width, count) for width, count in widths.items() if width > 1 and count > 1]
    rivals = [item for item in widths.items() if not shared or item[1] > 1 or item[0] < WIDE_LINE]
    return max(rivals, key=lambda item: item[0] * item[1] ** 1.5)


def _is_one_number(line: str) -> bool:
    return split_number(line) is not None and "\t" not in line


def _candidates(lines: list[str]) -> list[str]:
    """The delimiters worth offering to the sniffer.

    Commas and spaces also occur inside numbers, and it would cut "1 200,5 €" at them. So they are
    offered only where they split more lines evenly than the rarer characters do.
    """
    even: dict[str, int] = {}
    for delimiter in "\t;|, ":
        holding = [line for line in lines if delimiter in line or '"' in line]
        width, count = usual_width(holding, delimiter)
        if delimiter == " ":  # a title, or a column of names, is no evidence
            width = usual_width(lines, " ")[0] if re.search(r"\d", "".join(holding)) else 1
        if width > 1 and (delimiter not in ", " or count > max(even.values(), default=0)):
            even[delimiter] = count
    return [delimiter for delimiter in even if even[delimiter] >= 0.6 * max(even.values())]
