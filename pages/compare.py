"""Runs side by side: scaled against unscaled, several learning rates, and pinned runs."""

from ui.sections import pinned, rates, scaling
from ui.state import tabs

tabs("tab", scaling.show, rates.show, pinned.show)
