"""Work the controls of every page at random. Nothing may crash, read NaN or come up empty."""

import json
import random
import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pytest

from core.descent.method import SCHEDULES
from core.scaling import SCALINGS
from playground.contenders import contender_names
from playground.player.grips import let_go
from playground.sources import SAMPLE_NAMES
from playground.words import COST_NAMES
from tests.ui.on_screen import rings_of

PAGES = {
    "train": [{"inside": True, "listed": True}],
    "learn": [{}],
    "compare": [{}, {"compare_tab": "optimizers"}],
    "data": [{"data_tab": tab} for tab in ("columns", "rows", "scaling")],
    "evaluate": [
        {"evaluate_tab": tab, "further": True} for tab in ("scores", "residuals", "export")
    ],
    "improve": [
        {"improve_tab": tab} for tab in ("search", "features", "terms", "penalty", "degree")
    ],
    "predict": [{"predict_tab": tab} for tab in ("house", "file")],
}
RATES = [None, 1e-300, 1e-9, 0.01, 0.9, 2.0, 1e6, 1e18]
LENGTHS = [None, 1, 30, 5000, 10**12]
# What the player's own controls can send.
PLAYER = {
    **dict.fromkeys(["rate", "unscaled_rate", "scaled_rate", "shared_rate"], RATES),
    **dict.fromkeys(["iterations", "compare_iterations", "step", "compare_step"], LENGTHS),
    **dict.fromkeys(["first_steps", "same_rate", "log_steps", "log_cost"], (True, False)),
    "curve": ["cost", "distance"],
    "across": ["", "b"],
    "fit_view": ["fit", "predicted"],
    "fit_3d": [True, False],
    "cost_view": ["contours", "bowl", "cut"],
    "hand": ["", "line", "houses"],
    "errors": ["segments", "squares"],
    "contest_axis": ["steps", "passes"],
    "contest_scaled": [True, False],
    "below": ["contours", "fits"],
    "compare_tab": ["scaling", "rates", "pinned"],
}
AWKWARD = [
    b"a,b,price\n1,0,7\n2,0,7\n5,1e-9,7\n",
    b"x,kind,price\n1e12,a,-3\n-4,a,0\n7,b,1e15\n,b,2\n",
    b"x,y\n0,0\n1,0\n",
]
# Choices that are shown under another name.
CODED = [
    *SCALINGS,
    *SAMPLE_NAMES,
    *COST_NAMES,
    *SCHEDULES,
    *contender_names(),
    "squared",
    "huber",
    "mark",
    "lasso",
    "ridge",
]
CODED += ["product", "root", "fill", "drop", "exact", "descent", ".", ","]
KINDS = ["selectbox", "multiselect", "number_input", "text_input", "slider", "radio", "toggle"]
KINDS += ["checkbox", "button", "pills", "segmented_control"]
STEPS = 40
NOT_A_NUMBER = re.compile(r"\b(nan|inf|infinity)\b", re.IGNORECASE)


def act(app, rng, files):
    widgets = [widget for kind in KINDS for widget in app.get(kind)]
    widget = rng.choice([widget for widget in widgets if not widget.disabled])
    if rng.random() < 0.08:
        app.upload("file.csv", rng.choice(files))
    elif rng.random() < 0.3:
        name = rng.choice(list(PLAYER))
        app.session.change(**{name: rng.choice(PLAYER[name])})
    elif rng.random() < 0.15:
        grip = rng.choice(
            ["ball", "line", "weight 0", "undo", *(f"{a} 1" for a in ("move", "add", "remove"))]
        )
        let_go(app.session, grip, [rng.choice([-50, 0, 1e4]) for _ in "xy"], True)
    elif widget.type == "button":
        widget.click()
    elif widget.type == "text_input":
        widget.set_value(rng.choice(["", "0", "3", "0,5", "-7", "2000", "1e30", "many"]))
    elif widget.type in ("toggle", "checkbox"):
        widget.set_value(not widget.value)
    elif widget.type == "multiselect":
        widget.set_value(rng.sample(widget.options, min(len(widget.options), rng.randint(1, 3))))
    elif widget.type in ("number_input", "slider"):
        low, high = widget.min or 0, widget.max or np.inf
        allowed = [n for n in (0, 1, 2, 3, 15, 50, 2000) if low <= n <= high]
        widget.set_value((int if widget.proto.data_type == 0 else float)(rng.choice(allowed)))
    elif choices := [v for v in (*widget.options, *CODED) if label(widget, v) in widget.options]:
        widget.set_value(
            rng.sample(choices, 2) if widget.key == "contenders" else rng.choice(choices)
        )


def label(widget, value):
    with suppress(TypeError, IndexError):
        return widget.format_func(value)
    return None


def check(app):
    styled = [each.proto.arrow_data.styler.display_values for each in app.dataframe]
    tables = [pa.ipc.open_stream(shown).read_pandas() for shown in styled if shown]
    cells = " ".join(table.to_csv() for table in tables)
    assert not NOT_A_NUMBER.search(app.text + cells)
    for chart in app.get("plotly_chart"):
        assert any(len(trace["x"]) for trace in json.loads(chart.proto.spec)["data"])
    for scene in app.players:
        for run in scene["runs"]:
            previews = run["previews"] or {"frames": {}, "verdicts": []}
            for column in (*run["frames"].values(), *previews["frames"].values()):
                assert len(column) and np.isfinite(column).all()
            assert not NOT_A_NUMBER.search(str([run["verdict"], previews["verdicts"]]))
        for panel in scene["panels"]:
            assert not NOT_A_NUMBER.search(panel["note"])
            for trace in panel["figure"]["data"]:
                lines = (
                    rings_of(panel).values() if trace["name"] == "contours" else [trace.get("y")]
                )
                assert "live" in trace or all(len(y) and np.isfinite(y).all() for y in lines)


@pytest.mark.parametrize("seed", range(6))
def test_random_walk(open_app, sales_csv, seed):
    rng, app, models = random.Random(seed), open_app(), 0
    for step in range(STEPS):
        if step % 4 == 0:
            page = rng.choice([*PAGES, "train", "compare"])
            state = rng.choice(PAGES[page])
            app.visit(page, **state)
        before = app.settings
        act(app, rng, [sales_csv, sales_csv, *AWKWARD])
        check(app.visit(page, **state))
        if app.error:  # a message is a fair outcome, but the walk must not stay on one
            app.session.show(before)
            if app.visit(page, **state).error:
                app.session.show(type(before)())
                app.visit(page, **state)
        else:
            models += 1
    assert models >= 0.8 * STEPS
