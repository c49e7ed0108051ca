"""The cost's contours over two parameters, with the path of descent on them."""

from collections.abc import Hashable

import numpy as np

from core.arrays import Floats
from core.contours import FLAT, Slice
from core.surface import Surface
from playground import words
from playground.settings import ViewSettings
from playground.views.axes import strongest_columns
from playground.views.frames import FIRST_STEPS, Frames
from tabular.prepare import Problem
from tabular.reading.wording import counted

from .. import plots
from ..plots import Json
from .lanes import Lane
from .panels import choice, live, panel, switch

BIAS = "bias b"
CORNERS = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])


class Contours:
    def __init__(self, problem: Problem, surface: Surface, view: ViewSettings) -> None:
        self.surface, self.first_steps = surface, view.first_steps
        self.names = [*(f"w: {term}" for term in problem.design.terms), BIAS]
        self.labels = [*(f"w: {term.label}" for term in problem.design.terms), BIAS]
        # By default, the weights of the two features that the fit is drawn over.
        shown = [f"w: {column}" for column in strongest_columns(problem)]
        wanted = [name for name in (*shown, *self.names) if name in self.names]
        across = (
            view.across if view.across in self.names else next(n for n in wanted if n != view.up)
        )
        up = next(name for name in (view.up, *wanted) if name in self.names and name != across)
        self.pair = self.names.index(across), self.names.index(up)
        self.slice = Slice(surface, self.pair)

    def columns(self, frames: Frames) -> dict[str, Floats]:
        across, up = self.pair
        return {"across": frames.parameters[..., across], "up": frames.parameters[..., up]}

    def panel(self, title: str, index: int, lane: Lane, about: Hashable) -> Json:
        path = np.column_stack([lane.take["across"], lane.take["up"]])
        middle, half = self._window(path, lane)
        where = {"x": "across", "y": "up", "last": FIRST_STEPS if self.first_steps else None}
        hover = "%{x:.6~g}, %{y:.6~g}<extra></extra>"
        trail = plots.line("path", lane.colour, 1.3, hovertemplate=hover)
        trail |= {
            "mode": "lines+markers",
            "marker": {"color": lane.colour, "size": 3.5},
            "showlegend": False,
        }
        best: Json = {
            "x": self.slice.centre[:1],
            "y": self.slice.centre[1:],
            "hovertemplate": hover,
        }
        cross = {"symbol": "x-thin", "line": {"color": plots.OPTIMUM, "width": 2.5}}
        traces = [
            *self._rings(middle, half),
            live(trail, index, "trail", **where),
            live(plots.dots("now", lane.colour, 10, 1, showlegend=False), index, "head", **where),
            plots.dots("optimum", plots.OPTIMUM, 13, 1, marker=cross, showlegend=False, **best),
        ]
        across, up = (self.names[place] for place in self.pair)
        is_scaled = lane.colour == plots.SCALED
        titles = [self.labels[place] + " (scaled)" * is_scaled for place in self.pair]
        spans = np.column_stack([middle - half, middle + half])
        # Equal axes show the true shape. The zoom gives that up to show the zig-zag.
        equal: Json = {} if self.first_steps else {"scaleanchor": "x"}
        axes = {
            "xaxis": plots.axis(titles[0], spans[0], showgrid=False),
            "yaxis": plots.axis(titles[1], spans[1], showgrid=False, **equal),
        }
        options = dict(zip(self.names, self.labels, strict=True))
        return panel(
            title,
            plots.figure(traces, margin=plots.MARGIN | {"t": 8}, **axes),
            (about, self.pair, self.first_steps),
            self._note(path, lane, half),
            choice("across", "Parameter across", across, options),
            choice(
                "up", "Parameter up", up, {key: options[key] for key in options if key != across}
            ),
            switch("first_steps", "first steps", self.first_steps),
        )

    def _window(self, path: Floats, lane: Lane) -> tuple[Floats, Floats]:
        """The view's centre, and half its width and height."""
        if self.first_steps:
            early = path[: 9 if lane.run.verdict == "diverging" else FIRST_STEPS + 1]
            spans = np.array(
                [plots.padded(np.clip(values, -1e100, 1e100), 0.12) for values in early.T]
            )
            return spans.mean(axis=1), np.diff(spans)[:, 0] / 2
        # Sized by a gentle path and a zig-zagging one, so that the view stays still as α changes.
        steps = np.append(0, np.round(np.geomspace(1, 1e12, 60)))
        rates = self.surface.stable_rate * np.array([[0.1], [0.95]])
        paths = self.surface.parameters(rates, steps)[..., self.pair].reshape(-1, 2)
        points = np.vstack([paths, self.slice.centre])
        low, high = points.min(axis=0), points.max(axis=0)
        return (low + high) / 2, np.full(2, 0.68 * (high - low).max() or 1.0)

    def _rings(self, middle: Floats, half: Floats) -> list[Json]:
        highest = max(float(self.slice.excess(middle + half * CORNERS).max()), 1e-290)
        if self.first_steps:
            grid = np.stack(np.meshgrid(*np.linspace(middle - half, middle + half, 41).T), axis=-1)
            lowest = min(float(self.slice.excess(grid).min()), highest)
            levels = np.linspace(np.sqrt(highest), np.sqrt(lowest), 11)[1:-1] ** 2
        else:
            # Evenly spaced in a bowl; closer and closer towards the floor of a valley.
            crowding = 1 + np.log10(min(self.slice.elongation, 1e4)) * 1.2
            radii = np.append([2.6, 2, 1.6, 1.25], np.linspace(1, 0.08, 9) ** crowding)
            levels = highest * radii**2
        style: Json = {
            "fill": "toself",
            "fillcolor": "rgba(128,128,128,0.035)",
            "showlegend": False,
        }
        rings = []
        for level in levels:
            x, y = self.slice.contour(level, middle + 12 * half * CORNERS, 40).T
            name = f"J = {words.number(self.surface.best_cost + level)}"
            hover: Json = {
                "hoveron": "points",
                "hoverinfo": "name",
                "hoverlabel": {"namelength": -1},
            }
            rings.append(plots.line(name, "rgba(133,146,163,0.55)", 1, x=x, y=y, **style, **hover))
        return rings

    def _note(self, path: Floats, lane: Lane, half: Floats) -> str:
        ratio = self.slice.elongation
        note = f"The contours are {words.number(ratio, 2)} times as long as wide."
        if ratio < 1.05:
            note = "The contours are circles."
        if ratio >= FLAT * 0.99:
            note = "The valley's floor is level: the data cannot fix both of these."
        if self.first_steps:
            note += f" The axes are stretched to fit the first {FIRST_STEPS} steps."
        if hidden := len(self.names) - 2:
            note += f" They hold {counted(hidden, 'other parameter')} at the optimum (×)."
            if lane.run.verdict != "diverging" and (np.ptp(path, axis=0) > half / 20).any():
                height = np.sqrt(self.slice.excess(path))
                if (height - np.minimum.accumulate(height)).max() > 0.01 * height.max():
                    note += " The run does not, so its path seems to climb."
        return note
