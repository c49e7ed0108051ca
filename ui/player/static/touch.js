// Turns a pointer or the arrow keys on one chart into moves of the hand, and places its handles.

import { button, element } from "./dom.js";
import { count } from "./format.js";
import { isInside, pixelOf, pointAt, within } from "./geometry.js";
import { ball, houses, line } from "./grips.js";

/** @import { Point } from "./geometry.js" */
/** @import { Grips, Hold } from "./grips.js" */
/** @import { Panel } from "./panel.js" */
/** @import { RunNow } from "./scene.js" */

/** @type {Record<string, Point>} pixels, and five times as far with Shift */
const ARROWS = { ArrowLeft: [-4, 0], ArrowRight: [4, 0], ArrowUp: [0, -4], ArrowDown: [0, 4] };
const SLACK = 3; // pixels that a click may slip by
const KEYS_REST_MS = 350; // a run of key presses is one move

export class Touch {
  /** @type {HTMLElement[]} */
  handles = [];
  /** @type {Grips | null} */
  grips = null;
  /** @type {{hold: Hold, pixel: Point} | null} */
  keyed = null;
  stop = button("Stop here", () => this.stopThere());

  /** @param {Panel} panel */
  constructor(panel) {
    this.panel = panel;
    this.player = panel.player;
    this.stop.className = "rp-stop";
    panel.chart.node.append(this.stop);
    panel.chart.node.addEventListener("pointerdown", (event) => this.press(event), true);
  }

  get layout() {
    return this.panel.chart.plot._fullLayout;
  }

  /** @param {RunNow} run */
  show(run) {
    const { spec, chart } = this.panel;
    const layout = chart.about === spec.about ? this.layout : undefined;
    const touch = layout ? spec.touch : null;
    this.grips = touch && this.gripsOf(touch, run);
    chart.node.dataset.touch = touch?.kind ?? "";
    this.stop.hidden =
      touch?.kind !== "stop" || Boolean(this.player.hand.load || this.player.scene.hand?.mode);
    if (layout && touch?.kind === "stop") {
      put(this.stop, within(layout, pixelOf(layout, [touch.step, touch.cost])));
      this.stop.title = `The held-out cost is lowest at step ${count(touch.step)}.`;
    }
    const wanted = this.grips?.handles ?? [];
    while (this.handles.length < wanted.length) this.addHandle();
    for (const [i, handle] of this.handles.entries()) {
      handle.hidden = !wanted[i];
      if (!layout || !wanted[i]) continue;
      handle.setAttribute("aria-label", wanted[i].label);
      put(handle, within(layout, pixelOf(layout, wanted[i].point)));
    }
  }

  /** @type {(touch: TouchSpec, run: RunNow) => Grips | null} */
  gripsOf(touch, run) {
    const { spec } = this.panel;
    if (touch.kind === "ball") return ball(run);
    if (touch.kind === "line")
      return line(spec, { ...run, stale: false }, touch.handles) ?? this.grips;
    return touch.kind === "houses" ? houses(spec, run, touch, this.player.strip.chosen) : null;
  }

  addHandle() {
    const index = this.handles.length;
    const handle = element("button", {
      type: "button",
      class: "rp-handle",
      title: "Drag it, or use the arrow keys",
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.key(index, event),
      onblur: () => this.restKeys(),
    });
    this.handles.push(handle);
    this.panel.chart.node.append(handle);
  }

  stopThere() {
    const { touch } = this.panel.spec;
    if (touch?.kind === "stop") this.player.setLength(touch.step);
  }

  /** @param {PointerEvent} event */
  press(event) {
    const { layout, grips } = this;
    const { node } = this.panel.chart;
    const target = /** @type {HTMLElement} */ (event.target);
    if (!layout || !grips || event.button || !event.isPrimary) return;
    const corner = node.getBoundingClientRect();
    const pixelAt = (/** @type {PointerEvent} */ at) => [at.x - corner.x, at.y - corner.y];
    const [from, handle] = [pixelAt(event), this.handles.indexOf(target)];
    // Plotly's own tools, once picked, come first.
    const isPlotlys = layout.dragmode || target.closest(".modebar") || !isInside(layout, from);
    if (handle < 0 && isPlotlys) return;
    event.preventDefault();
    event.stopPropagation();
    this.restKeys();
    /** @type {(a: Point, b: Point) => number} */
    const distance = (a, b) => apart(pixelOf(layout, a), pixelOf(layout, b));
    const hold =
      handle < 0 ? grips.byPointer(pointAt(layout, from), distance) : grips.byHandle(handle);
    this.handles[Math.max(handle, 0)].focus({ preventScroll: true });
    const origin = within(layout, pixelOf(layout, hold.point));
    let isMoving = Boolean(hold.isNew);
    /** @param {PointerEvent} now */
    const follow = (now) => {
      const to = pixelAt(now);
      isMoving ||= apart(to, from) > SLACK;
      if (isMoving) this.carry(hold, [origin[0] + to[0] - from[0], origin[1] + to[1] - from[1]]);
    };
    const done = new AbortController();
    const until = { signal: done.signal };
    const end = (/** @type {"letGo" | "cancel"} */ how) => () => {
      done.abort();
      this.player.hand[isMoving ? how : "cancel"]();
    };
    node.setPointerCapture(event.pointerId);
    node.addEventListener("pointermove", follow, until);
    node.addEventListener("pointerup", end("letGo"), until);
    node.addEventListener("pointercancel", end("cancel"), until); // a finger began to scroll
    this.player.hand.fetch(hold.loadAt(hold.point).grip);
    follow(event);
  }

  /** @type {(handle: number, event: KeyboardEvent) => void} */
  key(handle, event) {
    const { layout, grips } = this;
    const isHouse = this.panel.spec.touch?.kind === "houses";
    if (isHouse && ["Delete", "Backspace"].includes(event.key)) this.player.strip.removeHouse();
    const arrow = ARROWS[event.key];
    if (!layout || !grips || !arrow || event.altKey) return;
    event.preventDefault();
    if (!this.keyed) {
      const hold = grips.byHandle(handle);
      this.keyed = { hold, pixel: pixelOf(layout, hold.point) };
    }
    const from = within(layout, this.keyed.pixel);
    this.keyed.pixel = from.map((at, axis) => at + arrow[axis] * (event.shiftKey ? 5 : 1));
    this.carry(this.keyed.hold, this.keyed.pixel);
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.restKeys(), KEYS_REST_MS);
  }

  restKeys() {
    clearTimeout(this.resting);
    if (this.keyed) this.player.hand.letGo();
    this.keyed = null;
  }

  /** @type {(hold: Hold, pixel: Point) => void} */
  carry(hold, pixel) {
    const { layout } = this;
    if (layout) this.player.hand.carry(hold.loadAt(pointAt(layout, within(layout, pixel))));
  }
}

/** @type {(node: HTMLElement, pixel: Point) => void} */
function put(node, [x, y]) {
  Object.assign(node.style, { left: `${x}px`, top: `${y}px` });
}

/** @type {(a: Point, b: Point) => number} */
function apart(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
