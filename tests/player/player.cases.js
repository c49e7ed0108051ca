import assert from "node:assert/strict";
import { aria, fire, flush, named, press, test, texts, wind, world } from "./browser.js";
import {
  at,
  counter,
  find,
  hand,
  open,
  pack,
  painted,
  panel,
  runOf,
  scene,
  slider,
  space,
} from "./scenes.js";

const busy = () => aria(find(".rp-player"), "busy");
let copies = 0;
/** The module as a page that has just loaded has it. */
const freshModule = () => import(`../../ui/player/static/player.js?${copies++}`);

async function arrive() {
  const { show, remove } = await freshModule();
  const [parentElement, states] = [document.body, []];
  world.cleanups.push(() => remove(parentElement));
  const setStateValue = (_, edits) => states.push(edits.map(({ changes }) => changes));
  return {
    states,
    show: (more) => show({ parentElement, data: pack(scene(more)), setStateValue }),
    remove: () => remove(parentElement),
  };
}

test("the player's parts are in order, and its class names the layout", () => {
  open({ layout: "contest" });
  const classes = (node) => [...node.children].map((child) => child.className || child.textContent);
  assert.equal(find(".rp-player").className, "rp-player rp-contest");
  assert.deepEqual(classes(find(".rp-player")), [
    "rp-transport",
    "rp-row",
    "rp-strip",
    "rp-panels",
    "rp-verdicts",
    "rp-equation",
  ]);
  assert.deepEqual(classes(find(".rp-row")), [
    "rp-rates",
    "rp-options",
    "Start from zero",
    "Fit by hand",
  ]);
});

test("the first training scene plays by itself, and no later one does", async () => {
  const page = await arrive();
  page.show({ layout: "curves" });
  assert.deepEqual(texts(document, ".rp-play"), ["Play"]);
  page.show({ hand: hand("") });
  assert.deepEqual(texts(document, ".rp-play"), ["Pause"]);
  page.remove();
  assert.deepEqual(texts(document, ".rp-play"), []);
  wind(50);
  assert.equal(world.timers.size, 0);
  page.show();
  assert.deepEqual(texts(document, ".rp-play"), ["Play"]);
});

test("nothing plays by itself when paused, fitting by hand, or asked for calm", async () => {
  for (const [more, isCalm] of [
    [at(0), false],
    [{ hand: hand("line") }, false],
    [{}, true],
  ]) {
    world.isCalm = isCalm;
    const page = await arrive();
    page.show(more);
    assert.deepEqual(texts(document, ".rp-play"), ["Play"]);
    page.remove();
  }
});

test("Python is told once that there is no WebGL, and only when a chart needs it", async () => {
  const panels = [panel(), panel({}, [], space())];
  for (const [webgl, more, expected] of [
    [null, { hasWebgl: true, panels }, [[{ hasWebgl: false }]]],
    [{}, { hasWebgl: true, panels }, []],
    [null, { hasWebgl: false, panels }, []],
    [null, { hasWebgl: true, panels: [panel()] }, []],
  ]) {
    world.webgl = webgl;
    const page = await arrive();
    page.show({ ...more, ...at(0) });
    page.show({ ...more, ...at(0) });
    assert.deepEqual(page.states, expected);
    page.remove();
  }
});

test("edits are repeated until they are confirmed, and older scenes are passed over", () => {
  const { player, sent, changes, receive, confirm } = open();
  assert.equal(busy(), "false");
  player.send({ a: 1 });
  player.send({ b: 2 });
  assert.deepEqual(
    sent.map(({ name, edits: { length } }) => [name, length]),
    [
      ["edits", 1],
      ["edits", 2],
    ],
  );
  receive(at(1));
  receive({ lastEdit: sent[0].edits[0].id, ...at(2) });
  assert.deepEqual([counter(), busy(), sent.length], ["step 4", "true", 2]);
  player.send({ c: 3 });
  assert.deepEqual(changes(), [{ b: 2 }, { c: 3 }]);
  confirm(at(3));
  assert.deepEqual([counter(), busy()], ["step 3", "false"]);
});

