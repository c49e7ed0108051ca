"""What real files have in store."""

from tabular.improving.ideas import IDEAS

from ...settings import Settings
from ...sources import sample_settings
from ...words import share
from ...workspace import Workspace
from ..goals import Attempt
from ..lesson import Step
from .outcomes import goal, outcome, screen

TOWN = screen(rows=15, seed=0, features=("size",), held_out=0, hand="houses", iterations=None)


def _raised(row: int) -> Settings:
    price = Workspace().table(TOWN.data).frame["price"][row]
    return TOWN.changed(edits=(("move", row, (("price", float(round(price + 400))),)),))


def _tilt(settings: Settings) -> str:
    return share(Attempt(Workspace(), settings, None).tilt())


def outlier() -> list[Step]:
    size = Workspace().table(TOWN.data).frame["size"].to_numpy()
    middle, far = (_raised(int(row)) for row in (abs(size - size.mean()).argmin(), size.argmin()))
    robust = far.changed(loss="huber")
    return [
        Step(
            "An outlier",
            "An outlier is a house far from the rest, perhaps a typing error. Since errors are "
            "squared, a single one can outweigh all the others together.",
            TOWN,
            task="Drag a house of middling size straight up, as far as you can.",
            goal=goal(("edits", "over", 0), ("J", "over", 2 * outcome(TOWN).cost)),
            then="The whole line lifts a little, but from the middle a house can hardly tilt it.",
            solution=middle,
        ),
        Step(
            "Leverage",
            "The line pivots about the average house, like a see-saw. The further out a house is, "
            "the more leverage it has. Raising the middle one by 400 changes w by "
            f"{_tilt(middle)}.",
            TOWN,
            task="Drag the smallest house up, until w has changed by a fifth.",
            goal=goal(("tilt", "over", 0.2)),
            then=f"The same 400 out there changes w by {_tilt(far)}.",
            solution=far,
        ),
        Step(
            "Huber's loss",
            "A loss is what one error adds to the cost. So far it has been the square. Huber's "
            "loss is the square up to a size δ, and grows only in proportion beyond it. So a house "
            "far off pulls no harder than one at δ.",
            far,
            task="Under “Batches and cost”, set Loss to Huber's.",
            goal=goal(("loss", "is", "huber")),
            then=f"The line goes back to the crowd. The outlier now changes w by {_tilt(robust)}.",
            solution=robust,
        ),
    ]


def king_county() -> list[Step]:
    plain = sample_settings("king county").changed(
        features=("sqft_living", "grade", "bathrooms", "yr_built", "lat")
    )
    on = ["log", "outliers", "extremes", "shrinkage", "features", "logs"]
    ideas = {
        "bends": (
            "Bends",
            "Improve starts from its own guess, and keeps each idea that helps in "
            "cross-validation. The log and a few safeguards are on. But a straight line in "
            "latitude makes no sense: the dear homes are in the middle. A bend lets a feature's "
            "line turn.",
            "Bends",
            "That is the largest gain of all, and each bend is just one more term.",
        ),
        "levels": (
            "Categories",
            "A zip code is a name and not an amount. Such a feature is a category, and each of its "
            "values is a level. A level gets a term that is 1 for its own houses and 0 for the "
            "rest.",
            "All of a category's levels",
            "Each neighbourhood now has a price level of its own.",
        ),
        "location": (
            "Location",
            "Prices change within a zip code too. A bump is a term that is high near one spot on "
            "the map. Hundreds would overfit, if a ridge penalty did not hold them in.",
            "Location",
            "The typical error is now 8% or less, from a model that is still linear in its "
            "weights.",
        ),
    }

    def with_ideas(keys: list[str]) -> Settings:
        return plain.changed(ideas_off=tuple(idea.key for idea in IDEAS if idea.key not in keys))

    steps = [
        Step(
            "The log of the price",
            "These are 21,613 real sales near Seattle. The typical error is the median one, in per "
            "cent: half the houses are nearer. Squared errors in dollars care only about mansions. "
            "Errors in the log of the price are proportions, so every house counts.",
            plain,
            "evaluate",
            task="Note the typical error below. Then tick Log, beside the target in the sidebar.",
            goal=goal(("log_target", "is", True)),
            then="One tick took off about a fifth of the error, and no price can now be negative.",
            solution=plain.changed(log_target=True),
        )
    ]
    for key, (title, text, switch, then) in ideas.items():
        before, on = with_ideas(on), [*on, key]
        task, aim = (
            f"In the list of ideas, switch on “{switch}”.",
            goal(("ideas_off", "lacks", key)),
        )
        steps.append(Step(title, text, before, "improve", "", task, aim, then, with_ideas(on)))
    return steps
