import assert from "node:assert/strict";
import { test } from "node:test";
import {
  equationParts,
  figuresText,
  handText,
  lagText,
  number,
  rSquared,
  webglText,
} from "../../ui/player/static/format.js";

const numbers = (...values) => Float64Array.from(values);

test("numbers have six digits, and an exponent only when very large or small", () => {
  for (const [value, text] of [
    [0, "0"],
    [-0, "0"],
    [2.5, "2.5"],
    [-1234.5678, "−1,234.57"],
    [318_700_499, "318,700,000"],
    [1e9, "1e9"],
    [0.0001, "0.0001"],
    [0.000092, "9.2e-5"],
    [-1.23456789e-30, "−1.23457e-30"],
    [1e308, "1e308"],
  ]) {
    assert.equal(number(value), text);
  }
});

test("R² has four places, and no sign on a zero", () => {
  const shown = [1, 0.98766, -1e-9, -3.5, -12345.678].map(rSquared);
  assert.deepEqual(shown, ["1.0000", "0.9877", "0.0000", "−3.5000", "−12,345.7"]);
});

const frames = {
  step: numbers(0, 1200),
  cost: numbers(5000, 12.5),
};

test("the equation has the weights in order, then the bias, with names by turns", () => {
  const parts = (values, digits, more = "") =>
    equationParts({ target: "price", terms: ["size", "age"], more }, values, digits).map((part) =>
      part.replaceAll("\u00a0", " "),
    );
  const values = numbers(-0.2, -10.126, 1500);
  assert.deepEqual(parts(values, 3), ["price", " = −0.2·", "size", " − 10.1·", "age", " + 1,500"]);
  assert.equal(parts(values, 3, "3 more terms").at(-1), " + 3 more terms + 1,500");
  assert.equal(parts(numbers(1 / 3, 0, 0), 12)[1], " = 0.333333333333·");
  const short = parts(Float32Array.of(1 / 3, 1 / 3, 1 / 3), 12).join("");
  assert.equal(short, "price = 0.333333·size + 0.333333·age + 0.333333");
});

test("the sentence on a fit by hand has the frame's numbers", () => {
  const run = { frames: { ...frames, times: numbers(400.04, 1) }, frame: 0 };
  assert.equal(handText("{cost} is {times} times", run), "5,000 is 400 times");
});

test("the figures are the frame's, with R² only if there is one", () => {
  assert.equal(figuresText({ frames, frame: 0 }), "step 0 · cost 5,000");
  const scored = { ...frames, r2: numbers(-2, 0.75) };
  assert.equal(figuresText({ frames: scored, frame: 1 }), "step 1,200 · cost 12.5 · R² 0.7500");
});

test("a chart says so whenever it is not at the counter's step", () => {
  const lag = (live, frame, counter) => {
    const panel = { figure: { data: [{}, { live: { run: 1, ...live } }] } };
    return lagText(
      panel,
      [null, { frames: { step: numbers(0, 60, 80, 1500), fit: [] }, frame }],
      counter,
      "step",
    );
  };
  const dot = { motion: "head", x: "across" };
  assert.equal(lag(dot, 2, 80), "");
  assert.equal(lag({ ...dot, last: 60 }, 1, 60), "");
  assert.equal(lag({ ...dot, last: 60 }, 2, 80), "Drawn up to step 60");
  assert.equal(lag(dot, 2, 90), "Drawn up to step 80");
  assert.equal(lag(dot, 3, 9000), "Ended at step 1,500");
  assert.equal(lag({ motion: "blend", amounts: "fit" }, 3, 9000), "Ended at step 1,500");
  assert.equal(lag({ motion: "blend", amounts: "unsent" }, 2, 80), "Catches up when you let go");
  assert.equal(lag({ ...dot, x: "step" }, 3, 9000), "");
});

test("a 3D title is unescaped once, and leaves no tag whole", () => {
  for (const [escaped, typed] of [
    ["beds &amp; baths", "beds & baths"],
    ["a &lt; b &gt; c", "a < b > c"],
    ["&amp;amp; &amp;lt;", "&amp; &lt;"],
    ["&lt;b&gt;x&lt;/b&gt;&lt;br&gt;", "<b>x</b><br>"],
  ]) {
    assert.equal(webglText(escaped).replaceAll("\u2060", ""), typed);
    assert.doesNotMatch(webglText(escaped), /<\/?\w+>/);
  }
});
