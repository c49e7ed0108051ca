"""Numbers rounded for people, and users' text kept as text."""

import html
import math
import re
from datetime import datetime
from numbers import Real

from core.descent.closed_form import LARGEST_KNOWN_STEPS
from core.objective.surface import LARGEST_KNOWN_CONDITION

SCALING_NAMES: dict[str, str] = {
    "none": "None",
    "max": "Divide by max",
    "minmax": "Min-max",
    "mean": "Mean normalisation",
    "zscore": "Z-score",
    "sample": "Z-score, m − 1",
}
COST_NAMES: dict[str, str] = {"half_mse": "Σe² / 2m", "mse": "Σe² / m"}
LOSS_NAMES: dict[str, str] = {"squared": "Squared", "huber": "Huber's"}
SHAPE_NAMES = {
    "linear": "linear",
    "product": "frontage × depth",
    "root": "square root",
    "cubic": "cubic",
}
BIAS = "b (bias)"
UNDEFINED, MINUS = "–", "−"


def number(value: float, digits: int = 4) -> str:
    """318,700 or −0.0153 or 9.2e-7."""
    if not math.isfinite(value):
        return UNDEFINED
    if value < 0:
        return MINUS + number(-value, digits)
    mantissa, exponent = f"{value + 0.0:.{digits - 1}e}".split("e")
    if -4 <= int(exponent) < max(9, digits):
        rounded = float(f"{mantissa}e{exponent}")
        return _trimmed(f"{rounded:,.{max(0, digits - 1 - int(exponent))}f}")
    return f"{_trimmed(mantissa)}e{int(exponent)}"


def fixed(value: float, places: int) -> str:
    """To this many decimal places, so that a column of them can be added up."""
    if not math.isfinite(value) or abs(value) >= 1e15 or places > 12:
        return number(value, 13)
    return f"{round(value, places) + 0.0:,.{max(places, 0)}f}".replace("-", MINUS)


def cell(value: object) -> str:
    """A value from the user's own data, with all its digits. A year is not grouped."""
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if not isinstance(value, Real):
        return str(value)
    written = number(float(value), 12)
    return written.replace(",", "") if abs(float(value)) < 10_000 else written


def share(fraction: float) -> str:
    """12%, or 0.06% or 99.94%: only none is 0%, and only all is 100%."""
    nearest = 100 * min(fraction, 1 - fraction)
    places = -math.floor(math.log10(nearest)) if 0 < nearest < 1 else 0
    return f"{_trimmed(f'{100 * fraction:.{places}f}')}%"


def error(value: float, is_relative: bool, digits: int = 2) -> str:
    return (
        f"{number(100 * value, digits if value < 1 else 3)}%" if is_relative else number(value, 3)
    )


def percent_change(percent: float) -> str:
    return f"{'+' if percent > 0 else ''}{number(percent, 3)}%"


def with_unit(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit not in ("", "%") else name  # 5% is held as 0.05


def _trimmed(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def exact(value: float) -> str:
    """As it was typed: every digit that matters and no more."""
    return re.sub(r"e\+?(-?)0*", r"e\1", repr(float(value))).removesuffix(".0")


def typable(value: float) -> str:
    """For a box to type in. 1.282 gets a fourth decimal, so that an edit of it has one reading."""
    written = exact(float(f"{value:.15g}"))
    return written + "0" * bool(re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", written))


def r_squared(value: float) -> str:
    """To four places."""
    return fixed(value, 4) if abs(value) < 100 else number(value, 3)


def count(value: float) -> str:
    """390 or 12,400 or 387,000,000 or 1.2e12."""
    if math.isnan(value):
        return UNDEFINED
    if value > LARGEST_KNOWN_STEPS:
        return f"more than {number(LARGEST_KNOWN_STEPS)}"
    return f"{value:,.0f}" if value < 1e6 else number(value, 3)


def steps(value: float) -> str:
    return "1 step" if value == 1 else f"{count(value)} steps"


def condition(value: float) -> str:
    return f"more than {number(value)}" if value >= LARGEST_KNOWN_CONDITION else number(value, 3)


def markdown(text: str) -> str:
    """Plain text, for anywhere that Streamlit reads Markdown."""
    # Emoji codes, bare links and arrows are found after unescaping; a word joiner breaks them up.
    text = re.sub(
        r"(:(?=\S)|@|(?i:www)(?=\.)|[-<>~](?=[->=]))", "\\1\u2060", " ".join(text.split())
    )
    # No more than is needed, because a screen reader is given a label with its backslashes.
    marks = r"[\\`*\[\]<>$~|&#]|(?<![^\W_])_|_(?![^\W_])|^[-+=]"
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", re.sub(marks, r"\\\g<0>", text))


def chart_text(text: str, most: int = 40) -> str:
    """Plain text, for anywhere that Plotly reads HTML."""
    return html.escape(text if len(text) <= most else text[: most - 1] + "…", quote=False)
