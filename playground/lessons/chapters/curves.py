"""Terms: what a linear model can be given, besides the features as they are."""

from ...words import number
from ..lesson import Step
from .outcomes import goal, outcome, screen


def area() -> list[Step]:
    raw = screen(shape="product", features=("frontage", "depth"), fit_view="predicted")
    both = raw.changed(products=("frontage", "depth"))
    alone = both.changed(degrees=(("frontage", 0), ("depth", 0)))
    return [
        Step(
            "A product",
            "These prices follow the plot's area, frontage times depth. No flat plane can, so the "
            f"points bend and R² is {outcome(raw).fit}. But a weight can multiply anything that is "
            "worked out from the features. Each such thing is a term.",
            raw,
            task="Under “Polynomial terms” in the sidebar, put frontage and depth in Products.",
            goal=goal(("products", "has", "frontage"), ("products", "has", "depth")),
            then=f"The bend has gone, and R² is {outcome(both).fit}. That is feature engineering.",
            solution=both,
        ),
        Step(
            "And nothing else",
            "The model now has three terms. Does it still need frontage and depth by themselves? A "
            "degree of 0 leaves a feature out, except in its product.",
            both,
            task="Set the degree of both to 0.",
            goal=goal(("terms", "is", 1), ("products", "over", 1)),
            then=f"One weight reaches {outcome(alone).fit}, where two reached {outcome(raw).fit}.",
            solution=alone,
        ),
        Step(
            "What it looks like",
            "The model is still a weight times a term, plus b. That is all that “linear” means.",
            alone,
            task="In the fit's Options, choose “Over the data”.",
            goal=goal(("fit_view", "is", "fit")),
            then="Over the raw features it is a twisted sheet, and not a plane.",
            solution=alone.changed(fit_view="fit"),
        ),
    ]


def powers() -> list[Step]:
    line = screen(features=("size",), shape="cubic", iterations=None)
    cubic = line.changed(degrees=(("size", 3),))
    unscaled, flattening = cubic.changed(scaling="none"), line.changed(shape="root")
    root, raw = flattening.changed(functions=(("size", "sqrt"),)), outcome(unscaled)
    return [
        Step(
            "Powers",
            f"These prices rise, level off and rise again, and a line gets R² {outcome(line).fit}. "
            "A feature's degree is its highest power: 3 gives the terms size, size² and size³, "
            "each with a weight. That is a polynomial.",
            line,
            task="Under “Polynomial terms”, raise the degree of size to 3.",
            goal=goal(("terms", "over", 2)),
            then=f"The same descent now fits a curve, with R² {outcome(cubic).fit}.",
            solution=cubic,
        ),
        Step(
            "Powers need scaling",
            f"Cubing is dramatic: size³ reaches {number(raw.run.surface.summary.highs[-1], 2)} "
            "here. So far the z-scores have hidden that from descent.",
            cubic,
            task="Set Scaling to None.",
            goal=goal(("scaling", "is", "none")),
            then=f"α must now stay below {number(raw.run.surface.stable_rate, 2)}, and 1e12 "
            f"steps reach only R² {raw.fit}.",
            solution=unscaled,
        ),
        Step(
            "Other shapes",
            "For these other houses, each extra square foot adds less than the last. A square root "
            f"has just that shape. The line gets R² {outcome(flattening).fit}.",
            flattening,
            task="Under “Polynomial terms”, put size in Square roots.",
            goal=goal(("functions", "over", 0)),
            then=f"R² is {outcome(root).fit}. Look at the data, and pick terms of the same shape.",
            solution=root,
        ),
    ]
