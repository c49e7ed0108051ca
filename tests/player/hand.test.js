import assert from "node:assert/strict";
import { test } from "node:test";
import { aspectOf, isInside, pointAt, within } from "../../ui/player/static/geometry.js";
import { ball, houses, line } from "../../ui/player/static/grips.js";
import { coordinates, runAt } from "../../ui/player/static/scene.js";
import { framesAt } from "../../ui/player/static/sheet.js";

const numbers = (...values) => Float64Array.from(values);
const near = (got, expected) =>
  assert.ok(Math.abs(got - expected) < 1e-9, `${got}, not ${expected}`);

test("a sheet gives any quadratic exactly, on its grid, between its places and past them", () => {
  const axes = [numbers(-2, 0, 2, 4, 6), numbers(10, 20, 30)];
  const f = (x, y) => 3 * x * x - x * y + 0.5 * y * y + 7 * x - 1;
  const places = [...axes[0]].flatMap((x) => [...axes[1]].map((y) => [x, y]));
  const frames = {
    step: numbers(...places.flatMap(() => [0, 9])),
    cost: numbers(...places.flatMap(([x, y]) => [f(x, y), y - x])),
  };
  for (const [x, y] of [
    [0, 20],
    [3.3, 11],
    [-5, 41],
    [7, 29],
  ]) {
    const { step, cost } = framesAt({ axes, frames }, [x, y]);
    assert.deepEqual(step, numbers(0, 9));
    near(cost[0], f(x, y));
    near(cost[1], y - x);
  }
});

test("a sheet uses the nearest places", () => {
  const frames = { step: numbers(5, 5, 5, 8, 8), kink: numbers(0, 0, 0, 1, 2) };
  const at = (x) => framesAt({ axes: [numbers(0, 1, 2, 3, 4)], frames }, [x]);
  assert.deepEqual(
    [at(1.4), at(2.6)].map(({ step }) => step[0]),
    [5, 8],
  );
  near(at(1.4).kink[0], 0);
  near(at(2.6).kink[0], 0.6);
});

const frames = {
  step: numbers(0, 1),
  across: numbers(3, 4),
  up: numbers(5, 6),
  fit: numbers(2, 9),
};
const [x, y] = [numbers(30, 10, 20), numbers(1, 8, 3)];
const blended = { amounts: "fit", shapes: numbers(3, 1, 2), bounds: [-99, 99] };
const panel = (live) => ({
  figure: { data: [{ x, y, live }], layout: { yaxis: { range: [0, 5] } } },
});

test("the ball is at the start, and a click anywhere is a new start", () => {
  const grips = ball({ frames, frame: 1 });
  assert.deepEqual(grips.handles[0].point, [3, 5]);
  assert.ok(grips.byPointer([1, 2]).isNew && !grips.byHandle(0).isNew);
  assert.deepEqual(grips.byHandle(0).loadAt([7, 8]), { grip: "ball", at: [7, 8] });
});

test("a handle moves one end of the line, and anywhere else moves both", () => {
  const grips = line(panel({ motion: "blend", ...blended }), { frames, frame: 0 }, [1, 0]);
  assert.deepEqual(
    grips.handles.map(({ point }) => point),
    [
      [10, 2],
      [30, 5],
    ],
  ); // 6 is off the chart
  assert.deepEqual(grips.byHandle(1).loadAt([0, 4]).at, [2, 4]);
  assert.deepEqual(grips.byPointer([0, 1]).loadAt([9, 3]).at, [4, 7]);
});

test("a press near a house moves it, and one elsewhere adds a copy of the nearest across", () => {
  const [chosen, rows] = [{ row: -1 }, numbers(4, 7, 9)];
  const grips = (across) =>
    houses(panel({ motion: "houses" }), { frames }, { rows, across }, chosen);
  const distance = (a, b) => 10 * Math.hypot(a[0] - b[0], a[1] - b[1]);
  assert.deepEqual([grips(true).chosen, grips(true).places], [2, [1, 2, 0]]);
  const moved = grips(true).byPointer([11, 8], distance).loadAt([15, 2]);
  assert.deepEqual(moved, { grip: "move 7", at: [15, 2], carried: { place: 1, point: [15, 2] } });
  assert.deepEqual(grips(true).handles[0].point, [10, 8]);
  const added = grips(false).byPointer([27, 8], distance).loadAt([27, 8]);
  assert.deepEqual(added, { grip: "add 4", at: [30, 8], carried: { place: 3, point: [30, 8] } });
});

test("errors run from each house to the fit, as segments or as squares", () => {
  const drawn = (squares, run) =>
    coordinates(
      { x, y, live: { motion: "errors", squares, ...blended } },
      { frames, frame: 0, ...run },
      4,
    );
  assert.deepEqual(drawn(false), {
    x: numbers(30, 30, NaN, 10, 10, NaN, 20, 20, NaN),
    y: numbers(1, 6, NaN, 8, 2, NaN, 3, 4, NaN),
  });
  assert.deepEqual(drawn(true).x.slice(0, 6), numbers(30, 30, 50, 50, 30, NaN));
  assert.deepEqual(drawn(true).y.slice(0, 6), numbers(1, 6, 6, 1, 1, NaN));
  const run = {
    carried: { place: 3, point: [40, 9] },
    frames: { ...frames, carried: numbers(7, 0) },
  };
  const { x: across, y: up } = drawn(false, run);
  assert.deepEqual([across.slice(9), up.slice(9)], [numbers(40, 40, NaN), numbers(9, 7, NaN)]);
});

test("a frame's own points are drawn, or left out if they are optional and were not sent", () => {
  const own = { step: numbers(0, 1), u: numbers(1, 2, 3, 4), v: numbers(5, 6, 7, 8) };
  const live = { motion: "frame", x: "u", y: "v", z: "u", optional: true };
  const points = { x: numbers(3, 4), y: numbers(7, 8), z: numbers(3, 4) };
  assert.deepEqual(coordinates({ live }, { frames: own, frame: 1 }), points);
  assert.equal(coordinates({ live }, { frames, frame: 1 }).x.length, 0);
  assert.equal(coordinates({ live }, runAt({ frames: own, previews: null }, 1, 3)), null);
});

test("pixels go back to points, and are kept between the axes", () => {
  const xaxis = { _offset: 50, _length: 200, range: [0, 10], p2c: (pixel) => pixel / 20 };
  const yaxis = { _offset: 10, _length: 100, range: [0, 50], p2c: (pixel) => 50 - pixel / 2 };
  const layout = { xaxis, yaxis };
  assert.deepEqual(pointAt(layout, [90, 30]), [2, 40]);
  assert.deepEqual(within(layout, [20, 300]), [50, 110]);
  assert.deepEqual(
    [
      [60, 20],
      [60, 5],
    ].map((pixel) => isInside(layout, pixel)),
    [true, false],
  );
  near(aspectOf(layout), 0.1);
});
