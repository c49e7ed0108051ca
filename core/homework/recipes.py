"""The ways that people write gradient descent, right and wrong, and where each one leads.

Every one of them is a rule θ ← θ + Dθ + c. So any number of steps takes only a few products.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, get_args

import numpy as np

from ..arrays import Floats
from ..exact.summary import Summary
from ..objective.criterion import Cost, factor_of
from ..scaling import SCALINGS, Scaler, Scaling

# Each later group of parameters sees the new values of the earlier ones.
Order = Literal["together", "w then b", "b then w", "each w then b", "b then each w"]
BOTH = False, True


@dataclass(frozen=True)
class Recipe:
    scaling: Scaling = "zscore"
    cost: Cost = "half_mse"
    all_rows: bool = False  # and not only the training rows
    scales_target: bool = False
    original_units: bool = False
    b_first: bool = False
    # The rest are mistakes.
    sums: bool | Literal["b"] = False  # "b" if only its gradient is not divided by m
    extra_steps: int = 0
    order: Order = "together"
    freezes_b: bool = False
    climbs: bool = False

    @property
    def corrected(self) -> "Recipe":
        return Recipe(*list(vars(self).values())[:6])

    def differences_from(self, other: "Recipe") -> list[str]:
        return [name for name, value in vars(self).items() if value != getattr(other, name)]


def views(has_held_rows: bool) -> Iterator[Recipe]:
    """Each way to prepare the rows."""
    for scaling, all_rows, scales_target in product(SCALINGS, BOTH[: 1 + has_held_rows], BOTH):
        yield Recipe(scaling, all_rows=all_rows, scales_target=scales_target)


def loops(view: Recipe) -> Iterator[Recipe]:
    """Each rule for a step on those rows. How many are taken, and the printing, come later."""
    kinds = get_args(Cost), get_args(Order), (*BOTH, "b"), BOTH, BOTH
    for cost, order, sums, freezes, climbs in product(*kinds):
        # With b left out of it, only the order of the weights matters.
        if not freezes or (order in ("together", "each w then b") and sums != "b"):
            yield replace(view, cost=cost, order=order, sums=sums, freezes_b=freezes, climbs=climbs)


class Scaled:
    """What a loop sees of the rows. `summary` has the target as its last term."""

    def __init__(self, summary: Summary, scaling: Scaling, scales_target: bool) -> None:
        own, self.count = Scaler.of(summary, scaling), summary.count
        target = own if scaling != "none" else Scaler.of(summary, "zscore")
        self.scaler = Scaler(own.shift[:-1], own.divisor[:-1])
        self.shift = float(target.shift[-1]) if scales_target else 0.0
        self.size = float(target.divisor[-1]) if scales_target else 1.0
        shift, divisor = (
            np.append(own.shift[:-1], self.shift),
            np.append(own.divisor[:-1], self.size),
        )
        means, spread = (summary.means - shift) / divisor, summary.factor[:, :-1] / divisor
        # The mean cross-products of [terms, 1] with [terms, 1, -y]. Times [θ, 1]: the gradient.
        rows = np.insert(np.vstack([means, spread]), -1, np.eye(len(spread) + 1)[0], axis=1)
        self.gradient: Floats = rows[:, :-1].T @ rows
        self.gradient[:, -1] *= -1
        self._rows, self.is_changed = rows, scaling != "none" or scales_target

    @property
    def optimum(self) -> Floats:
        sizes = np.linalg.norm(self._rows[:, :-1], axis=0).clip(1e-300)
        return np.asarray(np.linalg.lstsq(self._rows[:, :-1] / sizes, self._rows[:, -1])[0] / sizes)

    def in_target_units(self, parameters: Floats) -> Floats:
        restored = parameters * self.size
        restored[..., -1] += self.shift
        return restored

    def in_original_units(self, parameters: Floats) -> Floats:
        w, b = self.scaler.to_original(self.in_target_units(parameters))
        return np.concatenate([w, b[..., None]], axis=-1)


def one_step(recipe: Recipe, data: Scaled, rate: float) -> Floats:
    """D, for which a step adds D @ [w..., b, 1] to [w..., b, 1]."""
    pace = rate * 2 * factor_of(recipe.cost) * (data.count if recipe.sums is True else 1)
    change = data.gradient * (pace if recipe.climbs else -pace)
    change[-1] *= 0 if recipe.freezes_b else data.count if recipe.sums == "b" else 1
    weights, b = list(range(len(change) - 1)), [len(change) - 1]
    groups = [[place] for place in weights] if "each" in recipe.order else [weights]
    groups = [b, *groups] if recipe.order.startswith("b") else [*groups, b]
    step = np.zeros((len(change) + 1,) * 2)
    for group in [weights + b] if recipe.order == "together" else groups:
        step[group] = change[group] + change[group] @ step
    return step


def after(step: Floats, count: int) -> Floats:
    """[w..., b] after that many steps from zero, for one D or a stack of them."""
    state = np.zeros((*step.shape[:-1], 1))
    state[..., -1, :] = 1
    while count:
        if count % 2:
            state += step @ state
        if count := count // 2:
            step = 2 * step + step @ step  # (I + D)² - I, which keeps a tiny D's digits
    return state[..., :-1, 0]


def stepped(step: Floats, parameters: Floats) -> Floats:
    return np.asarray(parameters + np.matvec(step[..., :-1, :-1], parameters) + step[..., :-1, -1])
