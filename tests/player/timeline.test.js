import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, Timeline } from "../../ui/player/static/timeline.js";

const short = new Timeline(400, 1000);
const long = new Timeline(9999, 1000);
const QUARTERS = [0, 0.25, 0.5, 0.75, 1, 1.5];

test("a run takes eight seconds at 1×, and a stall counts as a tenth of a second", () => {
  assert.equal(advance(0, 80, 1), 0.01);
  assert.equal(advance(0.5, 80, 4), 0.54);
  assert.equal(advance(0, 5000, 1), 1 / 80);
});

test("a short run's steps grow as the square of the time, and a long one's exponentially", () => {
  assert.deepEqual(
    QUARTERS.map((time) => short.stepAfter(time)),
    [0, 25, 100, 225, 400, 400],
  );
  assert.deepEqual(
    QUARTERS.map((time) => long.stepAfter(time)),
    [0, 9, 99, 999, 9999, 9999],
  );
});

test("playback resumes at the step where it was paused", () => {
  for (const end of [0, 1, 250, 1000, 1001, 1e6, 1e12]) {
    const timeline = new Timeline(end, 1000);
    for (const step of [0, 1, 2, 61, Math.floor(end / 3), end - 1, end]) {
      if (step < 0 || step > end) continue;
      assert.equal(timeline.stepAfter(timeline.progressAt(step)), step, `${step} of ${end}`);
    }
  }
});

test("the scrubber has a position for each step, until the run is long", () => {
  assert.deepEqual([short.lastPosition, short.stepAt(37), short.positionOf(37)], [400, 37, 37]);
  assert.equal(new Timeline(1000, 1000).stepAt(500), 500);
  assert.deepEqual([long.lastPosition, long.stepAt(500), long.positionOf(999)], [1000, 99, 750]);
});
