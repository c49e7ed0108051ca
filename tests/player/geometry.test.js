import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clipLine,
  clipPolygon,
  gridCells,
  pixelOn,
  projector,
} from "../../ui/player/static/geometry.js";

const points = (text) => text.split(" ").map((point) => point.split(",").map(Number));

test("pixelOn takes the logarithm, then scales, then adds the margin", () => {
  assert.equal(pixelOn({ _offset: 50, c2l: Math.log10, l2p: (value) => 20 * value }, 1000), 110);
});

test("clipLine keeps what is near, and ends the rest where it crosses each edge", () => {
  for (const [line, expected] of [
    ["0,0 3,-4 10,10", "0,0 3,-4 10,10"],
    ["0,0 20,4", "0,0 10,2"],
    ["-20,4 0,0", "-10,2 0,0"],
    ["4,-20 0,0 4,20", "2,-10 0,0 2,10"],
    ["0,0 4,20 8,0", "0,0 2,10 6,10 8,0"],
    ["-30,1 30,1", "-10,1 10,1"],
    ["1,1e300 1,0", "1,10 1,0"],
  ]) {
    assert.deepEqual(clipLine(points(line), 10), points(expected), line);
  }
  assert.deepEqual(clipLine(points("20,0 30,5"), 10), []);
});

// The shoelace formula, seen from above.
function area(corners) {
  const crosses = corners.map(([x, y], i) => {
    const [nextX, nextY] = corners[(i + 1) % corners.length];
    return x * nextY - nextX * y;
  });
  return crosses.reduce((sum, cross) => sum + cross, 0) / 2;
}

test("clipPolygon keeps the band between two heights, whichever corner comes first", () => {
  const square = points("0,0,0 4,0,4 4,4,8 0,4,4"); // z = x + y
  for (const first of [0, 1, 2, 3]) {
    const corners = [...square.slice(first), ...square.slice(0, first)];
    assert.equal(area(clipPolygon(corners, -1, 9)), 16);
    assert.equal(area(clipPolygon(corners, 2, 7)), 16 - 2 - 0.5);
    assert.deepEqual(clipPolygon(corners, 9, 10), []);
  }
});

test("gridCells goes round each cell, and none wraps past the end of a row", () => {
  assert.deepEqual(gridCells(3), points("0,1,4,3 1,2,5,4 3,4,7,6 4,5,8,7"));
});

test("the projector agrees with a pinhole camera worked by hand", () => {
  const cameraParams = {
    model: points("1,0,0,0 0,1,0,0 0,0,1,0 -1,0,0,1").flat(), // one to the left
    view: points("0,1,0,0 -1,0,0,0 0,0,1,0 0,0,-5,1").flat(), // a quarter turn, seen from z = 5
    projection: points("2,0,0,0 0,1,0,0 0,0,0,-1 0,0,1,0").flat(), // (2x, y) / distance
  };
  const toPixel = projector({
    scene: { _scene: { dataScale: [0.5, 0.25, 2], glplot: { cameraParams } } },
    _size: { l: 10, t: 20, w: 400, h: 200 },
  });
  assert.deepEqual(toPixel([2, 0, 0]), [210, 120]);
  // Scaled (3, 1, 1); moved (2, 1, 1); turned (−1, 2) at distance 4; so half left and half up.
  assert.deepEqual(toPixel([6, 4, 0.5]), [110, 70]);
});

test("there is no projector before WebGL has started", () => {
  assert.equal(projector({ scene: {} }), null);
  assert.equal(projector({ scene: { _scene: {} } }), null);
});
