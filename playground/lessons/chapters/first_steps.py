"""For someone who has never heard of a cost function."""

from ...settings import Settings
from ...words import number
from ..lesson import Step
from .outcomes import goal, outcome, played_out, rounded, screen

DOZEN = screen(rows=12, seed=5, features=("size",), held_out=0, step=0, rate=0.3, iterations=50)


def _with_line(settings: Settings, w: float, b: float) -> Settings:
    return settings.changed(start=(("w:size", w), ("b", b)))


def _fitted(settings: Settings) -> Settings:
    w, b = outcome(DOZEN).run.weights_after(50)
    return _with_line(settings, float(f"{w[0]:.3g}"), float(f"{b:.3g}"))


def by_hand() -> list[Step]:
    flat = DOZEN.changed(hand="line", errors="none", start=(("b", 150.0),))
    rough = _with_line(flat, 0.06, 250).changed(errors="segments")
    squares, best = rough.changed(errors="squares"), outcome(DOZEN).run.objective.best_cost
    aim = rounded(1.25 * best)
    return [
        Step(
            "A line is a model",
            "Each dot is a house: its size across, its price up. A line is a model, since it turns "
            "any size into a predicted price. Its weight, w, is the slider marked size: the price "
            "of one more square foot. Its bias, b, lifts the whole line.",
            flat,
            exhibit="fit",
            task="Drag the two rings until the line runs through the houses.",
            goal=goal(("r2", "over", 0.6), within=0),
            then="That is linear regression. But is it the best line? We need a way to keep score.",
            solution=_fitted(flat),
        ),
        Step(
            "Errors",
            "A house's error is its predicted price minus its real one. Each red segment is an "
            "error. Adding them up would be no use, as those above the line would cancel those "
            "below. So each is squared first.",
            rough,
            exhibit="fit",
            task="Above the chart, set Errors to “as squares”.",
            goal=goal(("errors", "is", "squares")),
            then="No square is negative, and an error twice as large counts four times as much.",
            solution=squares,
        ),
        Step(
            "The cost",
            "The cost, J, is the score: the squares' mean area, halved. (The half only tidies a "
            "later formula.) It is written above the chart, and lower is better.",
            squares,
            exhibit="fit",
            task=f"Move the line until the cost is under {number(aim)}.",
            goal=goal(("J", "under", aim), within=0),
            then=f"No line costs less than {number(best)}. The one that does is the optimum, and "
            "training a model means finding it.",
            solution=_fitted(squares),
        ),
    ]


def one_step() -> list[Step]:
    run = outcome(DOZEN).run
    bowl, cut = DOZEN.changed(hand="line", cost_view="bowl"), DOZEN.changed(cost_view="cut")
    first, aim = run.update(1), rounded(3 * run.objective.best_cost)
    before, after = map(number, run.cost_after([0, 1]))
    return [
        Step(
            "The bowl",
            "A line is two numbers, w and b: its parameters. Draw the cost above every pair and "
            "you get a bowl, with the optimum at the bottom. The blue dot is your line. (“Scaled” "
            "on the axes means that size is in handier units. That comes later.)",
            bowl,
            exhibit="cost",
            task=f"Drag the line until the dot is near the bottom, at a cost under {number(aim)}.",
            goal=goal(("J", "under", aim), within=0),
            then="A better line is a lower place in the bowl. A computer needs only to go "
            "downhill.",
            solution=_fitted(bowl),
        ),
        Step(
            "From above",
            "This is the same bowl from above. Each ring is a contour, which joins the lines that "
            "have the same cost, and × is the optimum.",
            DOZEN,
            exhibit="cost",
            task="Click anywhere on the contours to drop a ball there.",
            goal=goal(("start", "over", 0)),
            then="From anywhere, downhill leads to ×. The ball got there in steps, as you will "
            "see.",
            solution=_with_line(DOZEN, -0.05, 700).changed(step=None),
        ),
        Step(
            "The slope, and one step",
            "Here the bowl is cut along w. Its slope at the dot is the gradient. Gradient descent "
            "steps the other way: new w = old w − α × gradient, and the same for b. α is the "
            f"learning rate, a number that you choose. Here it is {number(run.rate)}.",
            cut,
            exhibit="cost",
            task="Press Step once.",
            goal=goal(("shown_step", "over", 0)),
            then=f"The gradient was {number(first.gradient[0])}, so the scaled w went from 0 to "
            f"{number(first.new[0])}. b moved too, and the cost fell from {before} to {after}.",
            solution=cut.changed(step=1),
        ),
        Step(
            "Again and again",
            "That is the whole method: repeat the step. Near the bottom the slope is gentler, so "
            "the steps shrink by themselves. The new chart is the learning curve: the cost after "
            "each step, or iteration.",
            DOZEN,
            task="Press Play.",
            goal=played_out(DOZEN),
            then=f"After {outcome(DOZEN).needed} there is nothing left to gain: it has converged.",
            solution=DOZEN.unpaused,
        ),
    ]


def hyperplane() -> list[Step]:
    one, two = screen(features=("size",)), screen(features=("size", "bedrooms"))
    four = screen(fit_view="predicted")
    return [
        Step(
            "A second feature",
            "A feature is something that a model is told, such as size. R² says how much of the "
            "spread in price it explains: 1 is all of it, and 0 or less is useless. Size alone "
            f"gives {outcome(one).fit}. The pink houses are held out: the model is never trained "
            "on them, so they test it fairly.",
            one,
            task="Under Features in the sidebar, add bedrooms.",
            goal=goal(("features", "has", "bedrooms"), ("features", "has", "size")),
            then=f"Two weights make the line a plane, and R² is {outcome(two).fit}. Drag to turn "
            "it.",
            solution=two,
        ),
        Step(
            "Beyond three dimensions",
            "Four features make a hyperplane, which nobody can draw. So the chart now shows each "
            "house's predicted price against its actual one. A perfect model would put them all on "
            "the dashed line.",
            two.changed(fit_view="predicted"),
            task="Add floors and age.",
            goal=goal(("features", "has", "floors"), ("features", "has", "age")),
            then=f"The houses close in on the line, and R² is {outcome(four).fit}.",
            solution=four,
        ),
        Step(
            "The same rule",
            "The bowl now has five parameters, and the contours show two of them. Each still moves "
            "by −α times its own gradient, and all move at once.",
            four.changed(step=0),
            task="Press Play.",
            goal=played_out(four),
            then="The equation under the charts is the model: a weight times each feature, plus b.",
            solution=four,
        ),
    ]
