import assert from "node:assert/strict";
import {
  all,
  fire,
  has,
  hasFocus,
  isShown,
  named,
  pointer,
  press,
  test,
  wind,
  world,
} from "./browser.js";
import {
  at,
  find,
  hand,
  housePanel,
  linePanel,
  numbers,
  open,
  painted,
  panel,
  run,
  zoom,
} from "./scenes.js";

const withBall = (more) => open({ panels: [panel({ touch: { kind: "ball" } })], ...more });
const withHouses = () => open({ hand: hand("houses"), panels: [housePanel()] });
const place = ({ style }) => `${style.left} ${style.top}`;
const ball = (x, y) => ({ grip: "ball", at: [x, y] });

function gesture(target, from, ...moves) {
  const down = pointer(target, "down", from);
  for (const to of moves) pointer(target, "move", to);
  pointer(target, "up", moves.at(-1) ?? from);
  return down;
}

test("the ball's handle is at the start, within the axes, and goes when the ball does", () => {
  const { receive } = withBall();
  const handle = named("Start of the descent");
  assert.deepEqual(
    [place(handle), handle.className, handle.title],
    ["70px 90px", "rp-handle", "Drag it, or use the arrow keys"],
  );
  assert.deepEqual(
    [find(".rp-chart").dataset.touch, isShown(handle), isShown(named("Stop here"))],
    ["ball", true, false],
  );
  assert.equal(all(document, ".rp-handle").length, 1);
  zoom("xaxis", [5, 10]);
  wind();
  assert.equal(place(handle), "50px 90px");
  receive({ panels: [panel()] });
  assert.deepEqual([find(".rp-chart").dataset.touch, isShown(handle)], ["", false]);
});

test("a click on the chart starts the ball there, and is kept from Plotly", () => {
  const { edits } = withBall();
  const heard = [];
  find(".rp-plot").addEventListener("pointerdown", () => heard.push("down"));
  const down = gesture(find(".rp-plot"), [150, 30]);
  assert.deepEqual([edits(), down.defaultPrevented, heard], [[ball(5, 40)], true, []]);
  assert.deepEqual([find(".rp-chart").captured, hasFocus(find(".rp-handle"))], [5, true]);
});

test("a handle moves as far as the pointer does, and no longer once it is let go", () => {
  const { edits, player } = withBall();
  gesture(find(".rp-handle"), [72, 87], [80, 80], [112, 67]);
  pointer(find(".rp-chart"), "move", [200, 20]);
  assert.deepEqual([edits(), player.hand.load], [[ball(3, 20)], ball(3, 20)]);
});

test("a handle is not carried past the axes", () => {
  const { edits } = withBall();
  gesture(find(".rp-handle"), [70, 90], [900, 900]);
  assert.deepEqual(edits(), [ball(10, 0)]);
});

test("a handle that is off the chart is dragged, or keyed, from where it is shown", () => {
  const { edits } = withBall();
  zoom("xaxis", [5, 10]);
  wind();
  gesture(find(".rp-handle"), [48, 90], [88, 90]);
  press(find(".rp-handle"), "ArrowRight", { shiftKey: true });
  wind(350);
  assert.deepEqual(edits(), [ball(6, 10), ball(5.5, 10)]);
});

test("a slip of three pixels is no move, but one of four is, even if it comes back", () => {
  const { edits } = withBall();
  gesture(find(".rp-handle"), [70, 90], [73, 90]);
  assert.deepEqual([edits(), world.requests.length], [[], 1]);
  gesture(find(".rp-handle"), [70, 90], [70, 94], [70, 92]);
  assert.deepEqual(edits(), [ball(1, 9)]);
});

test("a drag that turns into a scroll is dropped", () => {
  const { edits } = withBall();
  pointer(find(".rp-plot"), "down", [150, 30]);
  assert.ok(has(find(".rp-player"), "rp-carrying"));
  pointer(find(".rp-plot"), "cancel");
  assert.deepEqual([edits(), has(find(".rp-player"), "rp-carrying")], [[], false]);
});

test("other buttons, second fingers, the margins and Plotly's tools are left alone", () => {
  const { edits } = withBall();
  const plot = find(".rp-plot");
  const bar = plot.appendChild(
    Object.assign(document.createElement("div"), { className: "modebar" }),
  );
  const downs = [
    pointer(plot, "down", [150, 30], { button: 2 }),
    pointer(plot, "down", [150, 30], { isPrimary: false }),
    gesture(plot, [49, 30]),
    gesture(bar, [150, 30]),
  ];
  plot._fullLayout.dragmode = "pan";
  downs.push(gesture(plot, [150, 30]));
  assert.deepEqual([edits(), downs.filter((down) => down.defaultPrevented).length], [[], 0]);
  gesture(find(".rp-handle"), [70, 90], [90, 90]);
  assert.deepEqual(edits(), [ball(2, 10)]);
});

test("each arrow moves a handle four pixels, or twenty with Shift", () => {
  const { edits } = withBall();
  for (const key of ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]) {
    assert.ok(press(find(".rp-handle"), key).defaultPrevented);
    fire(find(".rp-handle"), "blur");
  }
  press(find(".rp-handle"), "ArrowUp", { shiftKey: true });
  gesture(find(".rp-plot"), [150, 30]);
  assert.deepEqual(edits(), [
    ball(0.8, 10),
    ball(1.2, 10),
    ball(1, 12),
    ball(1, 8),
    ball(1, 20),
    ball(5, 40),
  ]);
});