test("five seconds after the last edit, a scene is taken without it", () => {
  const { player, receive, changes } = open();
  player.send({ a: 1 });
  wind(3000);
  player.send({ b: 2 });
  wind(4999);
  receive(at(1));
  assert.equal(counter(), "step 4");
  wind(1);
  receive(at(1));
  assert.equal(counter(), "step 1");
  player.send({ c: 3 });
  receive(at(2));
  assert.deepEqual([counter(), changes()], ["step 1", [{ c: 3 }]]);
});

test("edits made while the server was away are sent again when it is back", () => {
  const { player, receive, changes, sent } = open();
  receive({ visit: "second" });
  assert.deepEqual(sent, []);
  player.send({ a: 1 });
  receive({ visit: "third" });
  receive({ visit: "third" });
  assert.deepEqual(changes(), [{ a: 1 }, {}]);
});

test("a scene waits until the hand has left the scrubber or a slider", () => {
  const { receive } = open({ sliders: [slider()], panels: [panel()] });
  for (const [name, end, before, step] of [
    ["Iteration", "pointerup", 4, 1],
    ["Learning rate", "pointercancel", 1, 2],
  ]) {
    fire(named(name), "pointerdown");
    assert.equal(painted().length, 1);
    receive(at(step));
    fire(window, end);
    assert.equal(counter(), `step ${before}`);
    wind();
    assert.deepEqual([counter(), painted()], [`step ${step}`, []]);
  }
  fire(window, "pointerup");
  assert.equal(world.timers.size, 0);
});

test("the longer of two runs sets the counter and the end", () => {
  open({ runs: [runOf([0, 2]), runOf([0, 7])] });
  assert.deepEqual([counter(), named("Iteration").max], ["step 7", "7"]);
});

test("sliders and charts come and go with the scene, and those that stay are kept", () => {
  const { receive } = open({ sliders: [slider()], panels: [panel()] });
  const first = find(".rp-panel");
  receive({
    sliders: [slider(), slider({ side: "raw" })],
    panels: [panel(), panel({ title: "B" })],
  });
  assert.deepEqual(texts(document, ".rp-rates strong"), ["Learning rate", "Raw"]);
  assert.deepEqual(texts(document, ".rp-panels strong"), ["Descent", "B"]);
  receive({ sliders: [], panels: [panel({ title: "C" })] });
  assert.deepEqual(texts(document, ".rp-player strong"), ["C"]);
  assert.ok(first.isConnected);
  assert.equal(world.observers.size, 1);
});

test("Ctrl+Z and ⌘Z undo a move of a house, but not in a text box or another mode", () => {
  const { edits, confirm, sent } = open({ hand: hand("houses", { edits: 1 }) });
  press(window, "z");
  press(window, "y", { ctrlKey: true });
  press(named("Iterations"), "z", { ctrlKey: true });
  assert.deepEqual(edits(), []);
  press(window, "z", { ctrlKey: true });
  press(named("House"), "z", { metaKey: true });
  assert.deepEqual(edits(), Array(2).fill({ grip: "undo", at: [] }));
  confirm({ hand: hand("line", { edits: 1 }) });
  press(window, "z", { ctrlKey: true });
  assert.equal(sent.length, 2);
});

test("a removed player leaves no timers, listeners or charts behind", async () => {
  const { player, sent } = open({ hand: hand("houses", { edits: 1 }), panels: [panel()] });
  const [plot, opener] = [find(".rp-plot"), named("Options")];
  opener.click();
  player.send({ a: 1 });
  player.remove();
  press(window, "z", { ctrlKey: true });
  await flush();
  assert.deepEqual([sent.length, world.timers.size, world.observers.size], [1, 0, 0]);
  assert.deepEqual([plot.isPurged, aria(opener, "expanded")], [true, "false"]);
});
