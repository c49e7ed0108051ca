"""The player's sliders, equation and number of steps."""

import numpy as np
from pytest import approx

from playground.player.comparisons import scaling_scene
from tests.playground.eight_houses import HOUSES, PRICE, opened
from tests.ui.on_screen import BLUE, ORANGE
from tests.ui.panels import LIMIT, generated, sent, traces, train, values


def test_each_weights_slider_has_round_ends_that_take_in_the_start():
    scene = train(hand="line", errors="none", fit_view="predicted", start=(("w:age", 50.0),))
    best = np.linalg.lstsq(np.c_[HOUSES, np.ones(8)], PRICE)[0]
    usual = [*(PRICE.std() / HOUSES.std(0)), PRICE.std() + PRICE.mean()]
    for slider, w, size, start in zip(
        scene["hand"]["sliders"], best, usual, [0, 50, 0], strict=True
    ):
        reach = float(f"{max(2 * abs(w), size):.1g}") / 2
        low, high = (float(f"{end:.2g}") for end in (min(w, 0) - reach, max(w, 0) + reach))
        assert (slider["low"], slider["high"]) == approx((low, max(high, start)))
    panel = scene["panels"][2]
    assert panel["touch"] == {"kind": "line", "handles": [24, 135]} and scene["hand"]["has_start"]
    assert "Errors" not in panel["note"]


def test_an_exact_fit_has_no_multiple_of_its_best_cost():
    scene, _ = generated(source="three houses", features=("size", "bedrooms"), held_out=0)
    assert "A cost of 0 is possible." in scene["hand"]["sentence"]
    assert "times" not in scene["runs"][0]["frames"]


def test_a_long_equation_keeps_the_newest_terms_and_counts_the_rest():
    seven = train(degrees=(("size", 4), ("age", 3)))["equation"]
    assert (len(seven["terms"]), seven["more"], seven["target"]) == (7, "", "price")
    more = {"products": ("size", "age"), "functions": (("size", "log"), ("age", "log"))}
    long = train(degrees=(("age", 4), ("size", 5)), **more)["equation"]
    assert (len(long["terms"]), long["more"]) == (6, "6 more terms")
    assert {"size", "age", "size⁵"} <= set(long["terms"]) and "age⁴" not in long["terms"]
    assert sum("log" in term and "age" in term for term in long["terms"]) == 1
    assert sum("size" in term and "age" in term for term in long["terms"]) == 1


def test_the_slider_runs_past_the_stable_limit_and_previews_each_stop():
    scene = train(rate=0.16)
    (slider,), (run,) = scene["sliders"], scene["runs"]
    stops = np.array(slider["stops"], float)
    assert 1 <= stops[0] / (LIMIT / 4000) < 1.15 and 0.87 < stops[-1] / (2.5 * LIMIT) <= 1
    assert stops[slider["stop"]] == 0.16 and (np.diff(stops) > 0).all()
    shown = [slider[key] for key in ("name", "text", "following", "colour")]
    assert shown == ["rate", "0.16", False, BLUE] and run["slider"] == 0
    (limit,) = slider["limits"]
    place = np.interp(np.log(LIMIT), np.log(stops), np.linspace(0, 1, len(stops)))
    assert limit == {"at": approx(place), "text": f"stable limit {LIMIT:.4g}"}
    blown = [each["kind"] == "diverging" for each in run["previews"]["verdicts"]]
    assert blown == list(stops > LIMIT)
    (adam,) = train(optimizer="adam", rate=None)["sliders"]
    assert adam["following"] and not adam["limits"] and adam["text"] == adam["suggested"]
    assert 0.87 < float(adam["stops"][-1]) / (37.5 * float(adam["suggested"])) <= 1


def test_a_run_that_blew_up_does_not_set_the_number_of_steps():
    assert train(rate=5.0, iterations=None)["iterations"]["otherwise"] == 250


def test_each_side_of_the_scalings_has_its_own_rate_unless_they_share_one():
    session = opened(scaling="max", unscaled_rate=1e-7, compare_iterations=4, hand="line")
    scene = sent(scaling_scene(session.workspace, session.settings, True))
    runs = [(run["label"], run["colour"], run["slider"]) for run in scene["runs"]]
    assert runs == [("Unscaled", ORANGE, 0), ("Scaled", BLUE, 1)]
    assert [(each["name"], each["side"], each["following"]) for each in scene["sliders"]] == [
        ("unscaled_rate", "unscaled", False),
        ("scaled_rate", "scaled", True),
    ]
    assert [each["title"] for each in scene["panels"][1:]] == ["Unscaled", "Scaled: divide by max"]
    for place, panel in enumerate(scene["panels"][1:]):
        assert traces(panel)["path"]["live"]["run"] == place and panel["touch"] is None
        assert list(values(panel)) == ["across", "up", "first_steps"]
        assert "Click" not in panel["note"]
    assert values(scene) == {"below": "contours", "same_rate": False}
    assert scene["iterations"] == {"name": "compare_iterations", "value": 4, "otherwise": 4}
    gentlest = scene["sliders"][0]["suggested"]

    session.change(same_rate=True, below="fits")
    scene = sent(scaling_scene(session.workspace, session.settings, True))
    (slider,) = scene["sliders"]
    assert (slider["name"], slider["suggested"]) == ("shared_rate", gentlest)
    assert [each["text"].split()[0] for each in slider["limits"]] == ["unscaled", "scaled"]
    assert all(0 < each["at"] < 1 for each in slider["limits"])
    assert [run["slider"] for run in scene["runs"]] == [0, 0]
    fits = [traces(panel)["fit"] for panel in scene["panels"][1:]]
    assert [(each["color"], each["live"]["run"]) for each in fits] == [(ORANGE, 0), (BLUE, 1)]


def test_a_long_equation_has_sliders_for_the_weights_that_the_hand_moves():
    scene = train(hand="line", degrees=(("size", 5), ("age", 4)), across="w:size^4")
    labels = [each["label"] for each in scene["hand"]["sliders"]]
    assert labels == [*scene["equation"]["terms"], "b"] and "size⁴" in labels
    assert [each["column"] for each in scene["hand"]["sliders"]] == list(range(7))
    assert scene["hand"]["sliders"][-1]["place"] == 9
