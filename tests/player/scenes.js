// Small scenes made by hand, and a player to show them in.

import { fire, flush, world } from "./browser.js";

const { Player } = await import("../../ui/player/static/player.js"); // once Plotly has arrived

export const numbers = (...values) => Float64Array.from(values);

/** At step s the line is y = s·x + 10. */
export const run = (more) => ({
  label: "Raw",
  colour: "red",
  frames: {
    step: numbers(0, 1, 2, 3, 4),
    cost: numbers(40, 30, 20, 10, 5),
    times: numbers(8, 6, 4, 2, 1),
    across: numbers(1, 2, 3, 4, 5),
    up: numbers(10, 20, 30, 40, 45),
    equation: numbers(0, 10, 1, 10, 2, 10, 3, 10, 4, 10),
  },
  verdict: { kind: "good", text: "Converged." },
  slider: 0,
  previews: null,
  ...more,
});

export const runOf = (steps, more) =>
  run({ frames: { step: numbers(...steps), cost: numbers(...steps) }, ...more });
export const upTo = (end) => runOf(Array.from({ length: end + 1 }, (_, step) => step));

export const slider = (more) => ({
  name: "rate",
  side: "",
  colour: "red",
  text: "0.12",
  stop: 1,
  stops: ["0.01", "0.1", "1"],
  suggested: "0.3",
  following: false,
  limits: [],
  ...more,
});

export const hand = (mode, more) => ({
  mode,
  errors: "squares",
  sentence: "Cost {cost}, {times} times the best.",
  sliders: [],
  has_start: false,
  edits: 0,
  ...more,
});

export const flat = () => ({ xaxis: { range: [0, 10] }, yaxis: { range: [0, 50] } });
export const space = () => ({
  scene: {
    xaxis: { range: [-1, 1], title: { text: "a &amp; b" } },
    yaxis: { range: [-2, 2] },
    zaxis: { range: [0, 0.5] },
  },
});

const line = { color: "red", width: 2, dash: "solid" };
const marker = { color: "blue", size: 8, opacity: 1 };
export const trail = (live, type = "scatter") => ({
  type,
  mode: "lines",
  line,
  live: { motion: "trail", run: 0, x: "across", y: "up", ...live },
});

export const panel = (more, data = [trail()], layout = flat()) => ({
  title: "Descent",
  note: "A note.",
  about: "one",
  controls: [],
  touch: null,
  figure: { data, layout },
  ...more,
});

export function linePanel() {
  const shapes = numbers(1, 9, 1, 1);
  const live = { motion: "blend", run: 0, amounts: "equation", shapes, bounds: [-999, 999] };
  const trace = { type: "scatter", mode: "lines", line, x: numbers(1, 9), live };
  return panel({ touch: { kind: "line", handles: [0, 1] } }, [trace]);
}

/** Rows 4, 7 and 1233, at the pixels (210, 30), (90, 90) and (150, 60). */
export function housePanel(more) {
  const points = { x: numbers(8, 2, 5), y: numbers(40, 10, 25), ...more };
  const live = { motion: "houses", run: 0 };
  const trace = { type: "scatter", mode: "markers", marker, live, ...points };
  return panel({ touch: { kind: "houses", rows: numbers(4, 7, 1233), across: true } }, [trace]);
}

export const scene = (more) => ({
  layout: "train",
  unit: "step",
  longRun: 500,
  step: { name: "at", value: null },
  iterations: { name: "length", value: null, otherwise: 200 },
  sliders: [],
  controls: [],
  runs: [run()],
  panels: [],
  equation: null,
  hand: null,
  config: {},
  lastEdit: "",
  visit: "first",
  hasWebgl: false,
  secret: "hush",
  version: "v1",
  ...more,
});

export const at = (value) => ({ step: { name: "at", value } });

/** As Python sends a message: the length of its JSON, the JSON, and then its arrays. */
export function pack(message) {
  const values = [];
  const json = JSON.stringify(message, (_, value) => {
    if (!(value instanceof Float64Array)) return value;
    const start = 8 * values.length;
    values.push(...value);
    return { $array: ["f8", start, value.length] };
  });
  const text = Buffer.from(json + " ".repeat(12 - (Buffer.byteLength(json) % 8)));
  const parts = [Uint32Array.of(text.length).buffer, text, numbers(...values).buffer];
  return new Uint8Array(Buffer.concat(parts.map((part) => Buffer.from(part))));
}

export function answer(request, sheet, ok = true) {
  request.resolve({ ok, arrayBuffer: async () => pack(sheet).buffer });
  return flush();
}

export const find = (selector) => document.querySelector(selector);
export const counter = () => find(".rp-counter").textContent;
export const painted = () => (find("canvas").pen?.marks ?? []).map(({ path }) => path);
export const lastDraw = () => find(".rp-plot").draws.at(-1);
export const drawCount = () => find(".rp-plot").draws?.length ?? 0;

export function zoom(axis, range) {
  const plot = find(".rp-plot");
  plot._fullLayout[axis].range = range;
  plot.emit("plotly_relayout", { other: 1, [`${axis}.range[0]`]: range[0] });
}

export function drag(input, value) {
  fire(input, "pointerdown");
  input.value = value;
  fire(input, "input");
}

export function open(first) {
  const player = new Player(document.body, scene(first));
  world.cleanups.push(() => player.remove());
  const sent = [];
  const receive = (more) =>
    player.receive(scene({ ...first, ...more }), (name, edits) => sent.push({ name, edits }));
  receive();
  const edits = () => (sent.at(-1)?.edits ?? []).map(({ id: _, ...edit }) => edit);
  return {
    player,
    sent,
    receive,
    edits,
    changes: () => edits().map(({ changes }) => changes),
    confirm: (more) => receive({ lastEdit: sent.at(-1).edits.at(-1).id, ...more }),
  };
}
