// A stand-in for the browser: a DOM, a hand-wound clock, and a Plotly, a canvas and a server that
// record what they are asked for.
//
// A flat chart's axes take pixels 50 to 250 across and 10 to 110 down, so with the usual ranges
// (x, y) is at (50 + 20x, 110 − 2y). In 3D, (x, y, z) is at (100 + 100x, 50 − 25y − 50z).

import assert from "node:assert/strict";
import { test as nodeTest } from "node:test";
import { JSDOM, VirtualConsole } from "jsdom";

const errors = [];
const virtualConsole = new VirtualConsole().on("jsdomError", (error) => errors.push(error));
const { window } = new JSDOM("", { url: "http://localhost/app/", virtualConsole });
const CORNER = { x: 7, y: 9 }; // of every element, in the window

const fresh = () => ({
  now: 0,
  timers: new Set(),
  observers: new Set(),
  requests: [],
  cleanups: [],
  width: 300,
  height: 160,
  isCalm: false,
  webgl: null,
});
export const world = fresh();

function later(callback, ms = 0) {
  const timer = { callback, at: world.now + ms };
  world.timers.add(timer);
  return timer;
}

/** Let time pass. An animation frame comes 50 ms after it is asked for. */
export function wind(ms = 0) {
  const end = world.now + ms;
  for (;;) {
    const [next] = [...world.timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
    if (!next) break;
    world.timers.delete(next);
    world.now = next.at;
    next.callback();
  }
  world.now = end;
}

/** Let promises that are already kept be acted on. */
export const flush = () => new Promise(setImmediate);

performance.now = () => world.now;
Object.assign(globalThis, {
  window,
  document: window.document,
  HTMLInputElement: window.HTMLInputElement,
  AbortController: window.AbortController,
  setTimeout: later,
  clearTimeout: (timer) => world.timers.delete(timer),
  requestAnimationFrame: (callback) => later(callback, 50),
  matchMedia: (query) => ({
    matches: world.isCalm && query === "(prefers-reduced-motion: reduce)",
  }),
  getComputedStyle: () => ({
    color: "navy",
    fontFamily: "serif",
    fontSize: "16px",
    getPropertyValue: (name) => (name === "--st-background-color" ? "ivory" : ""),
  }),
  fetch: (address, options) =>
    new Promise((resolve, reject) => {
      world.requests.push({ address: String(address), options, resolve, reject });
    }),
  ResizeObserver: class {
    constructor(callback) {
      this.callback = callback;
    }
    observe(node) {
      assert.equal(node.className, "rp-chart");
      world.observers.add(this);
    }
    disconnect() {
      world.observers.delete(this);
    }
  },
});

export function resize(width, height) {
  Object.assign(world, { width, height });
  for (const observer of world.observers) observer.callback();
}

Object.defineProperties(window.HTMLElement.prototype, {
  clientWidth: { get: () => world.width },
  clientHeight: { get: () => world.height },
  // jsdom has no handler properties for pointers.
  onpointerdown: {
    set(handler) {
      this.addEventListener("pointerdown", handler);
    },
  },
});
Object.assign(window.HTMLElement.prototype, {
  getBoundingClientRect: () => CORNER,
  setPointerCapture(id) {
    this.captured = id;
  },
  showPopover() {
    assert.ok(this.popover);
    this.wasShown = true;
  },
  scrollIntoView(how) {
    this.scrolled = how;
  },
});

/** `calls` has each call since the last clearing, and `marks` each fill and stroke. */
export function makePen() {
  const pen = { calls: [], marks: [], path: [] };
  const note = (name, args) => [name, ...args.map((each) => +each.toFixed(4) + 0)].join(" ");
  for (const name of ["save", "restore", "clip", "rect"]) {
    pen[name] = (...args) => pen.calls.push(note(name, args));
  }
  for (const name of ["moveTo", "lineTo", "arc", "closePath"]) {
    pen[name] = (...args) => pen.path.push(note(name, args));
  }
  const mark = (style) => {
    pen.calls.push("mark");
    pen.marks.push({ ...style, alpha: pen.globalAlpha, path: pen.path.join(", ") });
  };
  return Object.assign(pen, {
    beginPath: () => {
      pen.calls.push("beginPath");
      pen.path = [];
    },
    setLineDash: (dash) => Object.assign(pen, { dash }),
    setTransform: (...transform) => Object.assign(pen, { transform }),
    clearRect: (...cleared) => Object.assign(pen, { cleared, calls: [], marks: [] }),
    fill: () => mark({ fill: pen.fillStyle }),
    stroke: () => mark({ stroke: pen.strokeStyle, width: pen.lineWidth }),
  });
}

window.HTMLCanvasElement.prototype.getContext = function (kind) {
  if (kind !== "2d") return kind === "webgl" ? world.webgl : null;
  this.pen ??= makePen();
  return this.pen;
};

function axis(range, _offset, _length, isDown) {
  const [from, to] = isDown ? [range[1], range[0]] : range;
  const l2p = (value) => ((value - from) * _length) / (to - from);
  const p2c = (pixel) => from + (pixel * (to - from)) / _length;
  return { range, _offset, _length, c2l: (value) => value, l2p, p2c };
}

export function fullLayout({ xaxis, yaxis, scene, width, height, dragmode = "zoom" }) {
  const common = { width, height, dragmode, _size: { l: 0, t: 0, w: 200, h: 100 } };
  if (!scene) {
    return {
      ...common,
      xaxis: axis(xaxis.range, 50, 200),
      yaxis: axis(yaxis.range, 10, 100, true),
    };
  }
  const same = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const view = [1, 0, 0, 0, 0, 0.5, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1];
  const glplot = { cameraParams: { model: same, view, projection: same } };
  const _scene = { dataScale: [1, 1, 1], glplot, getCamera: () => ({ eye: "turned" }) };
  return { ...common, scene: { ...scene, _scene } };
}

export const Plotly = {
  Icons: { home: "a house" },
  react(plot, data, layout, config) {
    plot.draws = [...(plot.draws ?? []), { data, layout, config }];
    plot._fullLayout = fullLayout(layout);
    plot.listeners ??= [];
    plot.on = (name, handler) => plot.listeners.push({ name, handler });
    plot.emit = (event, detail) => {
      for (const { name, handler } of plot.listeners) if (name === event) handler(detail);
    };
    return Promise.resolve();
  },
  purge: (plot) => Object.assign(plot, { isPurged: true }),
};

/** Import plotly.js, and hand its script element to `act`. */
export function importPlotly(suffix, act) {
  document.head.append = (script) => queueMicrotask(() => act(script));
  return import(`../../ui/player/static/plotly.js${suffix}`);
}

await importPlotly("", (script) => {
  window.Plotly = Plotly;
  script.onload();
});

export function fire(target, type, details = {}) {
  const event = new window.Event(type, { bubbles: true, cancelable: true });
  target.dispatchEvent(Object.assign(event, details));
  return event;
}

/** A pointer's event at one of the chart's own pixels. */
export function pointer(target, what, [x, y] = [0, 0], more = {}) {
  const where = { x: x + CORNER.x, y: y + CORNER.y };
  const which = { button: 0, isPrimary: true, pointerId: 5 };
  return fire(target, `pointer${what}`, { ...where, ...which, ...more });
}

export const press = (target, key, more) => fire(target, "keydown", { key, ...more });

export function slide(input, value) {
  input.value = value;
  fire(input, "input");
}

export function enter(input, value) {
  slide(input, value);
  fire(input, "change");
}

export const all = (root, selector) => [...root.querySelectorAll(selector)];
export const texts = (root, selector) => all(root, selector).map((node) => node.textContent);
export const isShown = (node) => node.isConnected && !node.closest("[hidden]");
export const hasFocus = (node) => document.activeElement === node;
export const has = (node, name) => node.classList.contains(name);
export const aria = (node, name) => node.getAttribute(`aria-${name}`);

/** The button with this text, or the element with this label. */
export function named(name, root = document.body) {
  const found =
    all(root, "button").find((node) => node.textContent === name) ??
    all(root, "[aria-label]").find((node) => aria(node, "label") === name);
  assert.ok(found, `nothing is called ${name}`);
  return found;
}

/** A test on an empty page, which also fails if an event's handler throws. */
export function test(name, body) {
  nodeTest(name, async () => {
    Object.assign(world, fresh());
    window.devicePixelRatio = 1;
    try {
      await body();
    } finally {
      fire(window, "pointercancel");
      for (const cleanup of world.cleanups) cleanup();
      document.body.replaceChildren();
    }
    assert.deepEqual(errors.splice(0).map(String), []);
  });
}
