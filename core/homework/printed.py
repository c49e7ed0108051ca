"""Numbers as Python, NumPy and Octave print them, each with the error that its digits allow."""

import re
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, as_floats
from ..errors import InputError

LONGEST_TEXT = 4000

_EXPONENT = r"(?:e[-+]?\d{1,3})?"
_PLAIN = rf"(?:\d+\.?\d*|\.\d+){_EXPONENT}|nan|inf"
# Tried in turn until one finds the right count. Each has what it does with a comma.
_SPELLINGS = (
    (_PLAIN, ""),
    (rf"\d{{1,3}}(?:,\d{{3}})+(?:\.\d+)?|{_PLAIN}", ""),
    (rf"\d+,\d+{_EXPONENT}|{_PLAIN}", "."),
)
_COMMON_FACTOR = re.compile(r"\b1\.0+e([-+]\d{1,3}) ?\*")
_NOT_WEIGHTS = re.compile(
    r"columns? \d+(?: (?:through|and) \d+)?|shape=\([\d, ]{0,20}\)"
    r"|(?<=\w)[\[(]\d{1,2}[\])](?= ?[=:])"
)
_ROW_LABELS = re.compile(r"^ {0,4}\d+ (?= *\S)", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Printed:
    values: Floats
    slack: Floats  # half a unit in the last place
    is_single: bool  # whether they were worked out in float32

    @property
    def luck(self) -> float:
        """About the chance that unrelated numbers of the same sizes agree with these."""
        return float(np.prod(2 * self.slack / np.maximum(np.abs(self.values), 2 * self.slack)))


def read_printed(parts: list[str | ArrayLike], count: int) -> Printed:
    """Text is only ever matched against patterns. A number counts as the text that it prints as."""
    text = "\n".join(map(_as_text, parts)).lower().replace("−", "-")
    if len(text) > LONGEST_TEXT:
        raise InputError(f"That is over {LONGEST_TEXT:,} characters. Give only the weights and b.")
    readings = [_numbers_in(text, *spelling) for spelling in _SPELLINGS]
    numbers = next((each for each in readings if len(each) == count), None)
    if numbers is None:
        raise InputError(
            f"{count} numbers are expected, a weight for each of this data's terms and b, but this "
            f"has {len(readings[0])}. "
            "Leave out costs and step numbers, and check the features."
        )
    most_digits = max(len("".join(map(str, n.as_tuple().digits)).rstrip("0")) for n in numbers)
    slack = [_last_place(number, most_digits) / 2 for number in numbers]
    is_single = "float32" in text or ("tensor" in text and "float64" not in text)
    return Printed(np.array([*map(float, numbers)]), np.array(slack), is_single)


def _as_text(part: str | ArrayLike) -> str:
    if isinstance(part, str):
        return part
    if isinstance(part, list | tuple) and any(isinstance(each, str) for each in part):
        return " ".join(map(_as_text, part))
    values = as_floats(part, "w or b").ravel()
    if getattr(part, "dtype", None) == np.float32:
        return " ".join(map(str, values.astype(np.float32))) + " float32"
    return " ".join(repr(value).removesuffix(".0") for value in values.tolist())


def _numbers_in(text: str, pattern: str, comma: str) -> list[Decimal]:
    text = _NOT_WEIGHTS.sub(" ", _ROW_LABELS.sub(" ", text) if "dtype:" in text else text)
    numbers = []
    for paragraph in text.split("="):  # a common factor holds for one variable
        factor = _COMMON_FACTOR.search(paragraph)
        found = re.findall(
            rf"(?<![\w.])[-+]?(?:{pattern})(?![\w.]?\d|\w)", _COMMON_FACTOR.sub(" ", paragraph)
        )
        power = int(factor[1]) if factor else 0
        numbers += [Decimal(each.replace(",", comma)).scaleb(power) for each in found]
    return numbers


def _last_place(number: Decimal, most_digits: int) -> float:
    """The zero of 334300 is only a filler if no number beside it has six digits."""
    exponent = number.as_tuple().exponent
    if not isinstance(exponent, int):
        return 1.0
    if exponent == 0 and number:
        exponent = max(0, number.adjusted() + 1 - most_digits)
    return 10.0 ** min(max(exponent, -300), 300)
