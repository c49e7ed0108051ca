import assert from "node:assert/strict";
import { all, aria, enter, fire, isShown, named, slide, test, texts, wind } from "./browser.js";
import { at, counter, find, hand, housePanel, numbers, open, panel } from "./scenes.js";

const shown = () =>
  all(document, ".rp-row button")
    .filter(isShown)
    .map((node) => node.textContent);
const pressed = () => texts(document, "[aria-pressed=true]");
const weight = { place: 3, column: 0, label: "area", low: -5, high: 6 };
const bias = { place: 7, column: 1, label: "b", low: 0, high: 20 };
const byLine = (sliders) => ({ hand: hand("line", { sliders }) });
const byHouses = (more) => ({ hand: hand("houses"), panels: [panel(), housePanel(more)] });

test("each mode shows its own buttons, and marks those that are pressed", () => {
  const { receive } = open();
  assert.deepEqual(shown(), []);
  receive({ hand: hand("", { has_start: true }) });
  assert.deepEqual([shown(), pressed()], [["Start from zero", "Fit by hand"], []]);
  const modes = ["Fit by hand", "Move the line", "Move the houses"];
  receive({ hand: hand("line") });
  assert.deepEqual([shown(), pressed()], [modes, ["Fit by hand", "Move the line"]]);
  receive({ hand: hand("houses") });
  assert.deepEqual(shown(), [...modes, "Add", "Remove", "Undo", "Put all back"]);
  assert.deepEqual(pressed(), ["Fit by hand", "Move the houses"]);
  assert.deepEqual(texts(document, "button:disabled"), ["Undo", "Put all back"]);
  assert.equal(
    find(".rp-closeness").textContent,
    "Drag a house, or click an empty spot to add one. Your data itself never changes.",
  );
});

test("each of the strip's buttons sends its own edit", () => {
  const { edits, changes, confirm } = open({ hand: hand("") });
  named("Fit by hand").click();
  assert.deepEqual(changes(), [{ hand: "line", step: 0 }]);
  confirm({ hand: hand("houses", { edits: 2, has_start: true }) });
  for (const name of [
    "Fit by hand",
    "Move the line",
    "Move the houses",
    "Start from zero",
    "Put all back",
    "Undo",
    "Add",
    "Remove",
  ])
    named(name).click();
  assert.deepEqual(edits(), [
    { changes: { hand: "", step: null } },
    { changes: { hand: "line", step: 0 } },
    { changes: { hand: "houses", step: null } },
    { changes: { start: [] } },
    { changes: { edits: [] } },
    { grip: "undo", at: [] },
  ]);
});

test("choosing a mode stops playback", () => {
  open({ hand: hand("") });
  named("Play").click();
  named("Fit by hand").click();
  wind(6000);
  assert.equal(counter(), "step 0");
});

test("the errors can be drawn in three ways", () => {
  const { changes } = open(byLine([]));
  const list = named("Errors");
  assert.deepEqual([list.value, isShown(list)], ["squares", true]);
  assert.deepEqual(
    [...list.options].map(({ value, text }) => `${value}: ${text}`),
    ["segments: as segments", "squares: as squares", "none: hidden"],
  );
  enter(list, "none");
  assert.deepEqual(changes(), [{ errors: "none" }]);
});

test("the picker goes through the houses from left to right, and counts rows from one", () => {
  open(byHouses({ y: numbers(40, 10, 25.1234) }));
  const picker = named("House");
  const state = () => [picker.value, aria(picker, "valuetext")];
  assert.deepEqual([picker.type, picker.min, picker.max, picker.step], ["range", "0", "2", "1"]);
  assert.deepEqual(state(), ["1", "row 1,234: 5, 25.12"]);
  slide(picker, 0);
  assert.deepEqual(state(), ["0", "row 8: 2, 10"]);
  slide(picker, 2);
  assert.deepEqual(state(), ["2", "row 5: 8, 40"]);
  assert.equal(named("Chosen house").style.left, "210px");
});

test("Remove takes the chosen house, and Add puts one a twentieth of the chart above it", () => {
  const houses = housePanel();
  houses.figure.layout.yaxis.range = [5, 45];
  const { edits, confirm } = open({ hand: hand("houses"), panels: [houses] });
  slide(named("House"), 0);
  named("Remove").click();
  named("Add").click();
  assert.deepEqual(edits(), [
    { grip: "remove 7", at: [] },
    { grip: "add 7", at: [2, 12] },
  ]);
  confirm();
  assert.match(aria(named("House"), "valuetext"), /^row 1,234:/);
});

test("the weights and the sentence follow the step on show", () => {
  open({ ...byLine([weight, bias]), ...at(2) });
  const state = (name) => {
    const range = named(name);
    return [
      range.min,
      range.max,
      range.step,
      range.value,
      aria(range, "valuetext"),
      named(`${name}, typed`).value,
    ];
  };
  assert.deepEqual(state("Weight of area"), ["-5", "6", "any", "2", "2", "2"]);
  assert.deepEqual(state("Bias b"), ["0", "20", "any", "10", "10", "10"]);
  assert.deepEqual(
    all(document, ".rp-weights var").map((node) => [node.title, node.textContent]),
    [
      ["area", "area"],
      ["b", "b"],
    ],
  );
  assert.equal(find(".rp-closeness").textContent, "Cost 20, 4 times the best.");
});

test("a dragged weight is rounded to three digits, and keeps its range until it is let go", () => {
  const { edits, receive, confirm } = open(byLine([weight, bias]));
  const range = named("Weight of area");
  const wider = byLine([
    { ...weight, high: 60 },
    { ...bias, high: 70 },
  ]);
  slide(range, 1.23456);
  receive(wider);
  assert.deepEqual([range.value, range.max, named("Bias b").max], ["1.23456", "6", "70"]);
  assert.deepEqual(
    [named("Weight of area, typed").value, named("Bias b, typed").value, edits()],
    ["1.23", "10", []],
  );
  fire(range, "change");
  fire(range, "change");
  assert.deepEqual(edits(), [{ grip: "weight 3", at: [1.23] }]);
  confirm(wider);
  assert.deepEqual([range.value, range.max], ["4", "60"]);
});

test("a typed weight is sent in full and shown short, and one that is no number is marked", () => {
  const { edits, receive } = open(byLine([bias]));
  const box = named("Bias b, typed");
  enter(box, "much");
  assert.deepEqual([aria(box, "invalid"), edits()], ["true", []]);
  receive();
  assert.deepEqual([aria(box, "invalid"), box.value], [null, "10"]);
  enter(box, "−1234567");
  assert.equal(box.value, "−1235000");
  enter(box, "0.00001234");
  assert.equal(box.value, "1.2e-5");
  assert.deepEqual(
    edits(),
    [-1234567, 0.00001234].map((value) => ({ grip: "weight 7", at: [value] })),
  );
});

test("the weights' sliders are rebuilt only when their terms change", () => {
  const { receive, edits } = open(byLine([weight]));
  const range = named("Weight of area");
  receive(byLine([{ ...weight, column: 1, high: 20 }]));
  assert.deepEqual([range.isConnected, range.value], [true, "10"]);
  receive(byLine([{ ...weight, label: "age" }]));
  assert.deepEqual(texts(document, ".rp-weights var"), ["age"]);
  receive(byLine([{ ...weight, label: "age", place: 1 }]));
  enter(named("Weight of age"), 2);
  assert.deepEqual(edits(), [{ grip: "weight 1", at: [2] }]);
});
