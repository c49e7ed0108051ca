"""The player's scene on eight houses, their known answers, and ways to read a panel."""

import numpy as np

from benchmarks.student import unpack
from playground.player.scenes import train_scene
from playground.session import Session
from tests.playground.eight_houses import HOUSES, PRICE, opened, scaled
from tests.ui.by_the_book import cost, curvatures, descend
from ui.player.message import pack, to_json

A = scaled(HOUSES)
OPTIMUM = np.linalg.lstsq(A, PRICE)[0]
BEST, FIRST = cost(A, PRICE, OPTIMUM), np.mean(PRICE**2) / 2
PATH, LIMIT, RED = descend(A, PRICE, 0.15, 20), 2 / curvatures(A)[-1], "#dc4b1e"


def sent(scene):
    return unpack(pack(to_json(scene)))


def train(has_3d=True, **changes):
    session = opened(**changes)
    return sent(train_scene(session.workspace, session.settings, has_3d))


def generated(**changes):
    (session := Session()).change(**{"iterations": 5} | changes)
    scene = sent(train_scene(session.workspace, session.settings, True))
    return scene, session.workspace.prepared(session.settings)


def layout(panel):
    own = panel["figure"]["layout"]
    return own.get("scene", own)


def span(panel, letter):
    axis = layout(panel)[f"{letter}axis"]
    return 10 ** np.array(axis["range"]) if axis["type"] == "log" else np.array(axis["range"])


def titles(panel, letters="xy"):
    return [layout(panel)[f"{letter}axis"]["title"]["text"] for letter in letters]


def traces(panel):
    return {trace["name"]: trace for trace in panel["figure"]["data"]}


def drawn(panel):
    """Each trace's name, colour and way of moving, without the contours."""
    return [
        (
            each["name"],
            (each.get("line") or each.get("marker") or each).get("color"),
            each.get("live", {}).get("motion"),
        )
        for each in panel["figure"]["data"]
        if each["name"] != "contours"
    ]


def values(panel):
    return {each["name"]: each["value"] for each in panel["controls"]}


def options(panel):
    return {each["name"]: list(dict(each["options"] or [])) for each in panel["controls"]}


def padded(numbers, share):
    return np.array([min(numbers), max(numbers)]) + np.ptp(numbers) * np.array([-share, share])
