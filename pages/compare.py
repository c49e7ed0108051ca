"""Runs side by side: scaled against unscaled, learning rates, optimizers, and pinned runs."""

from ui.sections import optimizers, pinned, rates, scaling
from ui.widgets import tabs

tabs(
    "compare_tab",
    {
        "Scaling": scaling.show,
        "Learning rate": rates.show,
        "Optimizers": optimizers.show,
        "Pinned": pinned.show,
    },
)
