"""The terms that take more than one feature, and how columns are treated."""

from collections.abc import Sequence
from itertools import permutations, product

import streamlit as st

from playground.choices import numbers_and_categories
from tabular.places import coordinates

from ..state import session
from ..widgets import control, number_setting, setting

MOST_PAIRED = 40  # features; their pairs are listed

HOLDS = "Values beyond the training rows' 0.2% and 99.8% points count as those points."
LEVELS = "0 pools rare levels. Otherwise the commonest each get a weight, which needs a penalty."


def show() -> None:
    current = session()
    settings, table = current.settings, current.workspace.table(current.settings.data)
    numbers, categories = numbers_and_categories(settings, table)
    left, right = st.columns(2, gap="large")
    with left:
        factors = [name for name in settings.selection.features if name not in categories]
        pairs = "Each pair is centred and multiplied, after any transform."
        setting(st.multiselect, "Interactions", "interactions", options=factors, help=pairs)
        _pairs(
            "Category × number",
            "slopes",
            " × ",
            list(product(categories, numbers)),
            "Each level gets its own slope.",
        )
        _pairs(
            "Ratios",
            "ratios",
            " / ",
            list(permutations(numbers[:MOST_PAIRED], 2)),
            "It is 0 where the second is 0.",
        )
    with right:
        place = "Latitude, then longitude. Smooth bumps over the map price each place."
        options = [*dict.fromkeys([*(n for n in coordinates(table) if n in numbers), *numbers])]
        setting(
            st.multiselect, "Location", "location", options=options, max_selections=2, help=place
        )
        with st.container():
            if settings.terms.location:
                number_setting("Bumps", "bumps")
        number_setting("Most levels of a category", "most_levels", help=LEVELS)
        setting(st.toggle, "Hold in extremes", "hold", help=HOLDS)


def _pairs(label: str, name: str, sign: str, pairs: Sequence[tuple[str, ...]], hint: str) -> None:
    chosen = session().settings[name]
    by_label = {sign.join(pair): pair for pair in (*pairs, *chosen)}

    def report(labels: list[str]) -> None:
        session().change(**{name: tuple(by_label[each] for each in labels)})

    control(
        st.multiselect,
        label,
        name,
        [*map(sign.join, chosen)],
        report,
        options=list(by_label),
        help=hint,
    )
