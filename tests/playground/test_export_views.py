"""What the report lists, and what is said of the other downloads."""

from playground.settings import Settings
from playground.views import export
from playground.views.report import report
from playground.workspace import Workspace
from tabular.datasets.samples import KING_COUNTY_CREDIT
from tests.models import opened
from tests.noise import noise
from tests.playground.viewed import SHAPED, TOWN, generated


def test_what_the_downloads_hold():
    assert export.model_note(*generated()).startswith("It holds the exact least-squares fit, and")
    note = export.script_note(*generated(rate=0.1, iterations=12))
    assert "takes 12 steps at α = 0.1 and" in note and "long time" not in note
    assert "long time" in export.script_note(*generated(iterations=1_000_001))
    assert "diverges" in export.script_note(*generated(rate=9.0))


def test_the_report_lists_each_choice_and_each_caveat_that_applies():
    frame = TOWN.copy()
    frame.loc[0, ["age", "area", "price per sqft"]] = [9999, 9999999, -999]
    more = {"log_target": True, "hold": True, "gaps": "mark", "most_levels": 3, "bumps": 4}
    view = opened(frame, file_name="a.csv", **SHAPED, **more)
    made = report(*view)
    assert made.title == "price in a.csv"
    assert made.data[-1] == "Features: area, age, lat, long, zipcode, garden and style."
    assert made.steps == [
        f"The model is {view[0].model(view[1]).method}.",
        "It fits the log of the target.",
        "Each number is held inside its usual range.",
        "A filled gap has a weight of its own.",
        "Up to 3 levels of each category have a weight.",
        "Up to 4 bumps cover the map of lat and long.",
        "Taken as categories: zipcode.",
        "Taken as gaps: age = 9999.",
        "Functions: log(area).",
        "Powers: age up to 2.",
        "Bends in: age.",
        "Products of: area, age and garden.",
        "Slopes: style × age.",
        "Ratios: age / area.",
    ]
    assert made.caveats[2:] == [
        "No rows were held out, so the training scores flatter the model.",
        "With a log target, a prediction is a median and not a mean.",
        "Kept, though area = 9,999,999 looks like a code for “unknown”: data row 1.",
    ]
    plain = report(*opened(noise(50, "ay"), held_out=20))
    assert (len(plain.steps), len(plain.caveats)) == (1, 2)
    assert "cross-validation" in plain.scores.frame.to_string()
    assert not any("King County" in each for each in plain.data)
    assert "cross-validation" not in report(*opened(noise(3, "ay"))).scores.frame.to_string()


def test_the_report_names_ten_suspects_and_credits_king_county():
    frame = noise(30, "abcdefghijky")
    frame.iloc[0, :11] = 9999
    assert sum(each.startswith("Kept") for each in report(*opened(frame)).caveats) == 10
    made = report(Workspace(), Settings().changed(source="king county", features=("bedrooms",)))
    assert made.data[-2:] == [KING_COUNTY_CREDIT, "Features: bedrooms."]
