"""Links of earlier versions, rewritten as the current one."""

import json
from collections.abc import Mapping
from contextlib import suppress

# Version 1 stored these choices by their labels on screen.
LABELS_OF_VERSION_1 = {
    "shape": {"frontage × depth": "product", "square root": "root"},
    "compare_tab": {"Scaling": "scaling", "Learning rate": "rates", "Pinned": "pinned"},
    "data_tab": {"Columns": "columns", "Rows": "rows", "Scaling": "scaling"},
    "evaluate_tab": {
        "Scores and weights": "scores",
        "Residuals": "residuals",
        "Export": "export",
    },
    "predict_tab": {"One house": "house", "A file of houses": "file"},
    "across": {"bias b": "b"},
    "up": {"bias b": "b"},
}


def from_version_1(old: Mapping[str, str]) -> dict[str, str]:
    new = {"compare_tab" if key == "tab" else key: text for key, text in old.items()}
    if new.get("evaluate_tab") == "Best degree":
        new |= {"evaluate_tab": "scores", "improve_tab": "degree"}
    for key in new.keys() & LABELS_OF_VERSION_1.keys():
        new[key] = LABELS_OF_VERSION_1[key].get(new[key], new[key])
    for key in new.keys() & {"across", "up"}:
        new[key] = new[key].replace("w: ", "w:", 1)
    if new.get("fit_y") == "(none)":
        new |= {"fit_y": "", "fit_3d": "false"}
    if "filters" in new:  # a row with no value passed every filter
        new.setdefault("filter_gaps", "true")
    if new.get("source") == "upload":  # its filters and terms took such dates for numbers
        new["date_numbers"] = "false"
    # Whatever cannot be read here is left for the current version's checks to name.
    if reading := new.pop("reading", ""):
        new["kinds"] = reading
        with suppress(ValueError, RecursionError, AttributeError):
            new |= {"kinds": "[]"} | {k: json.dumps(v) for k, v in json.loads(reading).items()}
    lists = {
        key: new.pop(name) for key, name in (("sqrt", "roots"), ("log", "logs")) if name in new
    }
    if lists:
        new["functions"] = " ".join(lists.values())
        with suppress(ValueError, RecursionError, TypeError):
            pairs = [[name, key] for key, names in lists.items() for name in json.loads(names)]
            new["functions"] = json.dumps(pairs)
    return new


def page_now(page: str, old: Mapping[str, str]) -> str:
    """Where a link's tab is, if it has moved."""
    return "improve" if (page, old.get("evaluate_tab")) == ("evaluate", "Best degree") else page
