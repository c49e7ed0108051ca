import assert from "node:assert/strict";
import { flush, has, named, pointer, press, test, wind, world } from "./browser.js";
import { answer, at, counter, drawCount, find, open, panel, scene, slider } from "./scenes.js";

const later = scene({ version: "v2", panels: [panel({ title: "Later" })] });

function typing() {
  const page = open({ panels: [panel()] });
  named("Iterations").focus();
  page.player.setLength(7);
  return page;
}

test("a typed value is drawn before it is reported, and not again once it is confirmed", async () => {
  const { sent, changes, confirm, player } = typing();
  const asked = new URL(world.requests[0].address);
  assert.deepEqual([asked.pathname, asked.searchParams.get("version")], ["/app/ahead", "v1"]);
  assert.deepEqual(JSON.parse(asked.searchParams.get("changes")), { length: 7, at: null });
  await answer(world.requests[0], later);
  assert.deepEqual([find("header strong").textContent, sent, drawCount()], ["Later", [], 2]);
  wind(1000);
  assert.deepEqual([sent.length, changes()], [1, [{ length: 7, at: null }]]);
  assert.equal(player.node.getAttribute("aria-busy"), "true");
  confirm({ version: "v2" });
  assert.deepEqual([drawCount(), player.node.getAttribute("aria-busy")], [2, "false"]);
});

test("if Python's own scene turns out to be another, that one is drawn", async () => {
  const { confirm } = typing();
  await answer(world.requests[0], later);
  wind(50);
  confirm({ version: "v3", panels: [panel({ title: "Truly" })] });
  assert.equal(find("header strong").textContent, "Truly");
});

test("a slow answer does not hold the edit back, nor replace a later scene", async () => {
  const { changes, confirm } = typing();
  wind(150);
  assert.equal(changes().length, 1);
  confirm({ version: "v3", panels: [panel({ title: "Truly" })] });
  await answer(world.requests[0], later);
  assert.equal(find("header strong").textContent, "Truly");
});

test("a second edit goes at once with the first, whose answer is then out of date", async () => {
  const { player, changes } = typing();
  player.setLength(8);
  assert.deepEqual([world.requests.length, changes().map(({ length }) => length)], [1, [7, 8]]);
  await answer(world.requests[0], later);
  assert.equal(drawCount(), 1);
});

test("the edit is reported before a click that follows it, and only once", () => {
  const { sent } = typing();
  pointer(document.body, "up");
  assert.equal(sent.length, 1);
  wind(1000);
  assert.equal(sent.length, 1);
});

test("a value goes straight to Python unless it was entered on a still training scene", () => {
  for (const [more, prepare] of [
    [{}, () => named("Iterations").blur()],
    [{}, () => named("Iteration").focus()],
    [{ layout: "contest" }, () => {}],
    [{}, (player) => player.toggle()],
  ]) {
    const { player, changes } = open(more);
    named("Iterations").focus();
    prepare(player);
    player.setLength(7);
    assert.deepEqual([world.requests.length, changes()], [0, [{ length: 7, at: null }]]);
    player.remove();
  }
});

for (const [when, act] of Object.entries({
  "a hand is on the scrubber": () => pointer(named("Iteration"), "down"),
  "the run is playing": ({ player }) => player.toggle(),
  "another scene has been drawn": ({ player, confirm }) => {
    wind(150);
    confirm({ version: "v3" });
    player.send({ a: 1 });
  },
})) {
  test(`the scene ahead is not drawn once ${when}`, async () => {
    act(typing());
    await answer(world.requests[0], later);
    assert.equal(find("header strong").textContent, "Descent");
  });
}

for (const [what, reply] of Object.entries({
  empty: (request) => answer(request, null),
  refused: (request) => answer(request, later, false),
  lost: (request) => request.reject(new Error("offline")) ?? flush(),
})) {
  test(`after an answer that is ${what}, the edit is reported with the next frame`, async () => {
    const { sent } = typing();
    assert.deepEqual(world.requests[0].options.headers, { "X-Tab": "hush" });
    await reply(world.requests[0]);
    wind(49);
    assert.deepEqual([drawCount(), sent.length], [1, 0]);
    wind(1);
    assert.equal(sent.length, 1);
  });
}

test("the edit is held for 150 ms, or until a key that nothing else hears of", () => {
  const { sent, confirm, player } = typing();
  wind(149);
  assert.equal(sent.length, 0);
  player.node.addEventListener("keydown", (event) => event.stopPropagation());
  press(named("Iterations"), "a");
  assert.equal(sent.length, 1);
  confirm();
  player.setLength(8);
  player.remove();
  wind(150);
  assert.equal(sent.length, 1);
});

test("a confirmed scene is drawn again if it was painted over, or comes a second time", async () => {
  for (const isPainted of [true, false]) {
    const { player, confirm } = typing();
    await answer(world.requests.at(-1), later);
    wind(50);
    if (isPainted) player.seek(1);
    else confirm({ version: "v2" });
    confirm({ version: "v2", panels: [panel({ title: "Again" })] });
    assert.equal(find("header strong").textContent, "Again");
    player.remove();
  }
});

test("the player stays busy while an edit after the one drawn ahead is unconfirmed", async () => {
  const { player, sent, receive } = typing();
  await answer(world.requests[0], later);
  player.send({ a: 1 });
  receive({ version: "v2", lastEdit: sent[0].edits[0].id });
  assert.equal(player.node.getAttribute("aria-busy"), "true");
});

test("an edit that follows one given up on is waited for", () => {
  const { player, receive } = open();
  player.send({ a: 1 });
  wind(5000);
  player.send({ b: 2 });
  receive(at(1));
  assert.equal(counter(), "step 4");
});

test("a new scene does not move a run that is playing", () => {
  const { player, receive } = open();
  player.toggle();
  receive(at(3));
  assert.equal(counter(), "step 0");
});

test("only a training scene with no sliders is plain", () => {
  const { player, receive } = open();
  const plain = [{}, { sliders: [slider()] }, { layout: "curves" }].map((more) => {
    receive(more);
    return has(player.node, "rp-plain");
  });
  assert.deepEqual(plain, [true, false, false]);
});
