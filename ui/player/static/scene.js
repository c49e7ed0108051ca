// Reading what Python sent. A take is one run's frames: named columns of equal length.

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

// The run at one of the slider's stops.
export function previewTake({ takes, verdicts }, stop) {
  const entries = Object.entries(takes).map(([name, all]) => [name, part(all, stop, verdicts.length)]);
  return Object.fromEntries(entries);
}

export function part(array, index, parts) {
  const size = array.length / parts;
  return array.subarray(index * size, (index + 1) * size);
}

// The last frame at or before a step.
export function frameAt(take, step) {
  return Math.max(0, take.step.findLastIndex((each) => each <= step));
}

// The coordinates of a live trace at a frame, or null if this take does not have them.
export function coordinates(trace, { take, frame }) {
  const { live } = trace;
  if (live.motion === "blend") {
    if (!take[live.amounts]) return null;
    const values = blend(part(take[live.amounts], frame, take.step.length), live);
    return live.side ? { z: values } : { x: trace.x, y: values };
  }
  let end = live.motion === "whole" ? take.step.length : frame + 1;
  if (live.last) end = Math.min(end, frameAt(take, live.last) + 1);
  const start = live.motion === "head" ? end - 1 : 0;
  const x = take[live.x].slice(start, end);
  if (live.leftmost && start === 0) x[0] = live.leftmost;
  return { x, y: take[live.y].slice(start, end) };
}

function blend(amounts, { shapes, bounds: [low, high] }) {
  const values = new Float64Array(shapes.length / amounts.length);
  amounts.forEach((amount, index) => {
    const shape = part(shapes, index, amounts.length);
    for (let point = 0; point < values.length; point++) values[point] += amount * shape[point];
  });
  // A fit that has blown up is shrunk towards the chart, which keeps where it crosses it.
  const middle = (low + high) / 2;
  const reach = values.reduce((most, value) => Math.max(most, Math.abs(value - middle)), 0);
  const shrink = Math.min(1, (high - middle) / reach);
  return shrink < 1 ? values.map((value) => middle + (value - middle) * shrink || high) : values;
}
