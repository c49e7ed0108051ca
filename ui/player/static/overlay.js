// Moving traces are painted on a canvas over the chart, which is many times faster than Plotly
// redrawing them.

import { clipLine, clipPolygon, gridCells, pixelOn, projector } from "./geometry.js";

/** @import { Layout, Point } from "./geometry.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

/** @type {Record<string, number[]>} */
const DASHES = { solid: [], dash: [9, 9], dot: [3, 3], dashdot: [9, 3, 3, 3] };
const FAR = 20000; // pixels; a canvas misdraws points much further off than this

/** @type {(canvas: HTMLCanvasElement) => Pen} */
export function clear(canvas) {
  const ratio = window.devicePixelRatio;
  const width = Math.round(canvas.clientWidth * ratio);
  const height = Math.round(canvas.clientHeight * ratio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return pen;
}

/** @type {(pen: Pen, layout: Layout, trace: PlotlyJson) => void} */
export function paintTrace(pen, { xaxis, yaxis }, trace) {
  const points = Array.from(trace.y, (y, i) => [pixelOn(xaxis, trace.x[i]), pixelOn(yaxis, y)]);
  pen.save();
  pen.beginPath();
  pen.rect(xaxis._offset, yaxis._offset, xaxis._length, yaxis._length);
  pen.clip();
  if (trace.mode.includes("lines")) paintLine(pen, points, trace);
  if (trace.mode.includes("markers")) paintMarkers(pen, points, trace);
  pen.restore();
}

/** @type {(pen: Pen, points: Point[], trace: PlotlyJson) => void} */
function paintLine(pen, points, { line, opacity = 1 }) {
  Object.assign(pen, { strokeStyle: line.color, lineWidth: line.width, lineJoin: "round" });
  pen.globalAlpha = opacity;
  pen.setLineDash(DASHES[line.dash]);
  pen.beginPath();
  outline(pen, clipLine(points, FAR));
  pen.stroke();
}

/** @type {(pen: Pen, points: Point[], trace: PlotlyJson) => void} */
function paintMarkers(pen, points, { marker: { color, size, symbol, opacity } }) {
  Object.assign(pen, { fillStyle: color, globalAlpha: opacity });
  const tip = 0.65 * size; // as Plotly draws a diamond
  for (const [x, y] of points) {
    pen.beginPath();
    if (symbol === "diamond") {
      outline(pen, [
        [x + tip, y],
        [x, y + tip],
        [x - tip, y],
        [x, y - tip],
      ]);
    } else pen.arc(x, y, size / 2, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** @type {(pen: Pen, layout: Layout, trace: PlotlyJson) => void} */
export function paintSurface(pen, layout, { x, y, z, live, color, opacity }) {
  const toPixel = projector(layout);
  if (!toPixel || !layout.scene) return;
  const [floor, ceiling] = layout.scene.zaxis.range;
  pen.save();
  pen.beginPath();
  for (const cell of gridCells(live.side)) {
    const corners = cell.map((i) => [x[i], y[i], z[i]]);
    outline(pen, clipPolygon(corners, floor, ceiling).map(toPixel));
    pen.closePath();
  }
  Object.assign(pen, { fillStyle: color, globalAlpha: opacity });
  pen.fill();
  pen.restore();
}

/** @type {(pen: Pen, points: Point[]) => void} */
function outline(pen, points) {
  points.forEach(([x, y], i) => {
    if (i === 0) pen.moveTo(x, y);
    else pen.lineTo(x, y);
  });
}
