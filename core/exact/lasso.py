"""The lasso, exactly: the w that minimises wᵀGw − 2cᵀw + 2λΣ|w|, for each λ.

As λ falls, the weights move in straight lines, which turn where a weight leaves zero or returns to
it. The path is followed from turn to turn.
"""

import numpy as np

from ..arrays import Floats

DEPENDENT = 1e-11  # the share of a term's variance that the others must leave, for it to join


def lasso_path(G: Floats, c: Floats, penalties: Floats) -> Floats:
    """(penalties, terms), for penalties from the largest down."""
    n, free = len(c), _Free(G)
    state = np.append(c, np.zeros(n))  # each term's pull, c − Gw; then the weights
    pulls, w = state[:n], state[n:]
    level = float(np.abs(c).max())
    levels, turns = [level], [w.copy()]
    with np.errstate(divide="ignore", invalid="ignore"):
        for _ in range(50 * n + 50):
            if level <= penalties[-1]:
                break
            along, speeds = free.motion[:n], free.motion[n:]
            # How far λ can fall before each term's pull meets it, or its weight meets zero.
            joins = np.fmin(
                np.maximum(level - pulls, 0) / np.maximum(1 - along, 0),
                np.maximum(level + pulls, 0) / np.maximum(1 + along, 0),
            )
            leaves = np.where(speeds * free.signs < 0, np.abs(w / speeds), np.inf)
            falls = np.fmin(np.where(free.is_barred, leaves, joins), level - penalties[-1])
            fall = falls[term := int(falls.argmin())]
            pulls -= fall * along
            w += fall * speeds
            level = penalties[-1] if fall == level - penalties[-1] else level - fall
            if level > penalties[-1] and free.signs[term]:
                w[term] = 0
                free.remove(term)
            elif level > penalties[-1]:
                free.add(term, np.sign(pulls[term]))
            levels.append(level)
            turns.append(w.copy())
    place = np.interp(-penalties, -np.array(levels), np.arange(len(levels)))
    path, before = np.array([*turns, w]), place.astype(int)
    return np.asarray(path[before] + (place - before)[:, None] * (path[before + 1] - path[before]))


class _Free:
    """The terms that have a weight, with a root of the inverse of their part of G."""

    def __init__(self, G: Floats) -> None:
        n = len(G)
        self._terms = np.hstack([G, np.eye(n)])
        self._rows, self._count = np.zeros((n, 2 * n)), 0  # [root @ G, root]
        self.signs, self.is_barred = np.zeros(n), np.zeros(n, bool)
        self.motion = np.zeros(2 * n)  # of the pulls and of the weights, as λ falls by 1

    def add(self, term: int, sign: float) -> None:
        rows = self._rows[: self._count]
        row = self._terms[term] - rows[:, term] @ rows
        self.is_barred[term] = True
        if row[term] > DEPENDENT * self._terms[term, term]:
            self.motion += (sign - self.motion[term]) / row[term] * row
            self._rows[self._count] = row / np.sqrt(row[term])
            self.signs[term], self._count = sign, self._count + 1

    def remove(self, term: int) -> None:
        """A reflection gathers the term into the last row, which is then let go."""
        n, rows = len(self.signs), self._rows[: self._count]
        mirror = rows[:, n + term].copy()
        mirror[-1] += np.copysign(np.sqrt(mirror @ mirror), mirror[-1])
        rows -= (2 / (mirror @ mirror) * mirror)[:, None] * (mirror @ rows)
        self.signs[term], self._count, rows = 0, self._count - 1, rows[:-1]
        rows[:, n + term] = 0
        self.is_barred = self.signs != 0
        self.motion = rows[:, n:] @ self.signs @ rows


def lasso_with_bias(H: Floats, c: Floats, penalty: float) -> Floats:
    """The same for [w..., b], where b is free."""
    tilt = H[-1, :-1] / H[-1, -1]
    G = H[:-1, :-1] - np.outer(tilt, H[-1, :-1])
    (w,) = lasso_path(G, c[:-1] - tilt * c[-1], np.array([penalty]))
    return np.append(w, c[-1] / H[-1, -1] - tilt @ w)
