"""Runs side by side: scaled against unscaled, several learning rates, and pinned runs."""

from ui.sections import pinned, rates, scaling
from ui.widgets import tabs

tabs("compare_tab", {"Scaling": scaling.show, "Learning rate": rates.show, "Pinned": pinned.show})
