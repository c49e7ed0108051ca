// Reading what Python sent. Its shape is declared in ../scene.d.ts.

/** @typedef {Run & {frame: number}} RunNow A run with the frame that is on show. */
/** @typedef {Partial<Record<"x" | "y" | "z", Numbers>>} Coordinates */

/** @type {(data: Uint8Array) => Scene} */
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
  if (!previews || stop === undefined) return { ...run, frame: frameAt(run.frames, step) };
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
 * The frame that a live trace is drawn up to, or null if these frames cannot draw it.
 * @type {(live: Path | Blend, run: RunNow) => number | null}
 */
export function drawnFrame(live, { frames, frame }) {
  if (live.motion === "blend") return frames[live.amounts] ? frame : null;
  const wanted = live.motion === "whole" ? frames.step.length - 1 : frame;
  return live.last ? Math.min(wanted, frameAt(frames, live.last)) : wanted;
}

/** @type {(trace: LiveTrace, run: RunNow) => Coordinates | null} */
export function coordinates(trace, run) {
  const { live } = trace;
  const { frames } = run;
  const frame = drawnFrame(live, run);
  if (frame === null) return null;
  if (live.motion === "blend") {
    const values = blend(part(frames[live.amounts], frame, frames.step.length), live);
    return live.side ? { z: values } : { x: trace.x, y: values };
  }
  const start = live.motion === "head" ? frame : 0;
  const x = frames[live.x].slice(start, frame + 1);
  if (live.leftmost && start === 0) x[0] = live.leftmost;
  return { x, y: frames[live.y].slice(start, frame + 1) };
}

/** @type {(amounts: Numbers, live: Blend) => Float64Array} */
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
