"""How one cell spells a gap or a number."""

import math
import re
import unicodedata
from typing import NamedTuple

from ..table import DecimalMark

MARKS: tuple[DecimalMark, ...] = (".", ",")

GAP = re.compile(
    r"|[-–—−?.*_]+|[$€£] ?-|n[./]?[ad]\.?|[-+]?(nan|inf|infinity|∞)|nat|null|none|nil|<na>|\\n"
    r"|missing|unknown|not (available|applicable)|\(blank\)|k\. ?a\.|#+|#(n/a|nv|[a-z/0]+[!?])"
)

# Grouping is in threes, or in the Indian manner: 12,34,567.
_WHOLE = r"\d+|[1-9]\d{{0,2}}(?:(?:{0}\d{{3}})+|(?: \d{{3}})+|(?:'\d{{3}})+)"
_INDIAN = r"[1-9]\d?(?:,\d\d)+,\d{3}"
DIGITS: dict[DecimalMark, str] = {
    ".": r"(?:(?:" + _WHOLE.format(",") + "|" + _INDIAN + r")(?:\.\d*)?|\.\d+)",
    ",": r"(?:(?:" + _WHOLE.format(r"\.") + r")(?:,\d+)?|,\d+)",
}
_VALID = {mark: re.compile(pattern) for mark, pattern in DIGITS.items()}

CURRENCY = (
    r"(?:us|ca?|au?|nz|hk|nt|mx|r|s)?\$|[€£¥₹₩₽₺₪₫₱฿₦]|kr\.?|zł|kč|rs\.?|rp\.?|rm|fr\.|euros?"
    r"|usd|eur|gbp|chf|cad|aud|nzd|inr|brl|sek|nok|dkk|pln|czk|huf|jpy|cny|rub|aed|zar|mxn|sgd"
)
# Spellings of one unit, without dots or spaces. These may touch the digits; other words may not.
UNITS = {
    "m²": "m2|sqm|qm|mq|м2|квм|平米|平方米|平方公尺|제곱미터|m\\^2|sq(uare)?met(er|re)s?",
    "sq ft": "ft2|sf|sq(uare)?f(ee|oo)?t",
    "sq yd": "sq(uare)?y(ar)?ds?",
    "bedrooms": "bhk|br|bds?|beds?|bedrooms?",
    "bathrooms": "ba|baths?|bathrooms?",
    "years": "yrs?|years?",
    "acres": "ac|acres?",
    "€": "€|eur|euros?",
    "$": "\\$|usd",
    "£": "£|gbp",
    **{unit: unit for unit in ("%", "m", "km", "mi", "ft", "ha", "min", "°")},
}
_UNIT = re.compile("|".join(f"(?P<unit{n}>{ways})" for n, ways in enumerate(UNITS.values())))
POWERS_OF_TEN = {"k": 3, "lac": 5, "lakh": 5, "mn": 6, "mio": 6, "million": 6, "cr": 7, "crore": 7}

_NUMBER = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+])? ?(?P<currency>{CURRENCY})? ?(?P<inner>[-+(])? ?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?(?:\.(?!-))?)(?:e(?P<exponent>[-+]?[0-9]{1,4}))?"
    r"(?:[.,]--?)?(?P<minus>-)?(?P<close>\))?"
    r"(?P<unit> ?[^-+0-9.,:;|'\"() ][^-+0-9,:;|()]{0,16}[23]?)?(?P<end>\))?"
)
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "’": "'", "\u200b": None, "\0": None})


class Spelling(NamedTuple):
    """The parts of a number as it was typed."""

    negative: bool
    digits: str  # with its decimal and grouping marks
    exponent: int
    unit: str  # "" for none
    shortened: bool  # as in 450k
    scientific: bool  # as in 1,225e6, which is never grouped

    def fits(self, mark: DecimalMark) -> bool:
        grouped = ("," if mark == "." else ".") in self.digits
        return not (self.scientific and grouped) and bool(_VALID[mark].fullmatch(self.digits))

    def value(self, mark: DecimalMark) -> float:
        if not self.fits(mark):
            return math.nan
        plain = re.sub(f"[^0-9{mark}]", "", self.digits).replace(",", ".")
        return float(f"{'-' if self.negative else ''}{plain}e{self.exponent}")


def folded(cell: str) -> str:
    """The cell without the differences of case, padding and typography that carry no meaning."""
    if not cell.isascii() or "\0" in cell:
        cell = unicodedata.normalize("NFKC", cell).translate(_TYPOGRAPHY)
    return " ".join(cell.casefold().split())


def is_gap(cell: str) -> bool:
    return GAP.fullmatch(folded(cell)) is not None


def is_currency(unit: str) -> bool:
    return re.fullmatch(CURRENCY, unit) is not None


def known_unit(text: str) -> str | None:
    compact = text.replace(" ", "").replace(".", "")
    if text in UNITS:
        return text
    if spelt := _UNIT.fullmatch(compact):
        return list(UNITS)[int(str(spelt.lastgroup).removeprefix("unit"))]
    return compact if is_currency(compact) else None


def split_number(cell: str) -> Spelling | None:
    """The parts of a cell such as '($1,200.50)', '72,5 m²' or '450k'; None if it is no number."""
    parts = _NUMBER.fullmatch(folded(cell)) if len(cell) < 400 else None
    if parts is None:
        return None
    bracketed = bool(parts["open"]) or parts["inner"] == "("
    if bracketed != bool(parts["close"] or parts["end"]):
        return None
    currency, suffix = parts["currency"] or "", parts["unit"] or ""
    exponent = int(parts["exponent"] or 0)
    written_exponent = exponent
    if suffix:
        word, _, rest = suffix.strip().partition(" ")
        # A lone m is metres, unless it counts money or is a capital that touches the digits.
        millions = word == "m" and (currency or is_currency(rest) or re.search(r"\dM", cell))
        if power := 6 if millions else POWERS_OF_TEN.get(word.rstrip("s.")):
            exponent, suffix = exponent + power, rest and f" {rest}"
    unit = _unit(currency, suffix)
    if unit is None:
        return None
    negative = bracketed or "-" in (parts["sign"], parts["inner"], parts["minus"])
    shortened = exponent != written_exponent
    exponent -= 2 * (unit == "%")  # as a workbook stores it
    spelling = Spelling(
        negative, parts["digits"], exponent, unit, shortened, bool(parts["exponent"])
    )
    return spelling if spelling.fits(".") or spelling.fits(",") else None


def _unit(currency: str, suffix: str) -> str | None:
    """One name for what surrounds the digits; None if it makes them a code or an address."""
    before = (known_unit(currency) or currency) if currency else ""
    if not suffix:
        return before
    after = known_unit(suffix)
    # Any one word will do if it stands apart, follows a price, or is in another script.
    one_word = re.fullmatch(r" [^\s/]\S*|[^\0-\x7f]+", suffix)
    if after is None and (one_word or currency or is_currency(suffix.split("/")[0].strip())):
        after = suffix.strip()
    if after is None:
        return None
    return after if before in ("", after) else f"{before} {after}"
