"""Choosing what to predict, and from what: the target, features, terms and rows."""

from datetime import date, timedelta
from functools import partial

import streamlit as st

from core.factors import functions
from playground import words
from playground.choices import numbers_and_categories
from playground.lessons.following import asks_for
from playground.settings import Settings
from playground.typing_in import Like
from tabular import Table
from tabular.table import PREDICTABLE, RANGED

from ..state import session
from ..widgets import control, folded, number_box, setting

EPOCH = date(1970, 1, 1)
DEGREES_IN_VIEW, MOST_CHIPS = 6, 14
GAP_CHOICES = {
    "fill": "Fill with the median",
    "mark": "Fill, and add a term for it",
    "drop": "Drop the row",
}


def show(table: Table) -> None:
    settings = session().settings
    selection = settings.selection
    targets = [name for name, kind in table.kinds.items() if kind in PREDICTABLE]
    st.markdown("**Features**")
    with st.container(horizontal=True, vertical_alignment="center", key="target-row"):
        choose = session().choose_target
        control(st.selectbox, "Target", "target", selection.target, choose, options=targets)
        relative = "Fits the log of the target, so errors count in proportion to the price."
        setting(st.checkbox, "Log", "log_target", help=relative)
    with st.container():
        _features(settings, table)
    is_asked_for = asks_for(session(), "degrees", "products", "functions")
    terms = partial(_terms, settings, numbers_and_categories(settings, table)[0])
    folded("Polynomial terms", "terms", ":material/function:", terms, is_asked_for)
    rows = partial(_rows, settings, table)
    folded("Held-out rows and filters", "row choices", ":material/filter_alt:", rows)


def _features(settings: Settings, table: Table) -> None:
    selection = settings.selection
    if len(selection.features) > MOST_CHIPS:

        def to_table() -> None:
            session().change(improve_tab="features")
            session().page_wanted = "improve"

        label = f"{len(selection.features):,} features"
        st.button(label, on_click=to_table, icon=":material/checklist:", width="stretch")
        return
    control(
        st.multiselect,
        "Features",
        "features",
        list(selection.features),
        lambda names: session().choose_features(tuple(names)),
        options=[name for name in table.kinds if name != selection.target],
        select_all=True,
        label_visibility="collapsed",
    )


def _terms(settings: Settings, numbers: list[str]) -> None:
    degrees = dict(settings.terms.degrees)
    shown = numbers
    if len(numbers) > DEGREES_IN_VIEW:
        picked = st.selectbox("Set the degree of", numbers)
        shown = [name for name in numbers if name == picked or name in degrees]
    for name in shown:
        control(
            st.number_input,
            f"Degree of {words.markdown(name)}",
            f"degree {name}",
            degrees.get(name, 1),
            partial(_set_degree, name),
            min_value=0,
            help="3 gives x, x² and x³. 0 keeps the feature only in products, roots and logs.",
        )
    pairs = "Each pair of the chosen features is multiplied."
    setting(st.multiselect, "Products", "products", options=numbers, help=pairs)
    for key, kind in functions().items():
        chosen = [name for name, own in settings.terms.functions if own == key]
        control(st.multiselect, kind.plural, key, chosen, partial(_apply, key), options=numbers)


def _apply(key: str, names: list[str]) -> None:
    others = [item for item in session().settings.terms.functions if item[1] != key]
    session().change(functions=(*others, *((name, key) for name in names)))


def _set_degree(name: str, degree: int) -> None:
    terms = session().settings.terms.with_degree((name,), degree)
    session().try_change(degrees=[list(item) for item in terms.degrees])


def _rows(settings: Settings, table: Table) -> None:
    kept = "Rows kept from training, to test the model on. Use 0 to match your own code."
    setting(st.slider, "Held out (%)", "held_out", help=kept)
    setting(
        st.number_input,
        "Seed",
        "seed",
        help="For generated houses, held-out rows, folds and batches.",
    )
    setting(
        st.radio,
        "Gaps in a feature",
        "gaps",
        options=list(GAP_CHOICES),
        format_func=GAP_CHOICES.get,
        help="The median is the training rows'. A filled gap in a category is a level of its own.",
    )
    filters, by_level = settings.selection.filters, dict(settings.selection.level_filters)
    control(
        st.multiselect,
        "Filter by",
        "filters",
        [*(name for name, _, _ in filters), *by_level],
        partial(_choose_filters, table),
        options=[name for name, kind in table.kinds.items() if kind in (*RANGED, "category")],
    )
    for name, chosen in by_level.items():
        levels = list(dict.fromkeys([*table.frame[name].cat.categories, *chosen]))
        label, keep = f"{words.markdown(name)} is", partial(_keep_levels, name)
        control(
            st.multiselect,
            label,
            f"filter {name}",
            list(chosen),
            keep,
            options=levels,
            placeholder="any",
        )
    for name, *bounds in filters:
        for side, word in enumerate(("from", "to")):
            label, bound = f"{words.markdown(name)} {word}", bounds[side]
            key, report = f"filter {name} {word}", partial(_set_bound, name, side)
            if table.kinds[name] == "date":
                day = None if bound is None else EPOCH + timedelta(int(bound))
                widget = partial(st.date_input, value=None, min_value=date.min, max_value=date.max)
                control(widget, label, key, day, report, clearable=True)
            else:
                column = table.frame[name]
                like = Like(column.min(), column.max(), table.habits[name])
                number_box(label, key, bound, report, like, placeholder="any")
    if filters or by_level:
        setting(st.checkbox, "Keep rows with no value", "filter_gaps")


def _choose_filters(table: Table, names: list[str]) -> None:
    selection, ranged = session().settings.selection, [n for n in names if table.kinds[n] in RANGED]
    old, levels = {item[0]: item for item in selection.filters}, dict(selection.level_filters)
    session().change(
        filters=tuple(old.get(name, (name, None, None)) for name in ranged),
        level_filters=tuple((name, levels.get(name, ())) for name in names if name not in ranged),
    )


def _keep_levels(name: str, levels: list[str]) -> None:
    kept = dict(session().settings.selection.level_filters) | {name: tuple(levels)}
    session().change(level_filters=tuple(kept.items()))


def _set_bound(name: str, side: int, bound: float | date | None) -> None:
    value = float((bound - EPOCH).days) if isinstance(bound, date) else bound
    filters = [
        (name, low if side else value, value if side else high) if old == name else (old, low, high)
        for old, low, high in session().settings.selection.filters
    ]
    session().change(filters=tuple(filters))
