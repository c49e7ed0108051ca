"""What `tabular` builds on. These names are not public: see `__init__.py` for those."""

from .arrays import Floats, Indices, Mask, refuse
from .descent.descent import Descent
from .descent.method import SCHEDULES
from .descent.trajectory import Trajectory
from .design import Design, Family, check_finite
from .errors import InputError
from .exact.families import FamilyFits, tamed
from .exact.inference import CONFIDENCE, Dependencies, Uncertainty
from .exact.summary import Summary, summarize
from .examples import Examples
from .factors import Bell, Beyond, Factor, Function, Power, Reciprocal, functions
from .lazy import lazy
from .limits import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_FILE_BYTES,
    MAX_MAGNITUDE,
    MAX_POWER,
    MAX_ROWS,
    MAX_TERMS,
)
from .metrics import Scores, score
from .objective.criterion import Criterion
from .objective.penalty import Penalty
from .scaling import Scaling
from .terms import Term, check_term_count, expand_terms, parse_term

__all__ = [
    "CONFIDENCE",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_FILE_BYTES",
    "MAX_MAGNITUDE",
    "MAX_POWER",
    "MAX_ROWS",
    "MAX_TERMS",
    "SCHEDULES",
    "Bell",
    "Beyond",
    "Criterion",
    "Dependencies",
    "Descent",
    "Design",
    "Examples",
    "Factor",
    "Family",
    "FamilyFits",
    "Floats",
    "Function",
    "Indices",
    "InputError",
    "Mask",
    "Penalty",
    "Power",
    "Reciprocal",
    "Scaling",
    "Scores",
    "Summary",
    "Term",
    "Trajectory",
    "Uncertainty",
    "check_finite",
    "check_term_count",
    "expand_terms",
    "functions",
    "lazy",
    "parse_term",
    "refuse",
    "score",
    "summarize",
    "tamed",
]
