import assert from "node:assert/strict";
import { clear, paintTrace } from "../../ui/player/static/overlay.js";
import { fullLayout, makePen, resize, test } from "./browser.js";
import { flat, space } from "./scenes.js";

const line = { color: "red", width: 6, dash: "solid" };
const marker = { color: "blue", size: 20, opacity: 0.5 };

function paint(layout, trace) {
  const pen = makePen();
  paintTrace(pen, fullLayout(layout), { line, marker, ...trace });
  return pen;
}

test("the canvas has a pixel for each of the screen's, and is wiped whole", () => {
  const canvas = document.createElement("canvas");
  window.devicePixelRatio = 1.5;
  const pen = clear(canvas);
  assert.deepEqual([canvas.width, canvas.height], [450, 240]);
  assert.deepEqual(
    [pen.transform, pen.cleared],
    [
      [1.5, 0, 0, 1.5, 0, 0],
      [0, 0, 300, 160],
    ],
  );
  resize(300, 100);
  clear(canvas);
  assert.equal(canvas.height, 150);
  resize(200, 100);
  clear(canvas);
  assert.equal(canvas.width, 300);
});

test("a line is clipped to the axes, and broken where a height is missing", () => {
  const pen = paint(flat(), { mode: "lines", x: [0, 1, 2, 3, 4], y: [0, 10, NaN, 30, 40] });
  const path = "moveTo 50 110, lineTo 70 90, moveTo 110 50, lineTo 130 30";
  assert.deepEqual(pen.marks, [{ stroke: "red", width: 6, alpha: 1, path }]);
  assert.deepEqual(pen.calls, [
    "save",
    "beginPath",
    "rect 50 10 200 100",
    "clip",
    "beginPath",
    "mark",
    "restore",
  ]);
  assert.equal(pen.lineJoin, "round");
});

test("a line has its dashes, its opacity and its fill", () => {
  for (const [dash, pattern] of Object.entries({
    solid: [],
    dash: [9, 9],
    dot: [3, 3],
    dashdot: [9, 3, 3, 3],
  })) {
    const pen = paint(flat(), {
      mode: "lines",
      x: [0],
      y: [0],
      line: { ...line, dash },
      fillcolor: "pink",
      opacity: 0.3,
    });
    const both = { alpha: 0.3, path: "moveTo 50 110" };
    assert.deepEqual(pen.dash, pattern);
    assert.deepEqual(pen.marks, [
      { fill: "pink", ...both },
      { stroke: "red", width: 6, ...both },
    ]);
  }
});

test("a line that has blown up is cut off twenty thousand pixels away", () => {
  const { marks } = paint(flat(), { mode: "lines", x: [0, 0], y: [0, 1e9] });
  assert.equal(marks[0].path, "moveTo 50 110, lineTo 50 -20000");
});

test("markers are discs, rings or diamonds, on top of their line", () => {
  const marks = (more, mode = "markers") =>
    paint(flat(), { mode, x: [1], y: [10], marker: { ...marker, ...more } }).marks;
  const round = { alpha: 0.5, path: "arc 70 90 10 0 6.2832" };
  assert.deepEqual(marks({}, "lines+markers").slice(1), [{ fill: "blue", ...round }]);
  assert.deepEqual(marks({ symbol: "circle-open" }), [{ stroke: "blue", width: 1, ...round }]);
  assert.equal(marks({ symbol: "circle-open", line: { width: 3 } })[0].width, 3);
  const path = "moveTo 83 90, lineTo 70 103, lineTo 57 90, lineTo 70 77";
  assert.deepEqual(marks({ symbol: "diamond" }), [{ fill: "blue", alpha: 0.5, path }]);
});

test("in 3D a line is half as wide and ends at the box", () => {
  const { marks } = paint(space(), { mode: "lines", x: [0, 1], y: [0, 2], z: [0, 1] });
  assert.deepEqual(marks, [
    { stroke: "red", width: 3, alpha: 1, path: "moveTo 100 50, lineTo 150 0" },
  ]);
});

test("in 3D a marker is twice as large, and is left out beyond the box", () => {
  const { marks } = paint(space(), {
    mode: "markers",
    x: [0.5, 1.5, 0],
    y: [-1.6, 0, 0],
    z: [0.2, 0, 0.6],
  });
  assert.deepEqual(marks, [{ fill: "blue", alpha: 0.5, path: "arc 150 80 20 0 6.2832" }]);
});

test("a surface is filled cell by cell, up to the ceiling", () => {
  const grid = { x: [0, 1, 0, 1], y: [0, 0, 1, 1], z: [0, 1, 0, 1], live: { side: 2 } };
  const [mark, ...others] = paint(space(), {
    type: "mesh3d",
    color: "teal",
    opacity: 0.4,
    ...grid,
  }).marks;
  assert.deepEqual([mark.fill, mark.alpha, others], ["teal", 0.4, []]);
  assert.deepEqual(
    [...new Set(mark.path.match(/\d+ \d+/g))],
    ["100 50", "150 25", "150 0", "100 25"],
  );
  assert.match(mark.path, /^moveTo .*closePath$/);
});

test("nothing is painted in 3D before the chart has a camera", () => {
  const [pen, layout] = [makePen(), fullLayout(space())];
  layout.scene._scene = undefined;
  for (const type of ["mesh3d", "scatter3d"]) paintTrace(pen, layout, { type });
  assert.deepEqual(pen.calls, ["save", "restore", "save", "restore"]);
});

test("the canvas is not made afresh while its size stays the same", () => {
  const pen = makePen();
  const canvas = { clientWidth: 300, clientHeight: 160, width: 300, height: 160 };
  assert.equal(clear(Object.freeze({ ...canvas, getContext: () => pen })), pen);
});
