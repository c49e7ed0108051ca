// From data to pixels, by way of the axes and the camera that Plotly has worked out.

/** @typedef {number[]} Point */

/**
 * What is read of a drawn chart's layout. None of it is Plotly's public API.
 * @typedef {object} Axis
 * @property {number} _offset
 * @property {number} _length
 * @property {number[]} range
 * @property {(value: number, clip: boolean) => number} c2l The logarithm, on a log axis.
 * @property {(value: number) => number} l2p
 * @property {(pixel: number) => number} p2c
 *
 * @typedef {Record<"model" | "view" | "projection", number[]>} Matrices Each column by column.
 * @typedef {{dataScale: number[], glplot?: {cameraParams: Matrices}, getCamera(): object}} Space
 *
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {Record<"l" | "t" | "w" | "h", number>} _size
 * @property {Axis} xaxis
 * @property {Axis} yaxis
 * @property {string | false} dragmode
 * @property {Record<"xaxis" | "yaxis" | "zaxis", Axis> & {_scene?: Space}} [scene]
 */

/** @type {(axis: Axis, value: number) => number} */
export function pixelOn(axis, value) {
  return axis._offset + axis.l2p(axis.c2l(value, true));
}

/** @type {(layout: Layout, point: Point) => Point} */
export function pixelOf({ xaxis, yaxis }, [x, y]) {
  return [pixelOn(xaxis, x), pixelOn(yaxis, y)];
}

/** @type {(layout: Layout, pixel: Point) => Point} */
export function pointAt({ xaxis, yaxis }, pixel) {
  return [xaxis, yaxis].map((axis, i) => axis.p2c(pixel[i] - axis._offset));
}

/**
 * The nearest pixel that is between the axes.
 * @type {(layout: Layout, pixel: Point) => Point}
 */
export function within({ xaxis, yaxis }, pixel) {
  return [xaxis, yaxis].map(({ _offset: first, _length: length }, i) =>
    Math.max(first, Math.min(pixel[i], first + length)),
  );
}

/** @type {(layout: Layout, pixel: Point) => boolean} */
export function isInside(layout, pixel) {
  return within(layout, pixel).every((at, i) => at === pixel[i]);
}

/**
 * How far across looks as long as one unit up.
 * @type {(layout: Layout | undefined) => number}
 */
export function aspectOf(layout) {
  if (!layout?.xaxis) return 0;
  const [across, up] = [layout.xaxis, layout.yaxis].map(
    ({ range, _length }) => (range[1] - range[0]) / _length,
  );
  return across / up;
}

/**
 * From a point in a 3D chart to its pixel, or null before the chart has a camera.
 * @type {(layout: Layout) => ((point: Point) => Point) | null}
 */
export function projector({ scene, _size: area }) {
  const space = scene?._scene;
  const camera = space?.glplot?.cameraParams;
  if (!camera) return null;
  return (point) => {
    const scaled = [...point.map((value, axis) => value * space.dataScale[axis]), 1];
    const [x, y, , w] = times(camera.projection, times(camera.view, times(camera.model, scaled)));
    return [area.l + (area.w * (1 + x / w)) / 2, area.t + (area.h * (1 - y / w)) / 2];
  };
}

/** @type {(matrix: number[], vector: Point) => Point} */
function times(matrix, vector) {
  return vector.map((_, row) =>
    vector.reduce((sum, value, column) => sum + matrix[4 * column + row] * value, 0),
  );
}

/**
 * The part of a line within `reach` of the origin. A stretch along the edge replaces the rest.
 * @type {(line: Point[], reach: number) => Point[]}
 */
export function clipLine(line, reach) {
  if (line.every(([x, y]) => Math.abs(x) < reach && Math.abs(y) < reach)) return line;
  const span = [-reach, reach];
  return clipToBox(line, [span, span]);
}

/** @type {(line: Point[], spans: number[][]) => Point[]} */
export function clipToBox(line, spans) {
  return spans.reduce(
    (kept, [low, high], axis) => cut(cut(kept, axis, low, 1), axis, high, -1),
    line,
  );
}

/**
 * The part of a polygon between two heights.
 * @type {(corners: Point[], floor: number, ceiling: number) => Point[]}
 */
export function clipPolygon(corners, floor, ceiling) {
  const above = cut([...corners, corners[0]], 2, floor, 1);
  return cut([...above, ...above.slice(0, 1)], 2, ceiling, -1);
}

/**
 * The part of a line that is above a bound (direction 1) or below it (-1), along one axis.
 * @type {(line: Point[], axis: number, bound: number, direction: 1 | -1) => Point[]}
 */
function cut(line, axis, bound, direction) {
  const inside = (/** @type {Point} */ point) => (point[axis] - bound) * direction >= 0;
  return line.flatMap((point, i) => {
    const next = line[i + 1] ?? point;
    const kept = inside(point) ? [point] : [];
    if (inside(point) === inside(next)) return kept;
    // Measured from the inner end, since the outer one may be too large to keep any digits.
    const [from, to] = inside(point) ? [point, next] : [next, point];
    const fraction = (bound - from[axis]) / (to[axis] - from[axis]);
    return [...kept, from.map((value, each) => value + fraction * (to[each] - value))];
  });
}

/**
 * The four corners of each cell in a square grid whose points are numbered row by row.
 * @type {(side: number) => number[][]}
 */
export function gridCells(side) {
  return Array.from({ length: side * (side - 1) }, (_, corner) => corner)
    .filter((corner) => corner % side !== side - 1)
    .map((corner) => [corner, corner + 1, corner + side + 1, corner + side]);
}
