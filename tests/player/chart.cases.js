import assert from "node:assert/strict";
import { fire, flush, has, named, pointer, resize, slide, test, wind } from "./browser.js";
import {
  at,
  drawCount,
  find,
  flat,
  lastDraw,
  numbers,
  open,
  painted,
  panel,
  run,
  slider,
  space,
  trail,
  zoom,
} from "./scenes.js";

const solid = (more) => panel(more, [trail({ z: "cost" }, "scatter3d")], space());
const ranges = () => [lastDraw().layout.xaxis.range, lastDraw().layout.yaxis.range];
const isMoving = () => has(find(".rp-chart"), "rp-moving");

test("at rest, Plotly is given the fixed traces as they are, and the live ones at the step", () => {
  const fixed = { type: "scatter", x: [1], y: [2] };
  const second = run({
    frames: { step: numbers(0, 1, 2), across: numbers(7, 8, 9), up: numbers(3, 2, 1) },
  });
  open({ runs: [run(), second], panels: [panel({}, [fixed, trail({ run: 1 })])], ...at(1) });
  const { live: _, ...style } = trail();
  assert.deepEqual(lastDraw().data, [
    fixed,
    { ...style, uid: "live1", x: numbers(7, 8), y: numbers(3, 2) },
  ]);
  assert.equal(drawCount(), 1);
  named("Reset").click();
  assert.deepEqual(painted(), ["moveTo 190 104"]);
});

test("in motion the canvas is painted and Plotly rests, and at rest the canvas is wiped", () => {
  const { confirm } = open({ panels: [panel()], ...at(2) });
  named("Back").click();
  assert.deepEqual([isMoving(), drawCount(), painted()], [true, 1, ["moveTo 70 90, lineTo 90 70"]]);
  resize(400, 160);
  assert.deepEqual([isMoving(), drawCount(), painted()], [true, 2, ["moveTo 70 90, lineTo 90 70"]]);
  assert.equal(lastDraw().data[0].opacity, undefined);
  confirm();
  assert.deepEqual([isMoving(), drawCount(), painted()], [false, 3, []]);
});

test("a chart is redrawn only for a new size, and never smaller than sixty pixels", () => {
  open({ panels: [panel()] });
  const state = () => [drawCount(), lastDraw().layout.width, lastDraw().layout.height];
  resize(300, 160);
  resize(0, 0);
  assert.deepEqual(state(), [1, 300, 160]);
  resize(300, 10);
  assert.deepEqual(state(), [2, 300, 60]);
  resize(10, 10);
  assert.deepEqual(state(), [3, 60, 60]);
});

test("a zoom is kept, axis by axis, for as long as the chart is about the same thing", () => {
  const { receive } = open({ panels: [panel()] });
  zoom("xaxis", [2, 4]);
  wind();
  assert.equal(drawCount(), 1);
  receive({ panels: [panel({}, [trail()], { ...flat(), yaxis: { range: [0, 70] } })] });
  assert.deepEqual(ranges(), [
    [2, 4],
    [0, 70],
  ]);
  zoom("yaxis", [5, 6]);
  receive();
  assert.deepEqual(
    [ranges(), find(".rp-plot").listeners.length],
    [
      [
        [2, 4],
        [5, 6],
      ],
      2,
    ],
  );
  receive({ panels: [panel({ about: "two" })] });
  assert.deepEqual(ranges(), [
    [0, 10],
    [0, 50],
  ]);
});

test("a double click or Reset view gives up the zoom", () => {
  const { receive } = open({ panels: [panel()] });
  for (const reset of [
    () => find(".rp-plot").emit("plotly_doubleclick"),
    () => lastDraw().config.modeBarButtons[0][3].click(),
  ]) {
    zoom("xaxis", [2, 4]);
    receive();
    reset();
    wind();
    assert.deepEqual(ranges()[0], [0, 10]);
  }
});

