"""A report as one HTML file, which needs no network."""

from collections.abc import Iterable
from html import escape

import plotly.io
from plotly.offline import get_plotlyjs

from playground.listing import Listing
from playground.views.report import Report

from .plots import Json
from .sections.effects import curve_figure, map_figure, ranking_figure

STYLE = """
body { max-width: 700px; margin: 2em auto; font: 14px/1.45 system-ui, sans-serif; color: #1d2733; }
h2 { margin-top: 1.4em; break-after: avoid; }
figure { display: inline-block; margin: 6px 0; break-inside: avoid; vertical-align: top; }
table { border-collapse: collapse; break-inside: avoid; }
th, td { padding: 3px 12px; border-bottom: 1px solid #ccd2da; text-align: right; }
th:first-child { text-align: left; }
@media print { body { margin: 0 auto; } }
"""


def as_html(report: Report) -> bytes:
    ranking = report.ranking
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        f"<title>{escape(report.title)}</title><style>{STYLE}</style>",
        f"<script>{get_plotlyjs()}</script>",
        f"<h1>{escape(report.title)}</h1><p><strong>{escape(report.headline)}</strong></p>",
        _list("The data", report.data),
        _list("The steps", report.steps),
        f"<h2>The scores</h2>{_table(report.scores)}<h2>The effects</h2>",
        _figure(ranking_figure(ranking), 690, 70 + 22 * len(ranking.names), ranking.note),
        *(_figure(curve_figure(each), 340, 240) for each in report.curves),
        *(_figure(map_figure(each), 690, 430, each.title) for each in report.maps),
        _list("Caveats", report.caveats),
    ]
    return "\n".join(parts).encode()


def _list(title: str, items: Iterable[str]) -> str:
    return f"<h2>{title}</h2><ul>{''.join(f'<li>{escape(item)}</li>' for item in items)}</ul>"


def _table(listing: Listing) -> str:
    """On its side, to fit a page."""
    rows = []
    for name in listing.frame.columns:
        texts = map(listing.number_writers.get(name, str), listing.frame[name])
        cells = "".join(f"<td>{escape(text)}</td>" for text in texts)
        rows.append(f"<tr><th>{escape(name)}</th>{cells}</tr>")
    return f"<table>{''.join(rows)}</table>"


def _figure(chart: Json, width: int, height: int, caption: str = "") -> str:
    axis = {"automargin": True, "gridcolor": "#e3e7ec"}
    size = {
        "width": width,
        "height": height,
        "template": {"layout": {"xaxis": axis, "yaxis": axis}},
    }
    drawn = plotly.io.to_html(
        chart | {"layout": chart["layout"] | size},
        config={"staticPlot": True},
        include_plotlyjs=False,
        full_html=False,
        validate=False,
    )
    return f"<figure><figcaption>{escape(caption)}</figcaption>{drawn}</figure>"
