// Ties the controls to the charts. While a hand or the clock is moving, frames are painted here;
// when it stops, the change goes to Python, and the scene that comes back is drawn in full.

import { element, onRelease } from "./dom.js";
import { Panel } from "./panel.js";
import { Readouts } from "./readouts.js";
import { lastStep, runAt, unpack } from "./scene.js";
import { RateSlider } from "./slider.js";
import { advance, Timeline } from "./timeline.js";
import { Transport } from "./transport.js";

/**
 * @typedef {Record<string, unknown>} Changes New values of settings, by name.
 * @typedef {{id: string, changes: Changes}} Edit
 * @typedef {object} Component What Streamlit hands over on each rerun.
 * @property {HTMLElement} parentElement
 * @property {Uint8Array} data
 * @property {(name: "edit", value: Edit) => void} setStateValue
 */

const PATIENCE_MS = 5000; // for Python to confirm an edit, before its latest scene is taken as is

/** @type {WeakMap<HTMLElement, Player>} */
const players = new WeakMap();
/** @type {boolean | undefined} */
let hasWebgl;

/** @param {Component} component */
export function show({ parentElement, data, setStateValue }) {
  const scene = unpack(data);
  const player = players.get(parentElement) ?? new Player(parentElement, scene);
  players.set(parentElement, player);
  player.receive(scene, setStateValue);
}

/** @param {HTMLElement} parentElement */
export function remove(parentElement) {
  players.get(parentElement)?.remove();
  players.delete(parentElement);
}

export class Player {
  /** @type {Transport} */
  transport = new Transport(this);
  readouts = new Readouts();
  rates = element("div", { class: "rp-rates" });
  grid = element("div", { class: "rp-panels" });
  /** @type {RateSlider[]} */
  sliders = [];
  /** @type {Panel[]} */
  panels = [];
  /** @type {Map<number | null, number>} the stop that each slider has been dragged to */
  stops = new Map();
  /** @type {Edit | null} sent to Python and not yet seen in a scene */
  unconfirmed = null;
  /** @type {(() => void) | null} during playback, what draws the next frame */
  playing = null;
  grabbed = false;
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
    this.node = element("div", {}, this.transport.node, this.rates, verdicts, this.grid, equation);
    parent.append(this.node);
  }

  get shownStep() {
    return Math.min(this.step, this.timeline.end);
  }

  /** @type {(scene: Scene, setStateValue: Component["setStateValue"]) => void} */
  receive(scene, setStateValue) {
    const isNewVisit = scene.visit !== this.latest.visit;
    this.latest = scene;
    this.setStateValue = setStateValue;
    if (isNewVisit && this.unconfirmed) this.send({}); // it was made while the server was away
    if (scene.lastEdit === this.unconfirmed?.id) this.unconfirmed = null;
    if (scene.hasWebgl && scene.panels.some((panel) => panel.figure.layout.scene)) {
      hasWebgl ??= Boolean(document.createElement("canvas").getContext("webgl"));
      if (!hasWebgl && !this.unconfirmed) this.send({ hasWebgl });
    }
    this.settle();
  }

  /** @param {Changes} changes */
  send(changes) {
    const id = `${Date.now()} ${performance.now()}`;
    // Streamlit may merge quick edits into one rerun, so each repeats those still unconfirmed.
    this.unconfirmed = { id, changes: { ...this.unconfirmed?.changes, ...changes } };
    this.setStateValue?.("edit", this.unconfirmed);
    this.node.setAttribute("aria-busy", "true");
    clearTimeout(this.patience);
    this.patience = setTimeout(() => {
      this.impatientFor = id;
    }, PATIENCE_MS);
  }

  // Adopt the latest scene, unless it is already out of date or a hand is on a slider.
  settle() {
    const outdated = this.unconfirmed && this.unconfirmed.id !== this.impatientFor;
    if (outdated || this.grabbed) return;
    const scene = this.latest;
    this.scene = scene;
    this.unconfirmed = null;
    this.stops.clear();
    if (!this.playing) this.step = scene.step.value ?? Infinity;
    this.node.className = `rp-player rp-${scene.layout}`;
    resize(this.sliders, scene.sliders.length, this.rates, (i) => new RateSlider(this, i));
    resize(this.panels, scene.panels.length, this.grid, (i) => new Panel(this, scene.panels[i]));
    for (const [i, slider] of this.sliders.entries()) slider.update(scene.sliders[i]);
    for (const [i, panel] of this.panels.entries()) panel.update(scene.panels[i]);
    const runs = this.showFrame();
    this.transport.update(scene, this.timeline.end);
    for (const panel of this.panels) panel.chart.settle(panel.spec, runs);
    this.node.setAttribute("aria-busy", "false");
  }

  // Each run at the current step, with the readouts brought up to date.
  showFrame() {
    const { scene } = this;
    const runs = scene.runs.map((run) => runAt(run, this.step, this.stops.get(run.slider)));
    const end = Math.max(...runs.map(({ frames }) => lastStep(frames)));
    const counter = Math.max(...runs.map(({ frames, frame }) => frames.step[frame]));
    this.timeline = new Timeline(end, scene.longRun);
    this.transport.show(counter, this.timeline, Boolean(this.playing));
    this.readouts.show(scene, runs);
    for (const panel of this.panels) panel.showLag(runs, counter);
    return runs;
  }

  paint() {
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
    this.playing = null;
    this.step = Math.max(0, step);
    this.paint();
  }

  /** @param {number} step */
  stopAt(step) {
    this.seek(step >= this.timeline.end ? Infinity : step);
    this.send({ [this.scene.step.name]: this.step === Infinity ? null : this.step });
  }

  /** @param {number | string | null} length Null runs until converged. */
  setLength(length) {
    const { iterations, step } = this.scene;
    if (iterations) this.send({ [iterations.name]: length, [step.name]: null });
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

  remove() {
    this.playing = null;
    clearTimeout(this.patience);
    for (const panel of this.panels) panel.remove();
    this.node.remove();
  }
}

/**
 * Add or remove parts until there are `count`.
 * @template {{node: HTMLElement, remove(): void}} Part
 * @param {Part[]} parts
 * @param {number} count
 * @param {HTMLElement} parent
 * @param {(index: number) => Part} make
 */
function resize(parts, count, parent, make) {
  for (const extra of parts.splice(count)) extra.remove();
  while (parts.length < count) {
    const part = make(parts.length);
    parts.push(part);
    parent.append(part.node);
  }
}