test("Plotly's drag is turned off only where a hand can move something", () => {
  const { receive } = open();
  for (const [touch, mode] of [
    [null, undefined],
    [{ kind: "stop", step: 1, cost: 1 }, undefined],
    [{ kind: "ball" }, false],
  ]) {
    receive({ panels: [panel({ touch })] });
    assert.equal(lastDraw().layout.dragmode, mode);
  }
});

test("the toolbar is the same from one drawing to the next, and has no zoom in 3D", () => {
  const { receive } = open({
    panels: [panel()],
    config: { locale: "en", toImageButtonOptions: { scale: 2 } },
  });
  const { modeBarButtons, ...rest } = lastDraw().config;
  assert.deepEqual(rest, {
    locale: "en",
    doubleClick: false,
    showTips: false,
    toImageButtonOptions: { scale: 2, filename: "Descent" },
  });
  const tools = () => lastDraw().config.modeBarButtons[0].map((tool) => tool.name ?? tool);
  assert.deepEqual(
    [tools(), modeBarButtons[0][3].icon],
    [["toImage", "zoom2d", "pan2d", "Reset view"], "a house"],
  );
  receive();
  assert.equal(lastDraw().config.modeBarButtons, modeBarButtons);
  receive({ panels: [solid()] });
  wind(50);
  assert.deepEqual(tools(), ["toImage", "Reset view"]);
});

test("a chart that is held is redrawn when it is let go, and only if it needs to be", () => {
  const { receive } = open({ panels: [panel()] });
  const plot = find(".rp-plot");
  pointer(plot, "down");
  pointer(plot, "up");
  wind();
  pointer(plot, "down");
  receive({ panels: [panel({ about: "two" })] });
  named("Back").click();
  assert.deepEqual([drawCount(), painted()], [1, []]);
  pointer(plot, "up");
  wind();
  assert.equal(drawCount(), 2);
});

test("handles are placed again when Plotly has finished moving the axes", async () => {
  open({ panels: [panel({ touch: { kind: "ball" } })] });
  find(".rp-plot")._fullLayout.xaxis._offset = 80;
  await flush();
  assert.equal(find(".rp-handle").style.left, "100px");
});

test("squares are drawn again once the axes are known, so that they are square on screen", () => {
  const live = {
    motion: "errors",
    squares: true,
    amounts: "times",
    shapes: numbers(30),
    bounds: [-999, 999],
  };
  const errors = (more) => [
    panel({}, [{ ...trail({ ...live, ...more }), x: numbers(2), y: numbers(10) }]),
  ];
  const { receive, player } = open({ panels: errors() });
  assert.deepEqual([drawCount(), lastDraw().data[0].x], [2, numbers(2, 2, 4, 4, 2, NaN)]);
  receive();
  assert.equal(drawCount(), 3);
  player.paint();
  assert.deepEqual(painted(), [
    "moveTo 90 90, lineTo 90 50, lineTo 130 50, lineTo 130 90, lineTo 90 90",
  ]);
  player.remove();
  open({ panels: errors({ squares: false }) });
  assert.equal(drawCount(), 1);
});

test("a 3D chart is drawn a frame late, once, and keeps its camera while its subject stays", () => {
  const { receive } = open({ panels: [solid()] });
  receive({ panels: [solid()] });
  assert.equal(drawCount(), 0);
  wind(50);
  assert.equal(drawCount(), 1);
  for (const [about, camera] of [
    ["one", { eye: "turned" }],
    ["two", undefined],
  ]) {
    receive({ panels: [solid({ about })] });
    wind(50);
    assert.deepEqual(lastDraw().layout.scene.camera, camera);
  }
});

test("a chart that has left the page is not drawn", () => {
  const { player } = open({ panels: [solid()] });
  const plot = find(".rp-plot");
  player.remove();
  wind(50);
  assert.equal(plot.draws, undefined);
});

