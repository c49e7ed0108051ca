// Ties the controls to the charts. While a hand or the clock is moving, frames are painted here;
// when it stops, the change goes to Python, and the scene that comes back is drawn in full.

import { ask } from "./ask.js";
import { Controls } from "./controls.js";
import { element, onRelease, resize } from "./dom.js";
import { Hand } from "./hand.js";
import { Outbox } from "./outbox.js";
import { Panel } from "./panel.js";
import { Readouts } from "./readouts.js";
import { lastStep, runAt, unpack } from "./scene.js";
import { RateSlider } from "./slider.js";
import { Strip } from "./strip.js";
import { advance, Timeline } from "./timeline.js";
import { Transport } from "./transport.js";

/**
 * @typedef {Record<string, unknown>} Changes New values of settings, by name.
 * @typedef {{changes: Changes} | {grip: string, at: number[]}} Edit
 * @typedef {object} Component What Streamlit hands over on each rerun.
 * @property {HTMLElement} parentElement
 * @property {Uint8Array} data
 * @property {(name: "edits", value: Edit[]) => void} setStateValue
 */

/** @type {WeakMap<HTMLElement, Player>} */
const players = new WeakMap();
/** @type {boolean | undefined} */
let hasWebgl;
let hasArrived = false;

/** @param {Component} component */
export function show({ parentElement, data, setStateValue }) {
  const scene = unpack(data);
  const player = players.get(parentElement) ?? new Player(parentElement, scene);
  players.set(parentElement, player);
  player.receive(scene, setStateValue);
  if (hasArrived || scene.layout !== "train") return;
  hasArrived = true;
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (!isCalm && scene.step.value === null && !scene.hand?.mode) player.toggle();
}

/** @param {HTMLElement} parentElement */
export function remove(parentElement) {
  players.get(parentElement)?.remove();
  players.delete(parentElement);
}

export class Player {
  /** @type {Transport} */
  transport = new Transport(this);
  /** @type {Hand} */
  hand = new Hand(this);
  /** @type {Strip} */
  strip = new Strip(this);
  /** @type {Controls} */
  controls = new Controls(this);
  readouts = new Readouts(() => this.showFrame());
  rates = element("div", { class: "rp-rates" });
  grid = element("div", { class: "rp-panels" });
  /** @type {RateSlider[]} */
  sliders = [];
  /** @type {Panel[]} */
  panels = [];
  /** @type {Map<number | null, number>} the stop that each slider has been dragged to */
  stops = new Map();
  outbox = new Outbox();
  /** @type {(() => void) | null} during playback, what draws the next frame */
  playing = null;
  grabbed = false;
  drawnAhead = ""; // the version of a scene that is on show, and not yet confirmed
  life = new AbortController();
  timeline = new Timeline(0, 0);
  step = Infinity; // which stays at the end, however the run's length changes

  /**
   * @param {HTMLElement} parent
   * @param {Scene} scene
   */
  constructor(parent, scene) {
    this.scene = scene;
    this.latest = scene;
    const { verdicts, equation } = this.readouts;
    const row = element(
      "div",
      { class: "rp-row" },
      this.rates,
      this.controls.node,
      this.strip.zero,
      this.strip.toggle,
    );
    const parts = [this.transport.node, row, this.strip.node, this.grid, verdicts, equation];
    this.node = element("div", { class: "rp-player" }, ...parts);
    window.addEventListener("keydown", (event) => this.key(event), { signal: this.life.signal });
    // Tab can lead to what a chart that fills the window is covering, so that ends it.
    const uncover = () => this.node.contains(document.activeElement) || this.fill(null);
    window.addEventListener("focusin", uncover, { signal: this.life.signal });
    parent.append(this.node);
  }

  get shownStep() {
    return Math.min(this.step, this.timeline.end);
  }

  /** @type {(scene: Scene, setStateValue: Component["setStateValue"]) => void} */
  receive(scene, setStateValue) {
    const isNewVisit = scene.visit !== this.latest.visit;
    this.latest = scene;
    this.outbox.channel = setStateValue;
    this.outbox.confirm(scene.lastEdit);
    if (isNewVisit && this.outbox.edits.length) this.send({}); // made while the server was away
    if (scene.hasWebgl && scene.panels.some((panel) => panel.figure.layout.scene)) {
      hasWebgl ??= Boolean(document.createElement("canvas").getContext("webgl"));
      if (!hasWebgl && !this.outbox.edits.length) this.send({ hasWebgl });
    }
    if (this.outbox.edits.length || scene.version !== this.drawnAhead) return this.settle();
    this.drawnAhead = "";
    this.node.setAttribute("aria-busy", "false");
  }

  /**
   * For a typed value, which has had no preview.
   * @param {Changes} changes
   */
  async sendAndDraw(changes) {
    const { scene } = this;
    // After Enter the box still has the focus. If it has not, a click is on its way.
    const isEntered = this.node.querySelector("input[type=text]:focus");
    const canAsk =
      isEntered && scene.layout === "train" && !this.outbox.edits.length && !this.playing;
    if (!canAsk) return this.send(changes);
    this.outbox.add({ changes });
    this.node.setAttribute("aria-busy", "true");
    // A rerun would compete with the drawing, so it follows straight after.
    const report = this.outbox.holdBack();
    const ahead = await ask(scene, "ahead", { changes: JSON.stringify(changes) });
    const isAwaited = this.scene === scene && this.outbox.edits.length === 1;
    if (ahead && isAwaited && !this.grabbed && !this.hand.load && !this.playing) {
      this.adopt(ahead);
      this.drawnAhead = ahead.version;
    }
    requestAnimationFrame(() => setTimeout(report));
  }

