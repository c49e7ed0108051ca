"""Which rows a search takes and which ideas it keeps, on both sides of each limit."""

import numpy as np
import pytest

from core.objective.criterion import Criterion
from tabular import InputError
from tabular.improving.search import Search, rows_only
from tabular.improving.trial import Trial, rows_to_search
from tabular.model.frames import table_of
from tabular.prepare import Rows, Selection
from tests.noise import noise
from tests.tabular.searching import IDEA, TOWN


def outcome_of(monkeypatch, key, before, after, frame=TOWN):
    """When the first guess and the idea predict these functions of the true values."""
    search, made = Search(table_of(frame), Selection("price", (), held_out=0)), [before, after]

    def tried(table, rows, recipe, earlier):
        predicted = made.pop(0)(search.survey.observed)
        return Trial(recipe, Criterion(), 1, 0.0, predicted, np.empty(0), {"area": 1.0})

    monkeypatch.setattr("tabular.improving.search.try_recipe", tried)
    steps = search.steps(IDEA.keys() - {key})
    step = next(step for step in steps if step.idea.key == key)
    assert step.after is (step.tried if step.outcome == "kept" else search.start)
    return step.outcome


@pytest.mark.parametrize(
    ("key", "limit"),
    [("log", 1.1), ("outliers", 1.01), ("extremes", 1.01), ("shrinkage", 1.03), ("bends", 0.999)],
)
def test_an_idea_is_kept_only_if_its_error_is_under_its_limit(monkeypatch, key, limit):
    for share, outcome in ((limit - 0.0002, "kept"), (limit + 0.0002, "no help")):
        after = lambda y, share=share: y * (1 - 0.2 * share)  # noqa: E731
        assert outcome_of(monkeypatch, key, lambda y: 1.2 * y, after) == outcome


@pytest.mark.parametrize(("error", "outcome"), [(0.24, "kept"), (0.26, "no help")])
def test_no_row_counts_for_more_than_half(monkeypatch, error, outcome):
    odd = np.arange(200) % 2
    moves = lambda y: y * (1 + 9 * odd), lambda y: y * (1 + error)
    assert outcome_of(monkeypatch, "bends", *moves) == outcome
    # Without logs, an error is a share of six standard deviations.
    frame = TOWN[["area"]].assign(price=np.linspace(-1, 1, 200))
    moves = lambda y: y + 99 * odd, lambda y: y + error * 6 * y.std()
    assert outcome_of(monkeypatch, "bends", *moves, frame) == outcome


@pytest.mark.parametrize(
    ("key", "least", "outcome"),
    [("log", 0, "kept"), ("log", 1, "no help"), ("bends", 0, "no help")],
)
def test_the_log_is_kept_if_a_price_was_predicted_not_positive(monkeypatch, key, least, outcome):
    moves = lambda y: np.append(least, y[1:]), lambda y: 1.3 * y
    assert outcome_of(monkeypatch, key, *moves) == outcome


def test_a_search_takes_ten_rows_and_only_the_choices_about_rows():
    rows = {"filters": (("a", 0, 1),), "filter_gaps": True, "held_out": 5}
    rows |= {"level_filters": (("b", ("c",)),), "codes": (("a", 9),)}
    mine = Selection("y", ("a",), log_target=True, hold=True, gaps="drop", most_levels=3, **rows)
    assert rows_only(mine) == Selection("y", (), **rows)
    frame, everything = noise(10, "ay"), Selection("y", (), held_out=0)
    assert len(Search(table_of(frame), everything).start.validated) == 10
    with pytest.raises(InputError, match=r"^9 training rows .* It takes 10\.$"):
        Search(table_of(frame[:9]), everything)
    found = rows_to_search(Rows(np.arange(9), 9 + np.arange(5)), 3)
    assert list(found.training) == list(np.random.RandomState(3).permutation(9))
    assert list(found.held) == list(9 + np.random.RandomState(3).permutation(5))
