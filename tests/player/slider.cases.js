import assert from "node:assert/strict";
import {
  all,
  aria,
  enter,
  fire,
  has,
  hasFocus,
  isShown,
  named,
  slide,
  test,
  texts,
} from "./browser.js";
import { counter, find, numbers, open, painted, panel, run, slider } from "./scenes.js";

test("a lone slider shows its rate, its suggestion and its limits", () => {
  const limits = [
    { at: 0.25, text: "slow" },
    { at: 0.75, text: "diverges" },
  ];
  open({ sliders: [slider({ limits })] }).receive();
  const { type, min, max, step, value } = named("Learning rate");
  assert.deepEqual([type, min, max, step, value], ["range", "0", "2", "1", "1"]);
  assert.deepEqual([named("α").value, aria(named("Learning rate"), "valuetext")], ["0.12", "0.12"]);
  assert.deepEqual(texts(find(".rp-rate"), "strong, label"), ["Learning rate", "α ="]);
  assert.equal(find(".rp-rate").style.getPropertyValue("--rp-colour"), "red");
  assert.equal(
    named("Suggested: 0.3").title,
    "Use α = 0.3, and follow the suggestion as the data changes",
  );
  const marks = all(document, ".rp-track .rp-limits div");
  assert.deepEqual(
    marks.map((mark) => [mark.style.left, mark.textContent]),
    [
      ["25%", "slow"],
      ["75%", "diverges"],
    ],
  );
});

test("each of two sliders is named for its side, and sends its own setting", () => {
  const { changes } = open({
    sliders: [slider({ side: "raw" }), slider({ side: "scaled", name: "other" })],
  });
  assert.deepEqual(texts(document, ".rp-rate strong"), ["Raw", "Scaled"]);
  enter(named("Learning rate, scaled"), 0);
  enter(named("α, raw"), "0,5");
  enter(named("α, scaled"), "fast");
  named("Suggested").click();
  assert.deepEqual(changes(), [{ other: 0.01 }, { rate: 0.5 }, { other: "fast" }, { rate: null }]);
});

test("following the suggestion swaps its button for a note, and passes on its focus", () => {
  const { receive } = open({ sliders: [slider()] });
  const [suggest, note] = [named("Suggested: 0.3"), find(".rp-following")];
  const following = { sliders: [slider({ following: true })] };
  receive(following);
  assert.deepEqual([isShown(suggest), isShown(note), hasFocus(named("α"))], [false, true, false]);
  assert.equal(note.textContent, "as suggested");
  receive();
  suggest.focus();
  receive();
  assert.deepEqual([isShown(suggest), isShown(note), hasFocus(suggest)], [true, false, true]);
  receive(following);
  assert.ok(hasFocus(named("α")));
});

test("dragging a slider previews its own run, until Python's scene arrives", () => {
  const verdicts = ["Slow.", "Fine.", "Wild."].map((text) => ({ kind: "bad", text }));
  const previews = { frames: { step: numbers(0, 9, 0, 8, 0, 7) }, verdicts };
  const { changes, confirm } = open({
    sliders: [slider(), slider({ side: "scaled" })],
    runs: [run({ previews }), run({ previews, slider: 1 })],
  });
  const range = named("Learning rate, scaled");
  slide(range, 2);
  assert.deepEqual([named("α, scaled").value, aria(range, "valuetext"), changes()], ["1", "1", []]);
  assert.deepEqual(texts(document, ".rp-verdict span"), ["Converged.", "Wild."]);
  assert.deepEqual([counter(), has(find(".rp-player"), "rp-carrying")], ["step 7", false]);
  fire(range, "change");
  confirm();
  assert.deepEqual([counter(), changes()], ["step 4", [{ rate: 1 }]]);
});

test("a run with no previews is marked as waiting while its slider is dragged", () => {
  const { receive } = open({
    sliders: [slider()],
    runs: [run(), run({ slider: 1 })],
    panels: [panel()],
  });
  const state = () => [
    has(find(".rp-player"), "rp-carrying"),
    has(find(".rp-chart"), "rp-waiting"),
    find(".rp-lag").textContent,
  ];
  slide(named("Learning rate"), 0);
  assert.deepEqual([state(), painted()], [[true, true, "Catches up when you let go"], []]);
  receive();
  assert.deepEqual(state(), [false, false, ""]);
});

test("a slider sends the stops of the latest scene", () => {
  const { receive, changes } = open({ sliders: [slider()] });
  receive({ sliders: [slider({ name: "new", stops: ["2", "3"] })] });
  enter(named("Learning rate"), 0);
  assert.deepEqual(changes(), [{ new: 2 }]);
});
