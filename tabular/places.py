"""Latitude and longitude: finding their columns, and covering a map with bumps."""

import numpy as np

from .clues import says
from .engine import Floats
from .table import Table

LATITUDE = r"\b(lat|latitude|lattitude|latitud|breitengrad)\b|широта|纬度|緯度"
LONGITUDE = r"\b(lon|long|lng|longitude|longtitude|longitud|längengrad)\b|долгота|经度|経度"
FEWEST_ROWS = 4  # for each bump
REACH = 1.0  # of a bump, in distances to its neighbours


def coordinates(table: Table) -> tuple[str, ...]:
    """The two columns, or none."""

    def found(pattern: str, most: float) -> list[str]:
        named = [
            name for name, kind in table.kinds.items() if kind == "number" and says(name, pattern)
        ]
        # Whole numbers are no place on a map: they may be a lot's length.
        return [
            name
            for name in named
            if abs(table.frame[name].median()) <= most and (table.frame[name] % 1 > 0).any()
        ][:1]

    both = (*found(LATITUDE, 90), *found(LONGITUDE, 360))
    return both if len(set(both)) == 2 else ()


def squeeze(latitudes: Floats) -> float:
    """The length of a degree of longitude there, in degrees of latitude. 1 for any other units."""
    middle = abs(float(np.nanmedian(latitudes)))
    return float(np.cos(np.radians(middle))) if middle < 85 else 1.0


def bumps(points: Floats, count: int) -> tuple[Floats, Floats]:
    """Centres and widths, each (bumps, 2). They are close and narrow where houses are many."""
    scale = np.array([1, squeeze(points[:, 0])])
    count = min(count, len(points) // FEWEST_ROWS)
    cells = _cells(points * scale, count) if count else []
    centres = np.unique(np.array([cell.mean(axis=0) for cell in cells]).round(9), axis=0)
    if len(centres) < 3:
        return np.empty((0, 2)), np.empty((0, 2))
    apart = np.sort(np.linalg.norm(centres[:, None] - centres, axis=2), axis=1)
    widths = REACH * apart[:, 1:4].mean(axis=1, keepdims=True)
    return centres / scale, widths / scale


def _cells(points: Floats, count: int) -> list[Floats]:
    """Groups of equal size, by halving across the longer side."""
    if count == 1:
        return [points]
    ordered = points[np.argsort(points[:, points.std(axis=0).argmax()], kind="stable")]
    cut = len(points) * (count // 2) // count
    return _cells(ordered[:cut], count // 2) + _cells(ordered[cut:], count - count // 2)
