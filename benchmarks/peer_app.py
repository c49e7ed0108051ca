"""The player's own charts, drawn the usual Streamlit way, for the player to be timed against.

?mode=slider redraws for a new α, ?mode=play animates and ?mode=ready swaps ready-made figures.
"""

import sys
from pathlib import Path

import plotly.graph_objects as go
import streamlit as st

sys.path.insert(0, str(Path(__file__).parents[1]))

from playground.links import from_query
from playground.player.scenes import train_scene
from playground.settings import Settings
from playground.workspace import Workspace
from ui.player.message import to_json
from ui.plots import Json


def still(trace: Json, runs: list[Json], frame: int) -> Json:
    if not (live := trace.get("live")):
        return trace
    frames = runs[live["run"]]["frames"]
    frame = min(frame, len(frames["step"]) - 1)
    if live["motion"] == "blend":
        values = {"z" if "side" in live else "y": frames["fit"][frame] @ live["shapes"]}
    else:
        parts = {"whole": slice(None), "trail": slice(frame + 1), "head": slice(frame, frame + 1)}
        values = {axis: frames[live[axis]][parts[live["motion"]]] for axis in "xy"}
    return {key: value for key, value in trace.items() if key != "live"} | values


@st.cache_resource
def scene(settings: Settings) -> Json:
    return to_json(train_scene(Workspace(), settings, True))


@st.cache_resource
def figures(settings: Settings, frame: int = 10**6) -> list[go.Figure]:
    made = scene(settings)
    return [
        go.Figure(
            [still(trace, made["runs"], frame) for trace in panel["figure"]["data"]],
            panel["figure"]["layout"],
        )
        for panel in made["panels"]
    ]


def draw(charts: list[go.Figure]) -> None:
    for index, column in enumerate(st.columns(3)):
        column.plotly_chart(charts[index], key=f"chart {index}", height=350)


st.set_page_config(layout="wide")
query = st.query_params.to_dict()
mode, pace = query.pop("mode"), float(query.pop("pace", 1))
chosen = from_query(query)[0]
if mode == "slider":
    power = st.slider("Learning rate", -3.0, 0.0, -1.0, 0.05)
    draw(figures(chosen.changed(rate=10**power)))
elif mode == "play":

    @st.fragment(run_every=pace)
    def animate() -> None:
        st.session_state["frame"] = st.session_state.get("frame", 0) + 1
        draw(figures(chosen, st.session_state["frame"] % 250))

    animate()
else:
    both = [figures(chosen.changed(rate=rate)) for rate in (0.1, 0.05)]
    draw(both[st.toggle("Swap")])
