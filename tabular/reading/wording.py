"""Short lists and counts for notes and error messages."""

from collections.abc import Iterable

LONGEST_QUOTE = 40


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= LONGEST_QUOTE else f'"{text[: LONGEST_QUOTE - 1]}…"'


def listed(items: Iterable[str], most: int = 4) -> str:
    """'a, b and c', or 'a, b, c, d and 7 more'."""
    shown = list(items)
    if len(shown) > most:
        shown = [*shown[:most], f"{len(shown) - most:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def named(names: Iterable[str]) -> str:
    return listed(map(quoted, names))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def rows_named(indexes: Iterable[int]) -> str:
    """'row 3' or 'rows 3 and 8', counting from 1 as a spreadsheet does."""
    numbers = [str(index + 1) for index in indexes]
    return f"{'row' if len(numbers) == 1 else 'rows'} {listed(numbers)}"


def formulas_without_values(names: Iterable[str]) -> str:
    return (
        f"The formulas in {named(names)} were saved without their values. "
        "Open the workbook in Excel or LibreOffice, recalculate it and save it again."
    )
