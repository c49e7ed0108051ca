"""How things look on a page, beyond the numbers that they hold."""

import json

import numpy as np

BLUE, ORANGE, GREEN, PINK, GREY = "#2488d4", "#e08c00", "#00a478", "#cc79a7", "#8592a3"


def plain(text):
    return text.replace("\\", "").replace("\u2060", "")


def said(elements):
    return [plain(each.value) for each in elements]


def labels(elements):
    return [plain(each.label) for each in elements]


def looks(chart):
    """Each named trace's mode and colour."""

    def look(trace):
        return trace["mode"], trace["line" if "lines" in trace["mode"] else "marker"]["color"]

    return {
        name: [*map(look, found)] if isinstance(found, list) else look(found)
        for name, found in chart.items()
        if name != "layout"
    }


def axes(chart):
    """The title and type of x, then of y."""
    both = (chart["layout"][name] for name in ("xaxis", "yaxis"))
    return [(axis["title"]["text"], axis["type"]) for axis in both]


def config(app, column):
    """How the browser is told to draw each column of the table that has this one."""
    return json.loads(next(each for each in app.dataframe if column in each.value).proto.columns)


def hints(app, column):
    return {name: each["help"] for name, each in config(app, column).items() if each.get("help")}


def formats(app, column):
    found = config(app, column).items()
    return {name: each["type_config"]["format"] for name, each in found if "type_config" in each}


def rounded(values, digits):
    return [float(f"{value:.{digits}g}") for value in values]


def rings_of(panel):
    """Each contour's x and y, by what hovering over it says."""
    (trace,) = (each for each in panel["figure"]["data"] if each["name"] == "contours")
    points, says = np.array([trace["x"], trace["y"]]), np.array(trace["text"])
    return {n: points[:, (says == n) & ~np.isnan(points[0])] for n in dict.fromkeys(trace["text"])}
