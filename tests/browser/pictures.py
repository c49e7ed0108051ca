"""What a chart has on screen, as pixels: Plotly's own drawing, and the canvas over it."""

import base64
import io
import re

import numpy as np
from PIL import Image

# Points along each moving line and ring that Plotly drew, and the centres of its moving dots.
SVG_POINTS = """(chart) => {
  const origin = chart.getBoundingClientRect();
  const area = chart.querySelector(".nsewdrag").getBoundingClientRect();
  const along = (line) => Array.from({ length: line.getTotalLength() + 1 }, (_, at) =>
    line.getPointAtLength(at).matrixTransform(line.getScreenCTM()));
  const centre = (marker) => marker.style.fill === "none" ? along(marker)
    : new DOMPoint().matrixTransform(marker.getScreenCTM());
  const drawn = (kind) => [...chart.querySelectorAll(`[class*=tracelive] ${kind}`)];
  return [...drawn(".js-line").flatMap(along), ...drawn(".point").flatMap(centre)]
    .filter(({ x, y }) => area.left < x && x < area.right && area.top < y && y < area.bottom)
    .map(({ x, y }) => [x - origin.x, y - origin.y]);
}"""
MARKERS = """(chart) => [...chart.querySelectorAll("[class*=tracelive] .point")].map((marker) => {
  const [origin, box] = [chart, marker].map((node) => node.getBoundingClientRect());
  return [box.x + box.width / 2 - origin.x, box.y + box.height / 2 - origin.y, box.width / 2,
    marker.style.fill !== "none"];
})"""


def _pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA")).astype(int)


def numbers_in(locator, attribute=None):
    text = locator.get_attribute(attribute) if attribute else locator.inner_text()
    text = re.sub(r"[,\xa0]", "", text).replace("−", "-")
    return [float(value) for value in re.findall(r"-?\d+(?:\.\d+)?(?:e-?\d+)?", text)]


def overlay(chart):
    """How opaque the canvas is at each pixel, from 0 to 255."""
    address = chart.locator("> canvas").evaluate("(canvas) => canvas.toDataURL()")
    return _pixels(base64.b64decode(address.split(",")[1]))[..., 3]


def assert_on_the_surface(ink, chart, least=1000, overlap=0.9):
    """The ink is where a screenshot is blue. WebGL leaves no shapes to ask."""
    height, width = ink.shape
    area = chart.bounding_box() | {"width": width, "height": height}
    pixels = _pixels(chart.page.screenshot(clip=area))
    drawn, painted = pixels[..., 2] - pixels[..., 0] > 55, ink > 64
    assert painted.sum() > least
    assert (painted & drawn).sum() / (painted | drawn).sum() > overlap


def assert_on_the_traces(ink, chart, filled=False):
    """Everything that Plotly drew has ink on it, and there is no ink anywhere else."""
    traced, markers = np.array(chart.evaluate(SVG_POINTS)), np.array(chart.evaluate(MARKERS))
    inked = np.argwhere(ink > (45 if filled else 30))[:, ::-1] + 0.5
    assert len(traced) and len(inked) > 50
    apart = np.linalg.norm(inked[:, None] - traced, axis=2)
    assert apart.min(axis=0).max() < 1.5
    beyond = apart.min(axis=1) - 1.5  # half of the widest line
    for x, y, radius, is_solid in markers:
        from_centre = np.linalg.norm(inked - [x, y], axis=1)
        beyond = np.minimum(beyond, from_centre - radius)
        assert not is_solid or (from_centre < radius).sum() > 0.8 * np.pi * (radius - 0.5) ** 2
    assert beyond.max() < 1.5
