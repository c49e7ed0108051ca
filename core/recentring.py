"""High powers of a narrow range far from zero, such as year^6, are all alike to float64.

Powers of (year - 2007) make the same curves and stay distinct, so they are used instead.
"""

import math
from dataclasses import replace

from .arrays import Floats
from .design import Design
from .factors import Power
from .terms import Term

# Raw powers are kept until a prediction from them would lose more digits than this.
MOST_DIGITS_LOST = 11


def recentred(design: Design, X: Floats) -> Design:
    """The same model, if it has an intercept, with hopeless powers taken about a central value."""
    if design.is_plain:
        return design
    degrees: dict[str, set[int]] = {}
    for factor, *others in (term.factors for term in design.terms):
        if not others and isinstance(factor, Power) and not factor.centre:
            degrees.setdefault(factor.column, set()).add(factor.power)
    centred: dict[Term, Term] = {}
    for column, powers in degrees.items():
        # With a lower power missing, moving the centre would change the model.
        if 1 < len(powers) == max(powers):
            centre = _centre(X[:, design.position[column]], len(powers))
            for power in powers - {1} if centre else ():
                centred[Term.single(column, power)] = Term((Power(column, power, centre),))
    if not centred:
        return design
    return replace(design, terms=tuple(centred.get(term, term) for term in design.terms))


def _centre(x: Floats, degree: int) -> float:
    low, high = float(x.min()), float(x.max())
    if not 0 < high - low < math.inf:
        return 0.0
    lost = degree * math.log10(4 * max(-low, high) / (high - low))
    places = 1 - math.floor(math.log10(high - low))  # a round number reads better
    return round((low + high) / 2, places) if lost > MOST_DIGITS_LOST else 0.0
