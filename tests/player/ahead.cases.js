import assert from "node:assert/strict";
import { named, pointer, test, wind, world } from "./browser.js";
import { answer, drawCount, find, open, panel, scene } from "./scenes.js";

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
