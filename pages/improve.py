"""From a first guess to an accurate model: by a search, or by hand."""

from ui.sections import degrees, feature_table, improving, more_terms, penalties
from ui.widgets import tabs

tabs(
    "improve_tab",
    {
        "Automatic": improving.show,
        "Features": feature_table.show,
        "More terms": more_terms.show,
        "Penalty": penalties.show,
        "Best degree": degrees.show,
    },
)
