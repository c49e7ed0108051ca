// Reading what Python sent. Its shape is declared in ../scene.d.ts.

/** @typedef {{place: number, point: number[]}} Carried A house in the hand, by its place. */
/**
 * A run with the frame that is on show. It is `stale` if it does not yet follow the hand.
 * @typedef {Run & {frame: number, stale?: boolean, carried?: Carried}} RunNow
 */
/** @typedef {Partial<Record<"x" | "y" | "z", Numbers>>} Coordinates */

/** @type {<Message = Scene>(data: Uint8Array) => Message} */
export function unpack(data) {
  const { buffer } = new Uint8Array(data); // a copy, so that it starts on a word boundary
  const length = new DataView(buffer).getUint32(0, true);
  const text = new TextDecoder().decode(new Uint8Array(buffer, 4, length));
  return JSON.parse(text, (_, value) => {
    if (!value?.$array) return value;
    const [kind, start, size] = value.$array;
    return new (kind === "f4" ? Float32Array : Float64Array)(buffer, 4 + length + start, size);
  });
}

/**
 * A run at a step: itself, or the preview at the stop that its slider was dragged to.
 * @type {(run: Run, step: number, stop?: number) => RunNow}
 */
export function runAt(run, step, stop) {
  const { previews } = run;
  if (stop === undefined) return { ...run, frame: frameAt(run.frames, step) };
  if (!previews) return { ...runAt(run, step), stale: true };
  const frames = previewFrames(previews, stop);
  return { ...run, frames, verdict: previews.verdicts[stop], frame: frameAt(frames, step) };
}

/** @type {(previews: Previews, stop: number) => Frames} */
export function previewFrames({ frames, verdicts }, stop) {
  return Object.fromEntries(
    Object.entries(frames).map(([name, all]) => [name, part(all, stop, verdicts.length)]),
  );
}

/** @type {(array: Numbers, index: number, parts: number) => Numbers} */
export function part(array, index, parts) {
  const size = array.length / parts;
  return array.subarray(index * size, (index + 1) * size);
}

/**
 * The last frame at or before a step.
 * @type {(frames: Frames, step: number) => number}
 */
export function frameAt(frames, step) {
  const frame = frames.step.findLastIndex((each) => each <= step);
  return Math.max(0, frame);
}

/** @type {(frames: Frames) => number} */
export function lastStep({ step }) {
  return step[step.length - 1];
}

/** @type {(panel: PanelSpec) => LiveTrace[]} */
export function liveTraces({ figure }) {
  return /** @type {LiveTrace[]} */ (figure.data.filter((trace) => trace.live));
}

/**
 * A column's numbers at the current frame.
 * @type {(run: RunNow, column: string) => Numbers}
 */
export function current({ frames, frame }, column) {
  return part(frames[column], frame, frames.step.length);
}

/**
 * The frame that a live trace is drawn up to, or null if these frames cannot draw it.
 * @type {(live: Live, run: RunNow) => number | null}
 */
export function drawnFrame(live, { frames, frame, stale }) {
  if (live.motion === "houses") return frame;
  if (stale) return null;
  if ("amounts" in live) return frames[live.amounts] ? frame : null;
  const wanted = live.motion === "whole" ? frames.step.length - 1 : frame;
  return live.last ? Math.min(wanted, frameAt(frames, live.last)) : wanted;
}

/**
 * `aspect` is how far across looks as long as one unit up.
 * @type {(trace: LiveTrace, run: RunNow, aspect?: number) => Coordinates | null}
 */
export function coordinates(trace, run, aspect = 0) {
  const { live } = trace;
  const frame = drawnFrame(live, run);
  if (frame === null) return null;
  if (live.motion === "houses") return houses(trace, run);
  if (live.motion === "errors") return errors(trace, live, run, aspect);
  if (live.motion === "blend") {
    const values = blend(current(run, live.amounts), live);
    return live.side ? { z: values } : { x: trace.x, y: values };
  }
  const along = (/** @type {string} */ column) => pathColumn(live, { ...run, frame }, column);
  const x = along(live.x);
  if (live.leftmost && (live.motion !== "head" || !frame)) x[0] = live.leftmost;
  return { x, y: along(live.y), ...(live.z ? { z: along(live.z) } : {}) };
}

/** @type {(live: Path, run: RunNow, column: string) => Numbers} */
function pathColumn({ motion, optional }, run, column) {
  if (optional && !run.frames[column]) return new Float64Array();
  if (motion === "frame") return current(run, column).slice();
  return run.frames[column].slice(motion === "head" ? run.frame : 0, run.frame + 1);
}

/** @type {(trace: PlotlyJson, run: RunNow) => {x: Numbers, y: Numbers}} */
function houses({ x, y }, { carried }) {
  if (!carried) return { x, y };
  const [across, up] = [x, y].map((values, axis) =>
    withOne(values, carried.place, carried.point[axis]),
  );
  return { x: across, y: up };
}

/** @type {(values: Numbers, place: number, value: number) => Float64Array} */
function withOne(values, place, value) {
  return Float64Array.from(Object.assign([...values], { [place]: value }));
}

/** @type {(trace: PlotlyJson, live: Errors, run: RunNow, aspect: number) => Coordinates} */
function errors(trace, live, run, aspect) {
  const { x, y } = houses(trace, run);
  let fitted = blend(current(run, live.amounts), live);
  if (run.carried) {
    const own = run.frames.carried?.[run.frame] ?? run.carried.point[1];
    fitted = withOne(fitted, run.carried.place, own);
  }
  /** @type {number[][]} NaN lifts the pen */
  const [across, up] = [[], []];
  for (const [i, fit] of fitted.entries()) {
    const side = x[i] + (fit - y[i]) * aspect;
    across.push(x[i], x[i], ...(live.squares ? [side, side, x[i]] : []), NaN);
    up.push(y[i], fit, ...(live.squares ? [fit, y[i], y[i]] : []), NaN);
  }
  return { x: Float64Array.from(across), y: Float64Array.from(up) };
}

/** @type {(amounts: Numbers, live: Blend | Errors) => Float64Array} */
export function blend(amounts, { shapes, bounds: [low, high] }) {
  const values = new Float64Array(shapes.length / amounts.length);
  amounts.forEach((amount, index) => {
    const shape = part(shapes, index, amounts.length);
    for (let point = 0; point < values.length; point++) values[point] += amount * shape[point];
  });
  // A fit that has blown up is shrunk towards the chart, which keeps where it crosses it.
  const middle = (low + high) / 2;
  const offsets = values.map((value) => finite(value - middle));
  const reach = offsets.reduce((most, offset) => Math.max(most, Math.abs(offset)), 0);
  const shrink = (high - middle) / reach;
  return shrink < 1 ? offsets.map((offset) => middle + offset * shrink) : values;
}

/** @param {number} value */
function finite(value) {
  return Math.max(-Number.MAX_VALUE, Math.min(value, Number.MAX_VALUE));
}
