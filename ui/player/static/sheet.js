// A sheet holds the run that Python worked out at each of a grid of places. Between them, the
// nearest three along each axis are blended, as a parabola through three points.

import { part } from "./scene.js";

/** @type {(sheet: Sheet, at: number[]) => Frames} */
export function framesAt({ axes, frames }, at) {
  const count = axes.reduce((total, axis) => total * axis.length, 1);
  let shares = [{ place: 0, share: 1 }];
  for (const [i, axis] of axes.entries()) {
    shares = shares.flatMap((outer) =>
      nearestThree(axis, at[i]).map(({ place, share }) => ({
        place: outer.place * axis.length + place,
        share: outer.share * share,
      })),
    );
  }
  const blended = Object.entries(frames).map(([name, all]) => {
    const sum = new Float64Array(all.length / count);
    const size = sum.slice();
    for (const { place, share } of shares) {
      const values = part(all, place, count);
      for (let i = 0; i < sum.length; i++) {
        sum[i] += share * values[i];
        size[i] += Math.abs(values[i]);
      }
    }
    return [name, sum.map((value, i) => (Math.abs(value) < 1e-14 * size[i] ? 0 : value))]; // rounding
  });
  const middle = shares[(shares.length - 1) / 2].place;
  return { ...Object.fromEntries(blended), step: part(frames.step, middle, count) };
}

/** @type {(axis: Numbers, at: number) => {place: number, share: number}[]} */
function nearestThree(axis, at) {
  const position = (at - axis[0]) / (axis[1] - axis[0]);
  const middle = Math.max(1, Math.min(Math.round(position), axis.length - 2));
  const t = position - middle;
  const shares = [(t * (t - 1)) / 2, 1 - t * t, (t * (t + 1)) / 2];
  return shares.map((share, i) => ({ place: middle - 1 + i, share }));
}
