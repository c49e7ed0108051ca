"""The ideas, in the order that they are tried. Each turns the best recipe so far into another."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..engine import Floats
from ..features import without
from ..reading.wording import counted, listed
from ..table import RANGED
from .survey import Survey
from .trial import Recipe, Trial

SKEWED, MOST_BENDS, MOST_MULTIPLIED, MOST_LEVELS, MOST_BUMPS = 1.0, 8, 10, 400, 500

Proposal = tuple[Recipe, str] | None  # with what it does, in a sentence


@dataclass(frozen=True)
class Idea:
    key: str
    title: str
    propose: Callable[[Survey, Trial], Proposal]
    gain: float = 0.001  # the share of the error that it must save; below 0 for one that protects
    is_needed: Callable[[Trial], bool] = lambda best: False  # whatever it does to the error


def _log_target(survey: Survey, best: Trial) -> Proposal:
    if not survey.is_positive:
        return None
    said = "Errors count in proportion to the value, and no prediction can be negative."
    return best.recipe.changed(log_target=True), said


def _predicts_below_zero(best: Trial) -> bool:
    return bool((best.validated <= 0).any())


def _resist(_: Survey, best: Trial) -> Proposal:
    said = "With Huber's loss, a house that is far off pulls no harder than one a little off."
    return best.recipe.changed(resists=True), said


def _hold(_: Survey, best: Trial) -> Proposal:
    said = "Each number is held inside its usual range, so a freak value cannot swing a prediction."
    return best.recipe.changed(hold=True, gaps="mark"), f"{said} A gap gets a weight of its own."


def _shrink(_: Survey, best: Trial) -> Proposal:
    said = "Each family of terms has a ridge penalty of its own, so that many can be added safely."
    return best.recipe.changed(shrinks=True), said


def _more_features(survey: Survey, best: Trial) -> Proposal:
    have, room, new = best.recipe.selection.features, survey.most_terms // 2 - best.terms, []
    for name, width in survey.narrow.items():
        if name not in have and width <= room:
            new.append(name)
            room -= width
    said = f"It adds {listed(new, 5)}."
    return (best.recipe.changed(features=(*have, *new)), said) if new else None


def _logs(survey: Survey, best: Trial) -> Proposal:
    functions = []
    for name in _numbers(survey, best):
        codes = best.recipe.selection.codes_of(name)
        own = without(survey.training[name], codes).dropna()
        if survey.table.kinds[name] == "number" and own.min() >= 0 and own.nunique() > 5:
            # Unless extremes are held in, a held-out value has to have a log too.
            lowest = (
                own.min()
                if best.recipe.selection.hold
                else without(survey.table.frame[name], codes).min()
            )
            if lowest >= 0 and _skew(own.to_numpy()) > SKEWED:
                functions.append((name, "log" if lowest > 0 else "log1p"))
    names = [name for name, _ in functions]
    changed = best.recipe.changed(functions=tuple(functions), degrees=tuple((n, 0) for n in names))
    said = f"A doubling counts the same anywhere in {listed(names, 5)}."
    return (changed, said) if names else None


def _bends(survey: Survey, best: Trial) -> Proposal:
    count = int(np.clip(len(survey.rows.training) ** 0.3 / 2, 2, MOST_BENDS))
    names = [name for name in _numbers(survey, best) if survey.training[name].nunique() > 3]
    names = names[: min(survey.most_terms // 5, survey.most_terms - best.terms) // count]
    said = f"The line may turn at up to {count} places in {listed(names, 5)}."
    changed = best.recipe.changed(bends=tuple((name, count) for name in names))
    return (changed, said) if names else None


def _products(survey: Survey, best: Trial) -> Proposal:
    room = min(survey.most_terms // 8, survey.most_terms - best.terms)
    names = _numbers(survey, best, ("yes/no", *RANGED))[
        : min(MOST_MULTIPLIED, int((2 * room) ** 0.5))
    ]
    said = f"What one of {listed(names, 5)} is worth may depend on another."
    return (best.recipe.changed(interactions=tuple(names)), said) if len(names) > 1 else None


def _levels(survey: Survey, best: Trial) -> Proposal:
    have = best.recipe.selection.features
    names = [name for name in have if name in survey.levels]
    names += [name for name in survey.wide if name not in have]
    room = survey.most_terms - best.terms - survey.most_terms // 10 - survey.room_for_location
    room += sum(survey.narrow.get(name, 0) - 1 for name in names if name in have) // 2
    fitting = (
        n
        for n in range(MOST_LEVELS, 1, -1)
        if sum(min(survey.levels[each], n) for each in names) <= room
    )
    if not (names and (most := next(fitting, 0))):
        return None
    numbers = tuple(name for name in names if survey.table.kinds[name] == "number")
    changes = {"features": tuple(dict.fromkeys([*have, *names])), "as_categories": numbers}
    names.sort(key=lambda name: -survey.levels[name])
    said = f"Every level of {listed(names, 4)} that two rows share has a weight, up to {most} each."
    return best.recipe.changed(most_levels=most, **changes), said


def _slopes(survey: Survey, best: Trial) -> Proposal:
    numbers = [name for name in _numbers(survey, best) if name not in survey.coordinates][:2]
    categories = sorted(
        set(best.strength) & set(survey.levels), key=lambda n: (-best.strength[n], n)
    )
    room, pairs = survey.most_terms - best.terms - survey.room_for_location, []
    for number in numbers:
        for category in categories[:4]:
            if (room := room - min(survey.levels[category] + 1, 30)) >= 0:
                pairs.append((category, number))
    said = f"Each level has its own slope: {listed([' × '.join(pair) for pair in pairs], 3)}."
    return (best.recipe.changed(slopes=tuple(pairs)), said) if pairs else None


def _location(survey: Survey, best: Trial) -> Proposal:
    both, have = survey.coordinates, best.recipe.selection.features
    count = min(MOST_BUMPS, survey.most_terms - best.terms - 4, len(survey.rows.training) // 4)
    if not both or count < 10:
        return None
    changed = best.recipe.changed(
        features=tuple(dict.fromkeys([*have, *both])), location=both, bumps=count
    )
    return (
        changed,
        f"{counted(count, 'bump')} on the map of {both[0]} and {both[1]} price each place.",
    )


def _skew(values: Floats) -> float:
    usual = values.clip(*np.quantile(values, [0.002, 0.998]))
    return float(np.mean(((usual - usual.mean()) / (usual.std() or 1)) ** 3))


def _numbers(survey: Survey, best: Trial, kinds: tuple[str, ...] = RANGED) -> list[str]:
    """The strongest first."""
    names = [n for n in best.strength if survey.table.kinds[n] in kinds and n not in survey.levels]
    return sorted(names, key=lambda name: -best.strength[name])


IDEAS = (
    Idea("log", "The log of the target", _log_target, -0.1, _predicts_below_zero),
    Idea("outliers", "Resisting outliers", _resist, -0.01),
    Idea("extremes", "Holding in extremes", _hold, -0.01),
    Idea("shrinkage", "Shrinkage", _shrink, -0.03),
    Idea("features", "More features", _more_features),
    Idea("logs", "Logs of skewed features", _logs),
    Idea("bends", "Bends", _bends),
    Idea("products", "Products", _products),
    Idea("levels", "All of a category's levels", _levels),
    Idea("slopes", "A slope for each level", _slopes),
    Idea("location", "Location", _location),
)