test("live 3D traces are hidden once for each spell of motion, and come back at rest", () => {
  const { player, receive } = open({ panels: [solid()] });
  const after = (act) => {
    act();
    wind(50);
    return [drawCount(), lastDraw().data[0].opacity];
  };
  wind(50);
  assert.deepEqual(
    after(() => [player.paint(), player.paint()]),
    [2, 0],
  );
  assert.deepEqual(
    after(() => player.paint()),
    [2, 0],
  );
  assert.deepEqual(after(receive), [3, undefined]);
  assert.deepEqual(
    after(() => player.paint()),
    [4, 0],
  );
  assert.deepEqual(
    after(() => [receive(), wind(50), player.paint(), receive()]),
    [6, undefined],
  );
});

test("a chart wears the page's colours and font, and the scene's own layout is untouched", () => {
  const spec = solid();
  spec.figure.layout.scene.yaxis.title = { text: "y" };
  spec.figure.layout.scene.zaxis.title = { text: "z" };
  open({ panels: [spec] });
  wind(50);
  const { scene: walls, template } = lastDraw().layout;
  assert.deepEqual(
    Object.values(walls).map(({ title }) => title.text),
    ["a & b\u2060", "y\u2060", "z\u2060"],
  );
  assert.equal(spec.figure.layout.scene.xaxis.title.text, "a &amp; b");
  const axis = { gridcolor: "rgba(133,146,163,0.22)", automargin: true, title: { standoff: 10 } };
  const wall = {
    gridcolor: "rgb(150,158,170)",
    tickfont: { size: 14 },
    title: { font: { size: 16 } },
  };
  assert.deepEqual(template.layout, {
    font: { color: "navy", family: "serif", size: 16 },
    paper_bgcolor: "ivory",
    plot_bgcolor: "ivory",
    hovermode: "closest",
    legend: { itemclick: false, itemdoubleclick: false },
    hoverlabel: { font: { size: 16 } },
    xaxis: axis,
    yaxis: axis,
    scene: { xaxis: wall, yaxis: wall, zaxis: wall },
  });
});

test("a 3D chart that is being turned is not redrawn for motion, even after it is let go", () => {
  const { player } = open({ panels: [solid()] });
  wind(50);
  const inner = find(".rp-plot").appendChild(document.createElement("div"));
  inner.addEventListener("pointerdown", (event) => event.stopPropagation());
  pointer(inner, "down");
  player.paint();
  wind();
  pointer(inner, "up");
  wind();
  assert.deepEqual([drawCount(), isMoving()], [1, true]);
});

test("only a change of range is a zoom, and Plotly cannot alter the one that is kept", () => {
  const { receive } = open({ panels: [panel()] });
  find(".rp-plot").emit("plotly_relayout", { "yaxis.showspikes": true, dragmode: "pan" });
  zoom("xaxis", [2, 4]);
  for (let i = 0; i < 2; i++) {
    find(".rp-plot")._fullLayout.xaxis.range[0] = 3;
    receive({ panels: [panel({}, [trail()], { ...flat(), yaxis: { range: [0, 70] } })] });
    assert.deepEqual(ranges(), [
      [2, 4],
      [0, 70],
    ]);
  }
});

test("every live trace is painted, and none is if one of them has to wait", () => {
  const data = [trail(), trail({ run: 1, x: "times" })];
  const { receive } = open({
    sliders: [slider()],
    runs: [run({ slider: null }), run()],
    panels: [panel({}, data)],
    ...at(0),
  });
  fire(named("Iteration"), "pointerdown");
  assert.deepEqual(painted(), ["moveTo 70 90", "moveTo 210 90"]);
  assert.ok(!has(find(".rp-chart"), "rp-waiting"));
  fire(window, "pointerup");
  receive();
  slide(named("Learning rate"), 0);
  assert.deepEqual([painted(), has(find(".rp-chart"), "rp-waiting")], [[], true]);
});
