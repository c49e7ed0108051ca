import assert from "node:assert/strict";
import { test } from "node:test";
import { aspectOf, pixelOn } from "../../ui/player/static/geometry.js";
import { houses, line } from "../../ui/player/static/grips.js";

const numbers = (...values) => Float64Array.from(values);

test("a zero on a log axis is clipped to a far pixel rather than lost", () => {
  const c2l = (_, clip) => (clip ? -10 : NaN);
  assert.equal(pixelOn({ _offset: 50, c2l, l2p: (value) => 20 * value }, 0), -150);
});

test("the aspect comes from the axes' spans, and is zero without axes", () => {
  const xaxis = { range: [2, 10], _length: 2 };
  const yaxis = { range: [1, 9], _length: 4 };
  assert.deepEqual([{ xaxis, yaxis }, {}, undefined].map(aspectOf), [2, 0, 0]);
});

test("an end of the line that is below the chart has its handle on the bottom edge", () => {
  const live = { motion: "blend", amounts: "fit", shapes: numbers(-7, 3), bounds: [-99, 99] };
  const data = [{ live: { motion: "houses" } }, { x: numbers(1, 2), live }];
  const panel = { figure: { data, layout: { yaxis: { range: [-2, 5] } } } };
  const run = { frames: { step: numbers(0), fit: numbers(1) }, frame: 0 };
  assert.deepEqual(line(panel, run, [0, 1]).byHandle(0).point, [1, -2]);
});

test("an added house becomes the chosen one, and a dragged one stays chosen", () => {
  const trace = { x: numbers(1, 2), y: numbers(3, 4), live: { motion: "houses" } };
  const panel = { figure: { data: [{ live: { motion: "blend" } }, trace] } };
  const chosen = { row: 5 };
  const grips = houses(panel, {}, { rows: numbers(5, 6), across: true }, chosen);
  assert.deepEqual(grips.byHandle(0).loadAt([7, 8]).grip, "move 5");
  assert.equal(chosen.row, 5);
  assert.ok(grips.byPointer([9, 9], () => 99).isNew);
  assert.equal(chosen.row, -1);
});
