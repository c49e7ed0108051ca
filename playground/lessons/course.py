"""The course, in the order to take it. A lesson's number is its link, and never changes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from .chapters import curves, descending, first_steps, overfitting, real_data, ways_down
from .lesson import Lesson, Step

AUTHORED = -1


@dataclass(frozen=True)
class Entry:
    number: int
    title: str
    about: str
    steps: Callable[[], list[Step]]  # not before they are wanted, since their words need runs


CHAPTERS = {
    "From zero": (
        Entry(9, "Fit a line by hand", "Errors, their squares, and the cost.", first_steps.by_hand),
        Entry(
            10,
            "The bowl, the slope and one step",
            "What gradient descent does.",
            first_steps.one_step,
        ),
        Entry(
            1,
            "From a line to a hyperplane",
            "More features, the same rule.",
            first_steps.hyperplane,
        ),
    ),
    "Getting to the bottom": (
        Entry(
            2, "Too small, too large, just right", "Choosing the learning rate.", descending.rates
        ),
        Entry(3, "The narrow valley", "Why descent zig-zags, and the cure.", descending.valley),
        Entry(4, "A flat curve that has not converged", "Looks can deceive.", descending.plateau),
        Entry(
            11, "The normal equation", "The bottom, in one calculation.", descending.normal_equation
        ),
    ),
    "Other ways down": (
        Entry(8, "Loops against vectors", "The same steps, timed three ways.", ways_down.speed),
        Entry(12, "Batches and noise", "Cheaper steps, and how to settle them.", ways_down.batches),
        Entry(13, "Momentum and Adam", "Two ways along a valley.", ways_down.momentum),
    ),
    "Curves": (
        Entry(5, "One engineered feature beats two raw ones", "Multiplying features.", curves.area),
        Entry(6, "Curves from a linear model", "Powers and roots.", curves.powers),
    ),
    "Houses that it has not seen": (
        Entry(7, "Too many powers", "Fitting the noise.", overfitting.too_many_powers),
        Entry(15, "Bias and variance", "Two ways to be wrong.", overfitting.bias_and_variance),
        Entry(
            16, "Three cures for overfitting", "Ridge, lasso and stopping early.", overfitting.cures
        ),
    ),
    "Real data": (
        Entry(14, "One outlier", "Leverage, and Huber's loss.", real_data.outlier),
        Entry(
            17,
            "From 21% to 8% on King County",
            "Real sales, an idea at a time.",
            real_data.king_county,
        ),
    ),
}
COURSE = {entry.number: entry for entries in CHAPTERS.values() for entry in entries}
FIRST = next(iter(COURSE))


@cache
def lesson_numbered(number: int) -> Lesson:
    entry = COURSE.get(number)
    return Lesson(entry.title, tuple(entry.steps())) if entry else Lesson()


def number_after(number: int) -> int:
    """0 if there is none."""
    return dict(zip(COURSE, [*list(COURSE)[1:], 0], strict=True)).get(number, 0)
