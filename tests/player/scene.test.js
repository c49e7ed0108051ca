import assert from "node:assert/strict";
import { test } from "node:test";
import {
  blend,
  coordinates,
  frameAt,
  previewFrames,
  runAt,
  unpack,
} from "../../ui/player/static/scene.js";

const numbers = (...values) => Float64Array.from(values);
const frames = { step: numbers(0, 1, 5, 20), u: numbers(10, 11, 12, 13), v: numbers(9, 7, 4, 2) };
const path = (motion, frame, more) =>
  coordinates({ live: { motion, x: "u", y: "v", ...more } }, { frames, frame });

test("unpack reads bytes laid out by hand, wherever they start in a buffer", () => {
  const text = '{"name":"α","a":{"$array":["f4",0,3]},"b":[null,{"$array":["f8",16,1]}]}';
  const bytes = Buffer.concat([
    Buffer.from("ffffff", "hex"), // not part of the message
    Buffer.from("4c000000", "hex"), // 76 bytes of text, of which α takes two
    Buffer.from(text.padEnd(75)),
    Buffer.from("0000803f000020c00000003e00000000", "hex"), // 1, −2.5, 0.125 and padding
    Buffer.from("182d4454fb210940", "hex"), // π
  ]);
  assert.deepEqual(unpack(bytes.subarray(3)), {
    name: "α",
    a: Float32Array.of(1, -2.5, 0.125),
    b: [null, numbers(Math.PI)],
  });
});

test("frameAt is the last frame at or before a step", () => {
  const found = [-1, 0, 1, 4, 5, 19, 20, Infinity].map((step) => frameAt(frames, step));
  assert.deepEqual(found, [0, 0, 1, 1, 2, 2, 3, 3]);
  assert.equal(frameAt({ step: numbers(0, 1, 1, 1) }, 1), 3); // a short preview repeats its end
});

const previews = {
  frames: { step: numbers(0, 1, 0, 2, 0, 3), pair: numbers(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12) },
  verdicts: ["slow", "good", "diverging"],
};

test("previewFrames cuts one stop out of columns of any width", () => {
  assert.deepEqual(previewFrames(previews, 0), { step: numbers(0, 1), pair: numbers(1, 2, 3, 4) });
  assert.deepEqual(previewFrames(previews, 2), {
    step: numbers(0, 3),
    pair: numbers(9, 10, 11, 12),
  });
});

test("runAt shows a run's own run until its slider is dragged, even to the first stop", () => {
  const shown = (stop) => {
    const { frames: chosen, verdict, frame } = runAt({ frames, verdict: "own", previews }, 2, stop);
    return [verdict, chosen.step[frame]];
  };
  assert.deepEqual([undefined, 0, 1, 2].map(shown), [
    ["own", 1],
    ["slow", 1],
    ["good", 2],
    ["diverging", 0],
  ]);
});

test("a path is drawn whole, so far, or as its current point", () => {
  assert.deepEqual(path("whole", 1), { x: frames.u, y: frames.v });
  assert.deepEqual(path("trail", 1), { x: numbers(10, 11), y: numbers(9, 7) });
  assert.deepEqual(path("head", 2), { x: numbers(12), y: numbers(4) });
});

test("a path stops at its last step", () => {
  assert.deepEqual(path("trail", 3, { last: 5 }).y, numbers(9, 7, 4));
  assert.deepEqual(path("head", 3, { last: 5 }).y, numbers(4));
  assert.deepEqual(path("head", 1, { last: 5 }).y, numbers(7));
});

test("only the first frame moves for a log axis, and the frames are left as they were", () => {
  assert.deepEqual(path("trail", 1, { leftmost: 0.4 }).x, numbers(0.4, 11));
  assert.deepEqual(path("head", 0, { leftmost: 0.4 }).x, numbers(0.4));
  assert.deepEqual(path("head", 1, { leftmost: 0.4 }).x, numbers(11));
  assert.equal(frames.u[0], 10);
});

// A constant and a slope, at x = −1, 0 and 2.
const line = {
  motion: "blend",
  amounts: "fit",
  shapes: numbers(1, 1, 1, -1, 0, 2),
  bounds: [-100, 100],
};

test("a fit is its shapes in the current frame's amounts", () => {
  const run = { frames: { step: numbers(0, 1), fit: numbers(0, 0, 5, 3) }, frame: 1 };
  const x = numbers(-1, 0, 2);
  assert.deepEqual(coordinates({ x, live: line }, run), { x, y: numbers(2, 5, 11) });
  assert.deepEqual(coordinates({ live: { ...line, side: 1 } }, run), { z: numbers(2, 5, 11) });
  assert.deepEqual(coordinates({ x, live: line }, { ...run, frame: 0 }).y, numbers(0, 0, 0));
  assert.equal(coordinates({ x, live: line }, { frames, frame: 0 }), null);
});

test("a fit that has blown up shrinks about the middle and crosses it where it did", () => {
  assert.deepEqual(blend(numbers(0, 400), line), numbers(-50, 0, 100));
  assert.deepEqual(blend(numbers(50, -400), { ...line, bounds: [0, 100] }), numbers(75, 50, 0));
});

test("a fit that overflows stays finite, and on its own side", () => {
  const [left, middle, right] = blend(numbers(0, -1e308), line);
  assert.ok(left > 0 && left <= 100);
  assert.deepEqual([middle, Math.round(right)], [0, -100]);
});
