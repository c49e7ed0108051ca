"""Runs side by side: scaled against unscaled, several learning rates, and pinned runs."""

from ui.sections import pinned, rates, scaling
from ui.state import setting_tabs

TABS = {"Scaling": scaling.show, "Learning rate": rates.show, "Pinned": pinned.show}

for tab, show in zip(setting_tabs(list(TABS), "tab"), TABS.values(), strict=True):
    if tab.open:
        with tab:
            show()