test("a run of key presses is one move, and other keys are left alone", () => {
  const { edits } = withBall();
  const handle = find(".rp-handle");
  assert.ok(!press(handle, "ArrowLeft", { altKey: true }).defaultPrevented);
  assert.ok(!press(handle, "Tab").defaultPrevented);
  press(handle, "ArrowRight");
  wind(349);
  press(handle, "ArrowRight");
  wind(349);
  assert.deepEqual(edits(), []);
  wind(1);
  assert.deepEqual(edits(), [ball(1.4, 10)]);
});

test("a handle's loss of focus does not drop what the pointer is carrying", () => {
  const { edits } = withBall();
  pointer(find(".rp-plot"), "down", [150, 30]);
  fire(find(".rp-handle"), "blur");
  assert.deepEqual(edits(), []);
});

test("each end of the line has a handle, and the rest of the chart lifts it", () => {
  const { edits } = open({ hand: hand("line"), panels: [linePanel()], ...at(2) });
  const [left, right] = [named("Left end of the line"), named("Right end of the line")];
  assert.deepEqual([place(left), place(right)], ["70px 86px", "230px 54px"]);
  gesture(right, [230, 54], [200, 34]);
  assert.ok(hasFocus(right));
  gesture(find(".rp-plot"), [150, 50], [150, 60]);
  press(right, "ArrowDown");
  wind(350);
  assert.deepEqual(
    edits(),
    [
      [12, 38],
      [7, 23],
      [12, 26],
    ].map((ends) => ({ grip: "line", at: ends })),
  );
});

test("the line's handles stay while the line cannot be drawn", () => {
  const { player } = open({
    panels: [linePanel()],
    runs: [run({ previews: { frames: { step: numbers(0) }, verdicts: [null] } })],
  });
  player.preview(0, 0);
  assert.deepEqual(all(document, ".rp-handle").filter(isShown).map(place), [
    "70px 82px",
    "230px 18px",
  ]);
});

test("a press within fourteen pixels of a house drags it, and one further off adds one", () => {
  const { edits, confirm } = withHouses();
  pointer(find(".rp-plot"), "down", [90, 76]);
  pointer(find(".rp-plot"), "move", [110, 56]);
  assert.equal(place(named("Chosen house")), "110px 70px");
  assert.equal(painted()[1], "arc 110 70 4 0 6.2832");
  pointer(find(".rp-plot"), "up");
  assert.deepEqual(edits(), [{ grip: "move 7", at: [3, 20] }]);
  confirm();
  gesture(find(".rp-plot"), [90, 75]);
  assert.deepEqual(edits(), [{ grip: "add 7", at: [2, 17.5] }]);
});

test("a click chooses a house, and Delete or Backspace removes it", () => {
  const { edits } = withHouses();
  gesture(find(".rp-plot"), [210, 30]);
  assert.equal(place(named("Chosen house")), "210px 30px");
  for (const key of ["Delete", "x", "Backspace"]) press(named("Chosen house"), key);
  assert.deepEqual(edits(), Array(2).fill({ grip: "remove 4", at: [] }));
});

test("Stop here sits on the lowest cost and ends the run there, unless a hand is at work", () => {
  const stopping = (cost) => [panel({ touch: { kind: "stop", step: 3, cost } })];
  const { changes, receive, confirm, player } = open({ panels: stopping(20) });
  const stop = named("Stop here");
  assert.deepEqual(
    [isShown(stop), stop.className, place(stop), stop.title],
    [true, "rp-stop", "110px 70px", "The held-out cost is lowest at step 3."],
  );
  stop.click();
  assert.deepEqual(changes(), [{ length: 3, at: null }]);
  confirm({ hand: hand("line") });
  assert.ok(!isShown(stop));
  receive({ hand: hand(""), panels: stopping(99) });
  assert.deepEqual([isShown(stop), place(stop)], [true, "110px 10px"]);
  player.hand.carry(ball(1, 1));
  assert.ok(!isShown(stop));
});

test("handles are hidden while the chart still shows something else", () => {
  const { receive } = withBall();
  pointer(find(".rp-plot"), "down", [0, 0]);
  receive({ panels: [panel({ about: "two", touch: { kind: "ball" } })] });
  assert.ok(!isShown(find(".rp-handle")));
  pointer(window, "up");
  wind();
  assert.ok(isShown(find(".rp-handle")));
});

test("taking a handle does not scroll the page to it", () => {
  withBall();
  const asked = [];
  find(".rp-handle").focus = (how) => asked.push(how);
  gesture(find(".rp-plot"), [150, 30]);
  assert.deepEqual(asked, [{ preventScroll: true }]);
});

test("a drag of a chart that has no grips is Plotly's", () => {
  const { edits } = open({ panels: [panel()] });
  assert.deepEqual([gesture(find(".rp-plot"), [150, 30]).defaultPrevented, edits()], [false, []]);
});
