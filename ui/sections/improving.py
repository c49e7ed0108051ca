"""The search, drawn as it goes."""

from functools import partial

import numpy as np
import streamlit as st

from core.arrays import Floats
from playground import words
from playground.sampling import padded
from playground.views import improving
from tabular.improving.search import Search, Step
from tabular.reading.wording import counted

from .. import plots
from ..plots import Json
from ..state import session, tab, view
from ..widgets import control
from .common import PAGES, say

MOST_SUSPECTS = 30


def show() -> None:
    settings, own = session().settings, tab()
    search = session().workspace.search(settings)
    top = st.container(horizontal=True, vertical_alignment="center")
    headline, action = (
        top.empty(),
        top.container(horizontal=True, vertical_alignment="center", width="content"),
    )
    left, right = st.columns([2, 3], gap="medium")
    chart = left.empty()
    with left:
        say(" ".join(improving.notes(search)))
        _suspects()
    off = settings.view.ideas_off
    is_stopped, listed, stop = own.stopped_search is search, 0, action.empty()
    if not (is_stopped or search.is_over(off)):
        stop.button("Stop", on_click=setattr, args=(own, "stopped_search", search), icon="spinner")
    for steps in improving.steps_so_far(search, settings, is_stopped):
        text, is_worse = improving.headline(search, steps, off)
        headline.markdown(f"## {words.markdown(text)}", width="stretch")
        with chart:
            plots.show(
                _staircase(improving.staircase(search, steps)), f"staircase {len(steps)}", 400
            )
        with right:
            for step in steps[listed:]:
                _step(search, step)
        listed = len(steps)
    stop.empty()
    with action:
        _actions(search, steps, is_worse)


def _actions(search: Search, steps: list[Step], is_worse: bool) -> None:
    current, best = session(), improving.best_of(search, steps)
    if not search.is_over(current.settings.view.ideas_off):
        st.button("Carry on", on_click=setattr, args=(tab(), "stopped_search", None))
    if not improving.is_in_use(current.settings, search, best):
        use = partial(current.take_model, improving.settings_with(current.settings, search, best))
        st.button("Use this model", on_click=use, type="secondary" if is_worse else "primary")
        return
    st.page_link(PAGES / "evaluate.py", label="In use. See what it learnt", icon=":material/check:")
    if current.displaced():
        st.button("Undo", on_click=current.give_model_back)


def _step(search: Search, step: Step) -> None:
    off, key = session().settings.view.ideas_off, step.idea.key

    def switch(is_on: bool) -> None:
        session().change(
            ideas_off=tuple(each for each in off if each != key) + (key,) * (not is_on)
        )

    with st.container(horizontal=True, vertical_alignment="center", key=f"step-{key}"):
        label = f"**{step.idea.title}** {words.markdown(improving.outcome(search, step))}"
        control(st.toggle, label, f"idea {key}", key not in off, switch, width="stretch")
        picture = st.popover(
            "Before and after",
            key=f"picture {key}",
            on_change="rerun",
            type="tertiary",
            disabled=not step.tried,
        )
    say(step.sentence)
    if picture.open:
        pair = improving.before_and_after(search, step)
        with picture, st.container(horizontal=True, width=640):
            for place, (title, predicted) in enumerate(pair.predicted.items()):
                plots.show(_scatter(pair, title, predicted), f"{key} {place}", 300)


def _suspects() -> None:
    found, codes = improving.suspect_values(*view()), session().settings.selection.codes
    if not found:
        return

    def switch(code: tuple[str, float], is_gap: bool) -> None:
        session().change(codes=tuple(each for each in codes if each != code) + (code,) * is_gap)

    with st.expander(
        counted(len(found), "suspect value"),
        key="suspects",
        icon=":material/flag:",
    ):
        say("Tick one to make it a gap. A row whose target is a gap is left out, and counted.")
        for each in found[:MOST_SUSPECTS]:
            code, label = (each.column, each.value), words.markdown(improving.in_words(each))
            control(st.checkbox, label, f"suspect {code}", code in codes, partial(switch, code))
        say(f"The first {MOST_SUSPECTS} are listed." * (len(found) > MOST_SUSPECTS))


def _staircase(stairs: improving.Staircase) -> Json:
    places = np.arange(len(stairs.labels))
    line = plots.line("Cross-validated", plots.HELD_OUT, 2, x=stairs.validated, y=places)
    line |= {"mode": "lines+markers", "marker": {"size": 5}}
    line["line"]["shape"] = "vh"
    traces = [line]
    if stairs.held is not None:
        traces.append(plots.dots("Held out", plots.HELD_OUT, 9, 1, x=stairs.held, y=places))
    is_wide = bool(stairs.validated.max() > 20 * stairs.validated.min() > 0)
    x_axis = plots.axis(stairs.label, log=is_wide, rangemode="tozero")
    return plots.figure(traces, xaxis=x_axis, yaxis=plots.names_axis(stairs.labels))


def _scatter(pair: improving.BeforeAndAfter, title: str, predicted: Floats) -> Json:
    ends = np.quantile(pair.actual, [0.005, 0.995])
    span = np.exp(padded(np.log(ends), 0.15)) if pair.is_log else padded(ends, 0.15)
    traces = [
        plots.dots(title, plots.ROWS, 4, 0.5, x=pair.actual, y=predicted),
        plots.line("perfect", plots.OPTIMUM, 1.5, "dash", x=span, y=span),
    ]
    ticks: Json = {"dtick": "D2"} if pair.is_log and span[1] < 100 * span[0] else {}
    across, up = (
        plots.axis(f"{word} {pair.label}", span, pair.is_log, **ticks)
        for word in ("actual", "predicted")
    )
    return plots.figure(traces, xaxis=across, yaxis=up)
