"""What was found, in words."""

from dataclasses import dataclass
from typing import Literal

from .recipes import Recipe

MOST_LISTED = 4

# Each completes "Your code…".
DOES: dict[tuple[str, object], str] = {
    ("scaling", "none"): "does not scale the features",
    ("scaling", "max"): "divides each feature by its maximum",
    ("scaling", "minmax"): "uses min-max scaling",
    ("scaling", "mean"): "uses mean normalisation",
    ("scaling", "zscore"): "z-scores with a σ that divides by m, as NumPy's std does",
    ("scaling", "sample"): "z-scores with a σ that divides by m − 1, as Octave and pandas do",
    ("cost", "mse"): "has a factor of 2 in the gradient, as the cost Σe²/m does",
    ("cost", "half_mse"): "has no factor of 2 in the gradient, as the cost Σe²/2m does",
    ("all_rows", True): "trains on all the rows, with none held out",
    ("scales_target", True): "scales the target too",
    ("original_units", True): "gives the weights in the data's original units",
    ("b_first", True): "puts b first",
    ("sums", True): "takes the gradient's sum for its mean (divide by m)",
    ("sums", "b"): "takes the sum for the mean in b's gradient (divide by m there too)",
    ("extra_steps", 1): "takes one step too many",
    ("extra_steps", -1): "takes one step too few",
    ("order", "w then b"): "updates w, and then b from the new w (update all at once)",
    ("order", "b then w"): "updates b, and then w from the new b (update all at once)",
    ("order", "each w then b"): "updates one weight at a time (update all at once)",
    ("order", "b then each w"): "updates one weight at a time (update all at once)",
    ("freezes_b", True): "never updates b",
    ("climbs", True): "has the wrong sign, so it climbs (subtract α times the gradient)",
}
TROUBLES = {
    "overflow": "These weights have blown up too far to say anything of the cause. Run 5 steps, "
    "and check those.",
    "digits": "There are too few digits here to tell one run from another. Print at least six "
    "for each weight.",
    "optimum": "These are the optimum itself, which a right loop does not reach with this α and "
    "these steps. Perhaps yours ran for longer, or solved for it. Check a run of 5 steps.",
    "unknown": "No known convention or mistake gives these weights. Check that the data, the "
    "order of the features, α and the steps are the same, and that your code starts from zero.",
}


@dataclass(frozen=True)
class Diagnosis:
    expected: Recipe
    explanations: tuple[Recipe, ...] = ()  # equally simple, those with fewest mistakes first
    unseen: tuple[Recipe, ...] = ()  # the first with one more mistake, which the digits hide
    trouble: Literal["", "overflow", "digits", "unknown", "optimum"] = ""
    nearly: tuple[Recipe, ...] = ()  # if nothing fits: what would, at float32's precision

    @property
    def found(self) -> bool:
        """Whether some run, right or wrong, gives these weights."""
        return bool(self.explanations)

    @property
    def is_right(self) -> bool:
        """Whether a run with no mistake does."""
        return self.found and self.explanations[0] == self.explanations[0].corrected

    @property
    def sentences(self) -> list[str]:
        """The verdict, and then any others."""
        if self.nearly:
            does = self.does(self.nearly[0])
            return [
                "No run gives every one of these digits. To about five, which is all that float32 "
                f"keeps, they match {f'code that {does}' if does else 'a right one'}."
            ]
        if self.trouble:
            also = (f"Or perhaps your code {self.does(each)}." for each in self.explanations[:1])
            return [TROUBLES[self.trouble], *also]
        first, *others = self.explanations
        if others:
            listed = self.explanations[:MOST_LISTED]
            return [
                "These are right. "
                * self.is_right
                + f"{len(self.explanations)} explanations fit these digits equally well. Print "
                "more digits, or check a run of 5 steps, to tell them apart.",
                *(f"Perhaps your code {self.does(each)}." for each in listed),
            ]
        said = [f"Your code {in_words(first, first.corrected)}."] * (not self.is_right)
        said = said or ["These are right, to every digit given."]
        if conventions := in_words(first.corrected, self.expected):
            said.append(f"By convention, which is no mistake, it {conventions}.")
        return said + self._on_the_unseen()

    def does(self, recipe: Recipe) -> str:
        return in_words(recipe, self.expected)

    def _on_the_unseen(self) -> list[str]:
        first = self.explanations[0]
        hidden = list(
            dict.fromkeys(in_words(each, first).partition(" (")[0] for each in self.unseen)
        )
        if not hidden:
            return []
        return [
            f"These digits could not show whether it also {', or '.join(hidden[:3])}. "
            "A run of 5 steps is a sharper check."
        ]

    def __str__(self) -> str:
        return " ".join(self.sentences)


def in_words(recipe: Recipe, other: Recipe) -> str:
    parts = [DOES[name, getattr(recipe, name)] for name in recipe.differences_from(other)]
    return "; and ".join(filter(None, ["; ".join(parts[:-1]), *parts[-1:]]))
