// Moving traces are painted on a canvas over the chart, which is many times faster than Plotly
// redrawing them.

import { clipLine, clipPolygon, clipToBox, gridCells, pixelOf, projector } from "./geometry.js";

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
export function paintTrace(pen, layout, trace) {
  pen.save();
  if (trace.type === "mesh3d") paintSurface(pen, layout, trace);
  else if (layout.scene) paintInSpace(pen, layout, trace);
  else paintFlat(pen, layout, trace);
  pen.restore();
}

/** @type {(pen: Pen, layout: Layout, trace: PlotlyJson) => void} */
function paintFlat(pen, layout, trace) {
  const { xaxis, yaxis } = layout;
  /** @type {Point[][]} */
  const pieces = [[]];
  for (const [i, y] of trace.y.entries()) {
    if (Number.isNaN(y)) pieces.push([]);
    else pieces.at(-1)?.push(pixelOf(layout, [trace.x[i], y]));
  }
  pen.beginPath();
  pen.rect(xaxis._offset, yaxis._offset, xaxis._length, yaxis._length);
  pen.clip();
  if (trace.mode.includes("lines")) paintLines(pen, pieces, trace);
  if (trace.mode.includes("markers")) paintMarkers(pen, pieces[0], trace.marker);
}

/** @type {(pen: Pen, layout: Layout, trace: PlotlyJson) => void} */
function paintInSpace(pen, layout, { x, y, z, mode, line, marker }) {
  const toPixel = projector(layout);
  if (!toPixel || !layout.scene) return;
  const spans = [layout.scene.xaxis, layout.scene.yaxis, layout.scene.zaxis].map(
    ({ range }) => range,
  );
  const points = Array.from(z, (height, i) => [x[i], y[i], height]);
  // WebGL draws a line half as wide as it is told, and a marker twice as large.
  if (mode === "lines") {
    const thin = { ...line, width: line.width / 2 };
    paintLines(pen, [clipToBox(points, spans).map(toPixel)], { line: thin });
  } else {
    const inside = points.flatMap((point) => clipToBox([point], spans));
    paintMarkers(pen, inside.map(toPixel), { ...marker, size: 2 * marker.size });
  }
}

/** @type {(pen: Pen, pieces: Point[][], trace: PlotlyJson) => void} */
function paintLines(pen, pieces, { line, fillcolor, opacity = 1 }) {
  Object.assign(pen, { strokeStyle: line.color, lineWidth: line.width, lineJoin: "round" });
  pen.globalAlpha = opacity;
  pen.setLineDash(DASHES[line.dash]);
  pen.beginPath();
  for (const points of pieces) outline(pen, clipLine(points, FAR));
  if (fillcolor) Object.assign(pen, { fillStyle: fillcolor }).fill();
  pen.stroke();
}

/** @type {(pen: Pen, points: Point[], marker: PlotlyJson) => void} */
function paintMarkers(pen, points, { color, size, symbol, opacity, line }) {
  Object.assign(pen, { fillStyle: color, strokeStyle: color, globalAlpha: opacity });
  pen.lineWidth = line?.width ?? 1;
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
    if (symbol === "circle-open") pen.stroke();
    else pen.fill();
  }
}

/** @type {(pen: Pen, layout: Layout, trace: PlotlyJson) => void} */
function paintSurface(pen, layout, { x, y, z, live, color, opacity }) {
  const toPixel = projector(layout);
  if (!toPixel || !layout.scene) return;
  const [floor, ceiling] = layout.scene.zaxis.range;
  pen.beginPath();
  for (const cell of gridCells(live.side)) {
    const corners = cell.map((i) => [x[i], y[i], z[i]]);
    outline(pen, clipPolygon(corners, floor, ceiling).map(toPixel));
    pen.closePath();
  }
  Object.assign(pen, { fillStyle: color, globalAlpha: opacity });
  pen.fill();
}

/** @type {(pen: Pen, points: Point[]) => void} */
function outline(pen, points) {
  points.forEach(([x, y], i) => {
    if (i === 0) pen.moveTo(x, y);
    else pen.lineTo(x, y);
  });
}