  /** @param {Changes} changes */
  send(changes) {
    this.edit({ changes });
  }

  /** @param {Edit} edit */
  edit(edit) {
    this.outbox.add(edit);
    this.outbox.report();
    this.node.setAttribute("aria-busy", "true");
  }

  // Adopt the latest scene, unless it is already out of date or a hand is on a slider.
  settle() {
    if (this.outbox.isAwaiting || this.grabbed) return;
    this.outbox.clear();
    this.adopt(this.latest);
    this.node.setAttribute("aria-busy", "false");
  }

  /** @param {Scene} scene */
  adopt(scene) {
    this.scene = scene;
    this.drawnAhead = "";
    this.stops.clear();
    this.hand.refresh();
    if (!this.playing) this.step = scene.step.value ?? Infinity;
    this.node.classList.add(`rp-${scene.layout}`);
    this.node.classList.toggle("rp-plain", scene.layout === "train" && !scene.sliders.length);
    this.controls.update(scene.controls);
    this.strip.update();
    resize(this.sliders, scene.sliders.length, this.rates, (i) => new RateSlider(this, i));
    resize(this.panels, scene.panels.length, this.grid, (i) => new Panel(this, scene.panels[i]));
    for (const [i, slider] of this.sliders.entries()) slider.update(scene.sliders[i]);
    for (const [i, panel] of this.panels.entries()) panel.update(scene.panels[i]);
    if (!this.grid.querySelector(".rp-chosen")) this.fill(null);
    this.showFrame();
    this.transport.update(scene, this.timeline.end);
    const runs = scene.runs.map((run) => runAt(run, this.step));
    for (const panel of this.panels) panel.chart.settle(panel.spec, runs);
    if (this.hand.load) this.paint();
  }

  // Each run at the current step, with the readouts brought up to date.
  showFrame() {
    const { scene } = this;
    const runs = scene.runs.map((run) =>
      this.hand.moved(runAt(run, this.step, this.stops.get(run.slider))),
    );
    const end = Math.max(...runs.map(({ frames }) => lastStep(frames)));
    const counter = Math.max(...runs.map(({ frames, frame }) => frames.step[frame]));
    this.timeline = new Timeline(end, scene.longRun);
    this.transport.show(counter, this.timeline, Boolean(this.playing), scene.unit);
    this.readouts.show(scene, runs);
    for (const panel of this.panels) panel.show(runs, counter);
    this.strip.show(runs[0]);
    // A verdict is on the run as it was, until Python has seen the move.
    this.node.classList.toggle(
      "rp-carrying",
      Boolean(this.hand.load) || runs.some(({ stale }) => stale),
    );
    return runs;
  }

  paint() {
    this.drawnAhead = "";
    const runs = this.showFrame();
    for (const panel of this.panels) panel.chart.paint(runs);
  }

  grab() {
    this.grabbed = true;
    this.paint();
    onRelease(() => {
      this.grabbed = false;
      setTimeout(() => this.settle()); // after the slider's own change event
    });
  }

  /** @type {(slider: number, stop: number) => void} */
  preview(slider, stop) {
    this.stops.set(slider, stop);
    this.paint();
  }

  /** @param {number} step */
  seek(step) {
    this.playing = this.hand.load = null;
    this.step = Math.max(0, step);
    this.paint();
  }

  /** @param {number} step */
  stopAt(step) {
    this.seek(step >= this.timeline.end ? Infinity : step);
    const { name, value } = this.latest.step;
    const paused = this.step === Infinity ? null : this.step;
    if (paused === value && !this.outbox.edits.length) this.settle();
    else this.send({ [name]: paused });
  }

  /** @param {number | string | null} length Null runs until converged. */
  setLength(length) {
    const { iterations, step } = this.scene;
    if (iterations) this.sendAndDraw({ [iterations.name]: length, [step.name]: null });
  }

  toggle() {
    if (this.playing) return this.stopAt(this.shownStep);
    let progress = this.step >= this.timeline.end ? 0 : this.timeline.progressAt(this.step);
    let before = performance.now();
    const tick = () => {
      if (this.playing !== tick) return;
      const now = performance.now();
      progress = advance(progress, now - before, Number(this.transport.speed.value));
      before = now;
      if (progress >= 1) return this.stopAt(Infinity);
      this.step = this.timeline.stepAfter(progress);
      this.paint();
      requestAnimationFrame(tick);
    };
    this.playing = tick;
    tick();
  }

  /**
   * One chart takes the whole window, with the controls above it; null gives the window back.
   * @param {Panel | null} chosen
   */
  fill(chosen) {
    const before = this.panels.find(({ node }) => node.classList.contains("rp-chosen"));
    for (const { node } of this.panels) node.classList.toggle("rp-chosen", node === chosen?.node);
    this.node.popover = chosen ? "manual" : null; // the top layer is above the sidebar too
    if (chosen) this.node.showPopover();
    (chosen ?? before)?.opener.focus();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.key === "Escape") this.fill(null);
    const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (isUndo && !isTyping && this.scene.hand?.mode === "houses") this.strip.undo.click();
  }

  remove() {
    this.playing = null;
    this.life.abort();
    this.outbox.clear();
    for (const panel of this.panels) panel.remove();
    this.node.remove();
  }
}
