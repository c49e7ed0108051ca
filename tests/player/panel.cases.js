import assert from "node:assert/strict";
import { all, aria, enter, fire, hasFocus, isShown, named, press, test, texts } from "./browser.js";
import { find, open, panel, run, runOf } from "./scenes.js";

const tick = { name: "log", label: "Log scale", value: true, options: null };
const list = {
  name: "view",
  label: "View",
  value: "b",
  options: [
    ["a", "Flat"],
    ["b", "Solid"],
  ],
};
const menu = () => [isShown(find(".rp-menu")), aria(named("Options"), "expanded")];
const [OPEN, SHUT] = [
  [true, "true"],
  [false, "false"],
];

test("a panel shows its title, its note and how far behind the counter it is", () => {
  open({ unit: "pass", runs: [run(), runOf([0, 9])], panels: [panel({ title: "<b>A</b>" })] });
  assert.deepEqual(texts(named("<b>A</b>"), "header strong, .rp-chart .rp-lag, .rp-note"), [
    "<b>A</b>",
    "Ended at pass 4",
    "A note.",
  ]);
  assert.equal(aria(named("Options"), "label"), "Options: <b>A</b>");
  assert.deepEqual(texts(document, ".rp-leave, .rp-menu .rp-fill"), [
    "Leave full window",
    "Fill the window",
  ]);
});

test("the menu closes by its button, or by a press or the focus outside it", () => {
  open({ panels: [panel()] });
  assert.deepEqual(menu(), SHUT);
  find(".rp-note").addEventListener("pointerdown", (event) => event.stopPropagation());
  for (const close of [
    () => named("Options").click(),
    () => fire(find(".rp-note"), "pointerdown"),
    () => named("Play").focus(),
  ]) {
    named("Options").click();
    fire(named("Fill the window"), "pointerdown");
    fire(named("Options"), "focusin");
    press(named("Options"), "a");
    assert.deepEqual(menu(), OPEN);
    close();
    assert.deepEqual(menu(), SHUT);
  }
});

test("one chart fills the window, through new scenes, until it is left or it goes", () => {
  const { receive } = open({ panels: [panel(), panel({ title: "B" })] });
  const [root, opener] = [find(".rp-player"), named("Options: B")];
  const state = () => [texts(document, ".rp-chosen strong"), root.popover];
  const fill = () => named("Fill the window", named("B")).click();
  opener.click();
  fill();
  assert.deepEqual(
    [root.wasShown, hasFocus(opener), aria(opener, "expanded")],
    [true, true, "false"],
  );
  receive();
  press(window, "a");
  assert.deepEqual(state(), [["B"], "manual"]);
  named("Play").focus();
  named("Leave full window", named("B")).click();
  assert.deepEqual([state(), hasFocus(opener)], [[[], null], true]);
  fill();
  receive({ panels: [panel()] });
  assert.deepEqual(state(), [[], null]);
});

test("Escape closes the menu first, and then gives the window back", () => {
  open({ panels: [panel()] });
  named("Fill the window").click();
  named("Options").click();
  named("Fill the window").focus();
  press(named("Fill the window"), "Escape");
  assert.deepEqual(
    [menu(), hasFocus(named("Options")), find(".rp-player").popover],
    [SHUT, true, "manual"],
  );
  press(named("Options"), "Escape");
  assert.equal(find(".rp-player").popover, null);
});

test("lists and tick boxes show their settings and send them", () => {
  const { changes } = open({ controls: [tick], panels: [panel({ controls: [list] })] });
  const box = find(".rp-row [name=log]");
  assert.deepEqual(
    [box.type, box.checked, box.parentNode.textContent],
    ["checkbox", true, "Log scale"],
  );
  assert.deepEqual(texts(document, ".rp-menu .rp-list > span, .rp-menu option"), [
    "View",
    "Flat",
    "Solid",
  ]);
  assert.equal(named("View").value, "b");
  box.click();
  box.click();
  enter(named("View"), "a");
  assert.deepEqual(changes(), [{ log: false }, { log: true }, { view: "a" }]);
});

test("controls are rebuilt only when their names or choices change, and keep the focus", () => {
  const { receive } = open({ controls: [tick, list] });
  const before = named("View");
  before.focus();
  receive({
    controls: [
      { ...tick, value: false },
      { ...list, value: "a" },
    ],
  });
  assert.deepEqual(
    [before.isConnected, before.value, find("[name=log]").checked],
    [true, "a", false],
  );
  const shorter = { ...list, options: [["b", "Only"]] };
  receive({ controls: [tick, shorter] });
  assert.deepEqual([texts(named("View"), "option"), hasFocus(named("View"))], [["Only"], true]);
  receive({ controls: [{ ...tick, name: "grid" }, shorter] });
  assert.deepEqual(
    all(document, ".rp-options [name]").map(({ name }) => name),
    ["grid", "view"],
  );
});
