"""Numbers as Python, NumPy and Octave print them, each with the error that its digits allow."""

import re
from collections.abc import Sequence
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
    r"columns? \d+(?: (?:through|and) \d+)?|shape=\([\d, ]{0,20}\)|np\.float\d+|array|tensor"
    r"|(?<![\w.+-])(?:\d{1,12} (?:iteration|step|epoch)s|1 (?:iteration|step|epoch))\b"
)
_SUBSCRIPT = re.compile(r"(?<=\w)[\[(](\d{1,2})[\])](?= ?[=:])")
# The last word before a number may say what it is.
_IS_OTHER = re.compile(
    r"(\w*_)?(cost|loss|j|r?mse|r2|alpha|α|rate|lr|iter\w*|epochs?|steps?)(_\w*)?"
)
_IS_BIAS = re.compile(r"(\w*_)?(b|bias|intercept|const)(_\w*)?")
_IS_NUMBERED = re.compile(r"(?:w|x|theta|θ|beta)_?(\d{1,4})")
_PLAN = (
    rf"\b(?:alpha|α|learning[ _]rate|lr) ?[=:] ?((?:\d+\.?\d*|\.\d+){_EXPONENT})(?![,.]?\d)",
    r"\b(?:\w{1,4}_)?(?:iterations|iters|epochs|steps) ?[=:] ?(\d{1,12})(?![,.]?\w)"
    r"|(?<![\w.,+-])(\d{1,12}) (?:iteration|step|epoch)s\b",
)

Labelled = tuple[str, Decimal]


@dataclass(frozen=True, eq=False)
class Printed:
    values: Floats
    slack: Floats  # half a unit in the last place
    is_single: bool  # whether they were worked out in float32
    names_b: bool  # whether the text says which is b. It is then the last

    @property
    def luck(self) -> float:
        """About the chance that unrelated numbers of the same sizes agree with these."""
        return float(np.prod(2 * self.slack / np.maximum(np.abs(self.values), 2 * self.slack)))


def read_printed(parts: list[str | ArrayLike], terms: Sequence[str]) -> Printed:
    """Text is only ever matched against patterns. A number counts as the text that it prints as."""
    text = "\n".join(map(_as_text, parts)).lower().replace("−", "-")
    if len(text) > LONGEST_TEXT:
        raise InputError(f"That is over {LONGEST_TEXT:,} characters. Give only the weights and b.")
    is_single = "float32" in text or ("tensor" in text and "float64" not in text)
    text = _with_terms_numbered(_SUBSCRIPT.sub(r"\1", _NOT_WEIGHTS.sub(" ", text)), terms)
    readings = [
        _numbers_in(each, *way) for each in (_without_index(text), text) for way in _SPELLINGS
    ]
    lines = [_numbers_in(line, *_SPELLINGS[0]) for line in text.splitlines()]
    if len(log := [line for line in lines if line]) > 1 and len(set(map(len, log))) == 1:
        readings.append(log[-1])  # a line for every so many steps
    found = next((each for each in readings if len(each) == len(terms) + 1), None)
    if found is None:
        raise InputError(
            f"{len(terms) + 1} numbers are expected, a weight for each of this data's terms and b, "
            f"but this has {len(readings[0])}. Give only the last ones, and check the features."
        )
    numbers, names_b = _in_order(found)
    most_digits = max(len("".join(map(str, n.as_tuple().digits)).rstrip("0")) for n in numbers)
    slack = [_last_place(number, most_digits) / 2 for number in numbers]
    return Printed(np.array([*map(float, numbers)]), np.array(slack), is_single, names_b)


def stated_plan(text: str) -> tuple[float | None, int | None]:
    """The α and the number of steps, where the text gives them."""
    rate, steps = (re.findall(pattern, text[:LONGEST_TEXT].lower()) for pattern in _PLAN)
    return float(rate[-1]) if rate else None, int("".join(steps[-1])) if steps else None


def _as_text(part: str | ArrayLike) -> str:
    if isinstance(part, str):
        return part
    if isinstance(part, list | tuple) and any(isinstance(each, str) for each in part):
        return " ".join(map(_as_text, part))
    values = as_floats(part, "w or b").ravel()
    if getattr(part, "dtype", None) == np.float32:
        return " ".join(map(str, values.astype(np.float32))) + " float32"
    return " ".join(repr(value).removesuffix(".0") for value in values.tolist())


def _with_terms_numbered(text: str, terms: Sequence[str]) -> str:
    """A name of one letter could be w, b or the e of a number, so it is left alone."""
    places = {name.lower(): place for place, name in enumerate(terms, 1) if re.match(r"\D.", name)}
    names = "|".join(map(re.escape, sorted(places, key=len, reverse=True))) or "(?!)"
    return re.sub(rf"(?<!\w)(?:w_)?({names})(?!\w)", lambda name: f"w{places[name[1]]}", text)


def _without_index(text: str) -> str:
    """pandas numbers its rows from 0, and its columns too if they have no names."""
    lines: list[str] = []
    row = 0
    for cells in map(str.split, text.splitlines()):
        if cells == [*map(str, range(len(cells)))] and not row and not any(lines):
            continue
        is_numbered = len(cells) > 1 and cells[0] == str(row)
        lines.append(" ".join(cells[is_numbered:]))
        row += is_numbered
    return "\n".join(lines) if row and len(text.strip().splitlines()) > 1 else text


def _numbers_in(text: str, pattern: str, comma: str) -> list[Labelled]:
    found = []
    for variable in re.split(r"(?=\b\w+ ?=)", text):  # a common factor holds for one
        power = int(factor[1]) if (factor := _COMMON_FACTOR.search(variable)) else 0
        number = rf"(?<![\w.])([-+]?(?:{pattern}))(?![\w.]?\d|\w)"
        pieces = re.split(number, _COMMON_FACTOR.sub(" ", variable))
        for before, written in zip(pieces[::2], pieces[1::2], strict=False):
            label = ["", *re.findall(r"\w+", before)][-1]
            if not _IS_OTHER.fullmatch(label):
                found.append((label, Decimal(written.replace(",", comma)).scaleb(power)))
    return found


def _in_order(found: list[Labelled]) -> tuple[list[Decimal], bool]:
    """By their labels, as far as they have any; and whether one is labelled as b."""
    biases = [each for each in found if _IS_BIAS.fullmatch(each[0])]
    biases *= len(biases) == 1
    weights = [each for each in found if each not in biases]
    places = [int(own[1]) for label, _ in weights if (own := _IS_NUMBERED.fullmatch(label))]
    if len(places) == len(weights):
        weights = [weights[place] for place in np.argsort(places, kind="stable")]
    return [number for _, number in weights + biases], bool(biases)


def _last_place(number: Decimal, most_digits: int) -> float:
    """The zero of 334300 is only a filler if no number beside it has six digits."""
    exponent = number.as_tuple().exponent
    if not isinstance(exponent, int):
        return 1.0
    if exponent == 0 and number:
        exponent = max(0, number.adjusted() + 1 - most_digits)
    return 10.0 ** min(max(exponent, -300), 300)
