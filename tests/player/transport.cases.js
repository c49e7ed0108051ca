import assert from "node:assert/strict";
import { aria, enter, fire, has, isShown, named, slide, test, texts, wind } from "./browser.js";
import { at, counter, drag, find, open, painted, panel, runOf, upTo } from "./scenes.js";

test("the transport has its buttons, its speeds and a scrubber at the end of the run", () => {
  open({ unit: "pass" });
  assert.deepEqual(texts(document, ".rp-transport button"), ["Play", "Back", "Step", "Reset"]);
  assert.deepEqual([named("Play").className, named("Play").type], ["rp-play", "button"]);
  assert.deepEqual(texts(named("Speed"), "option"), ["0.25×", "0.5×", "1×", "2×", "4×"]);
  assert.deepEqual(texts(document, ".rp-length label"), ["of", "until converged"]);
  const { type, min, max, step, value } = named("Iteration");
  assert.deepEqual([type, min, max, step, value], ["range", "0", "4", "1", "4"]);
  assert.deepEqual([counter(), aria(named("Iteration"), "valuetext")], ["pass 4", "pass 4"]);
});

test("Back, Step and Reset show their step and send it, and the end is sent as null", () => {
  for (const [from, name, shown, value] of [
    [2, "Back", 1, 1],
    [null, "Back", 3, 3],
    [1, "Step", 2, 2],
    [3, "Step", 4, null],
    [2, "Reset", 0, 0],
  ]) {
    const { player, changes } = open(at(from));
    named(name).click();
    assert.deepEqual([counter(), changes()], [`step ${shown}`, [{ at: value }]]);
    player.remove();
  }
});

test("a step that changes nothing is not sent, unless another is on its way", () => {
  const { changes } = open({ ...at(0), panels: [panel()] });
  named("Back").click();
  assert.deepEqual([changes(), has(find(".rp-chart"), "rp-moving")], [[], false]);
  named("Step").click();
  named("Back").click();
  assert.deepEqual(changes(), [{ at: 1 }, { at: 0 }]);
});

test("the scrubber paints as it is dragged, and sends its step when it is let go", () => {
  const { changes } = open({ panels: [panel()] });
  drag(named("Iteration"), 1);
  assert.deepEqual(
    [counter(), painted(), changes()],
    ["step 1", ["moveTo 70 90, lineTo 90 70"], []],
  );
  fire(named("Iteration"), "change");
  assert.deepEqual(changes(), [{ at: 1 }]);
});

test("a long run is scrubbed in logarithmic time, and the thumb may rest within a step", () => {
  const { changes } = open({ runs: [runOf([0, 99, 9999])] });
  const scrubber = named("Iteration");
  assert.deepEqual([scrubber.max, scrubber.value], ["1000", "1000"]);
  assert.deepEqual([counter(), aria(scrubber, "valuetext")], ["step 9,999", "step 9,999"]);
  assert.equal(named("Iterations").value, "9,999");
  slide(scrubber, 7);
  assert.deepEqual([counter(), scrubber.value], ["step 0", "7"]);
  enter(scrubber, 500);
  assert.deepEqual([counter(), changes()], ["step 99", [{ at: 99 }]]);
});

test("until converged is offered only where there is a length to fall back on", () => {
  const { receive } = open();
  const box = find(".rp-length [type=checkbox]");
  for (const [value, otherwise, expected] of [
    [null, 200, [true, true, "4"]],
    [1500, 200, [true, false, "1,500"]],
    [30, null, [false, false, "30"]],
  ]) {
    receive({ iterations: { name: "length", value, otherwise } });
    assert.deepEqual([isShown(box), box.checked, named("Iterations").value], expected);
    assert.ok(isShown(named("Iterations")));
  }
  receive({ iterations: null });
  assert.ok(!isShown(named("Iterations")));
});

test("a new length is sent with a return to the end of the run", () => {
  const { changes } = open(at(2));
  const box = find(".rp-length [type=checkbox]");
  box.click();
  box.click();
  enter(named("Iterations"), " 1.000 ");
  enter(named("Iterations"), " many ");
  assert.deepEqual(
    changes(),
    [200, null, 1000, "many"].map((length) => ({ length, at: null })),
  );
});

test("a box is left alone while it is typed in, and no longer", () => {
  const { receive, confirm } = open();
  const box = named("Iterations");
  assert.equal(box.getAttribute("spellcheck"), "false");
  slide(box, "12");
  receive();
  assert.equal(box.value, "12");
  fire(box, "blur");
  receive();
  assert.equal(box.value, "4");
  enter(box, "13");
  wind(150);
  confirm();
  assert.equal(box.value, "4");
});

test("Play starts again from the end, takes eight seconds, and sends nothing", () => {
  const { sent } = open({ runs: [upTo(100)] });
  wind(1000);
  named("Play").click();
  assert.deepEqual([counter(), find(".rp-play").textContent], ["step 0", "Pause"]);
  wind(4000);
  assert.equal(counter(), "step 25");
  wind(3900);
  assert.equal(find(".rp-play").textContent, "Pause");
  wind(200);
  assert.deepEqual([counter(), find(".rp-play").textContent, sent], ["step 100", "Play", []]);
});

test("Play goes on from a pause at the chosen speed, through new scenes, until Pause", () => {
  const { changes, receive } = open({ runs: [upTo(100)], ...at(25) });
  enter(named("Speed"), "2");
  named("Play").click();
  wind(1200); // from 0.5 of the way to 0.8
  receive();
  assert.equal(counter(), "step 64");
  named("Pause").click();
  wind(1000);
  assert.deepEqual([counter(), changes()], ["step 64", [{ at: 64 }]]);
});

test("Play starts again from a pause on the last step, and clears that pause at the end", () => {
  const { changes } = open(at(4));
  named("Play").click();
  assert.equal(counter(), "step 0");
  wind(8100);
  assert.deepEqual(changes(), [{ at: null }]);
});

test("playback paints each frame, and taking the scrubber ends it", () => {
  open({ panels: [panel()] });
  named("Play").click();
  wind(4000);
  assert.deepEqual(painted(), ["moveTo 70 90, lineTo 90 70"]);
  drag(named("Iteration"), 3);
  wind(1000);
  assert.deepEqual([counter(), find(".rp-play").textContent], ["step 3", "Play"]);
});
