"""Several optimizers in one player, and how each of them did."""

from functools import partial

import streamlit as st

from playground import words
from playground.contenders import contender_names
from playground.player import contest
from playground.typing_in import Like

from ..player.component import play
from ..state import session, view
from ..widgets import control, number_box
from .common import table


def show() -> None:
    names, compare = contender_names(), session().settings.compare
    control(
        st.pills,
        "Optimizers",
        "contenders",
        list(compare.contenders),
        lambda keys: session().change(contenders=tuple(keys) or compare.contenders),
        options=list(names),
        format_func=names.get,
        selection_mode="multi",
        label_visibility="collapsed",
        size="small",
    )
    st.markdown(f"## {words.markdown(contest.headline(*view()))}")
    play(contest.contest_scene(*view()), key="contest player")
    table(contest.standings(*view()))
    with st.container(horizontal=True):
        for each in contest.contenders(*view()):
            number_box(
                f"α for {names[each.key]}",
                f"rate of {each.key}",
                dict(compare.contest_rates).get(each.key),
                partial(_set_rate, each.key),
                Like(),
                placeholder=f"suggested: {words.exact(each.descent.suggested_rate)}",
            )


def _set_rate(key: str, rate: float | None) -> None:
    rates = dict(session().settings.compare.contest_rates) | {key: rate}
    session().change_checked(contest_rates=[item for item in rates.items() if item[1] is not None])
