import assert from "node:assert/strict";
import { framesAt } from "../../ui/player/static/sheet.js";
import { flush, has, named, test, wind, world } from "./browser.js";
import {
  answer,
  at,
  counter,
  find,
  hand,
  housePanel,
  linePanel,
  numbers,
  open,
  painted,
  panel,
} from "./scenes.js";

// With the hand at h, the run goes from (h, 10) to (5, 20) in six steps.
const sheet = {
  axes: [numbers(0, 2, 4)],
  frames: {
    step: numbers(0, 6, 0, 6, 0, 6),
    across: numbers(0, 5, 2, 5, 4, 5),
    up: numbers(10, 20, 10, 20, 10, 20),
  },
};
const load = { grip: "weight 1", at: [3] };

function carrying(more) {
  const page = open({ panels: [panel()], ...more });
  page.player.hand.carry(load);
  return page;
}

test("a sheet is asked for once, and the run follows the hand when it comes", async () => {
  const { player } = carrying();
  player.hand.carry(load);
  assert.deepEqual(
    world.requests.map(({ address, options }) => [address, options]),
    [["http://localhost/app/sheet?grip=weight+1&version=v1", { headers: { "X-Tab": "hush" } }]],
  );
  assert.deepEqual([counter(), find(".rp-lag").textContent], ["step 4", ""]);
  await answer(world.requests[0], sheet);
  assert.deepEqual([counter(), painted()], ["step 6", ["moveTo 110 90, lineTo 150 70"]]);
});

test("a line that is fitted by hand shows the start of the sheet's run", async () => {
  carrying({ hand: hand("line", { sentence: "" }) });
  await answer(world.requests[0], sheet);
  assert.deepEqual([counter(), painted()], ["step 0", ["moveTo 110 90"]]);
});

test("a carried house is still drawn in the hand once the sheet has come", async () => {
  const { player } = open({ panels: [housePanel()] });
  player.hand.carry({ ...load, carried: { place: 0, point: [3, 20] } });
  await answer(world.requests[0], sheet);
  assert.equal(painted()[0], "arc 110 70 4 0 6.2832");
});

test("a chart says that it will catch up if the sheet is refused or lost", async () => {
  for (const fail of [
    (request) => answer(request, sheet, false),
    (request) => request.reject(new Error("offline")),
  ]) {
    const { player } = carrying();
    fail(world.requests.at(-1));
    await flush();
    assert.equal(find(".rp-lag").textContent, "Catches up when you let go");
    player.remove();
  }
});

test("the line keeps its handles on the step on show when there is no sheet", async () => {
  const { player } = carrying({ panels: [linePanel()] });
  await answer(world.requests[0], sheet, false);
  player.step = 2;
  player.paint();
  assert.equal(named("Right end of the line").style.top, "54px");
});

test("a sheet that comes after the hand has gone paints nothing", async () => {
  const { player } = open({ panels: [panel()] });
  player.hand.fetch("ball");
  await answer(world.requests[0], sheet);
  assert.deepEqual(painted(), []);
});

test("a new scene keeps what is in the hand, and needs a new sheet", async () => {
  const { receive } = carrying();
  receive({ version: "v2" });
  assert.equal(painted().length, 1);
  await answer(world.requests[0], sheet);
  assert.equal(counter(), "step 4");
  assert.match(world.requests[1].address, /version=v2$/);
  await answer(world.requests[1], sheet);
  assert.equal(counter(), "step 6");
});

test("a move stays on show until it is confirmed, and no sheet is asked for meanwhile", async () => {
  const { player, receive, confirm, edits } = carrying();
  await answer(world.requests[0], sheet);
  player.hand.letGo();
  receive();
  player.hand.fetch("ball");
  assert.deepEqual([counter(), edits(), world.requests.length], ["step 6", [load], 1]);
  confirm();
  assert.deepEqual([counter(), painted()], ["step 4", []]);
});

test("stepping drops what the hand was carrying", () => {
  carrying();
  named("Back").click();
  assert.deepEqual([counter(), has(find(".rp-player"), "rp-carrying")], ["step 3", false]);
});

test("a hand stops playback where it is for the line, and at the end for anything else", () => {
  for (const [mode, value] of [
    ["line", 2],
    ["houses", null],
  ]) {
    const { player, changes } = open({ hand: hand(mode), ...at(1) });
    named("Play").click();
    wind(1600); // 4 × 0.7² is about 2
    player.hand.carry(load);
    assert.deepEqual([changes(), find(".rp-play").textContent], [[{ at: value }], "Play"]);
    player.remove();
  }
});

test("a blend that is only rounding error is zero, but a small true value is kept", () => {
  const frames = {
    step: numbers(0, 0, 0),
    w: numbers(-0.3, 0.7, 1.7),
    tiny: numbers(1e-20, 1e-20, 1e-20),
  };
  const blendAt = (where) => framesAt({ axes: [numbers(0, 1, 2)], frames }, [where]);
  assert.equal(blendAt(0.3).w[0], 0);
  assert.ok(blendAt(0.3 + 1e-12).w[0] > 0);
  assert.equal(blendAt(1).tiny[0], 1e-20);
});
