// Ties the controls to the charts. While a hand or the clock is moving, frames are painted here;
// when it stops, the change goes to Python, and the scene that comes back is drawn in full.

import { element, onRelease } from "./dom.js";
import { Panel } from "./panel.js";
import { Readouts } from "./readouts.js";
import { frameAt, previewTake, unpack } from "./scene.js";
import { RateSlider } from "./slider.js";
import { Transport } from "./transport.js";

const PLAY_SECONDS = 8;
const PATIENCE_MS = 5000; // for Python to confirm an edit, before its latest scene is taken as is

const players = new WeakMap();
let hasWebgl;

export function show({ parentElement, data, setStateValue }) {
  if (!players.has(parentElement)) players.set(parentElement, new Player(parentElement));
  players.get(parentElement).receive(unpack(data), setStateValue);
}

export function remove(parentElement) {
  players.get(parentElement)?.remove();
  players.delete(parentElement);
}

class Player {
  transport = new Transport(this);
  readouts = new Readouts();
  rates = element("div", { class: "rp-rates" });
  grid = element("div", { class: "rp-panels" });
  sliders = [];
  panels = [];
  stops = new Map(); // slider -> the stop that it has been dragged to
  unconfirmed = null; // {id, changes} sent to Python and not yet seen in a scene
  step = Infinity;

  constructor(parent) {
    const { verdicts, equation } = this.readouts;
    this.node = element("div", {}, this.transport.node, this.rates, verdicts, this.grid, equation);
    parent.append(this.node);
  }

  receive(scene, setStateValue) {
    Object.assign(this, { latest: scene, setStateValue });
    if (scene.lastEdit === this.unconfirmed?.id) this.unconfirmed = null;
    if (scene.hasWebgl && scene.panels.some((panel) => panel.figure.layout.scene)) {
      hasWebgl ??= Boolean(document.createElement("canvas").getContext("webgl"));
      if (!hasWebgl && !this.unconfirmed) this.send({ hasWebgl });
    }
    this.settle();
  }

  send(changes) {
    const id = `${Date.now()} ${performance.now()}`;
    // Streamlit may merge quick edits into one rerun, so each repeats those still unconfirmed.
    this.unconfirmed = { id, changes: { ...this.unconfirmed?.changes, ...changes } };
    this.setStateValue("edit", this.unconfirmed);
    this.node.setAttribute("aria-busy", true);
    clearTimeout(this.patience);
    this.patience = setTimeout(() => (this.impatientFor = id), PATIENCE_MS);
  }

  // Adopt the latest scene, unless it is already out of date or a hand is on a slider.
  settle() {
    const outdated = this.unconfirmed && this.unconfirmed.id !== this.impatientFor;
    if (outdated || this.grabbed) return;
    const scene = (this.scene = this.latest);
    this.unconfirmed = null;
    this.stops.clear();
    if (!this.playing) this.step = scene.step.value ?? Infinity;
    this.node.className = `rp-player rp-${scene.layout}`;
    resize(this.sliders, scene.sliders.length, this.rates, (i) => new RateSlider(this, i));
    resize(this.panels, scene.panels.length, this.grid, () => new Panel((edit) => this.send(edit)));
    scene.sliders.forEach((spec, i) => this.sliders[i].update(spec));
    scene.panels.forEach((spec, i) => this.panels[i].update(spec));
    const lanes = this.showFrame();
    this.transport.update(scene, this.transport.end);
    scene.panels.forEach((spec, i) => this.panels[i].chart.settle(spec, lanes, scene.config));
    this.node.setAttribute("aria-busy", false);
  }

  // Each lane's take and frame at the current step, with the readouts brought up to date.
  showFrame() {
    const lanes = this.scene.lanes.map((lane) => {
      const stop = this.stops.get(lane.slider);
      const take = stop === undefined ? lane.take : previewTake(lane.previews, stop);
      const verdict = stop === undefined ? lane.verdict : lane.previews.verdicts[stop];
      return { ...lane, take, verdict, frame: frameAt(take, this.step) };
    });
    const end = Math.max(...lanes.map(({ take }) => take.step.at(-1)));
    const drawn = Math.max(...lanes.map(({ take, frame }) => take.step[frame]));
    this.shownStep = Math.min(this.step, end);
    this.transport.show(drawn, end, this.playing);
    this.readouts.show(this.scene, lanes);
    return lanes;
  }

  paint() {
    const lanes = this.showFrame();
    for (const panel of this.panels) panel.chart.paint(lanes);
  }

  grab() {
    this.grabbed = true;
    this.paint();
    onRelease(() => {
      this.grabbed = false;
      setTimeout(() => this.settle()); // after the slider's own change event
    });
  }

  preview(slider, stop) {
    this.stops.set(slider, stop);
    this.paint();
  }

  seek(step) {
    this.playing = false;
    this.step = Math.max(0, step);
    this.paint();
  }

  stopAt(step) {
    this.seek(step >= this.transport.end ? Infinity : step);
    this.send({ [this.scene.step.name]: this.step === Infinity ? null : this.step });
  }

  toggle() {
    if (this.playing) return this.stopAt(this.shownStep);
    const { transport } = this;
    let progress = this.shownStep >= transport.end ? 0 : transport.progressAt(this.shownStep);
    let before = performance.now();
    const tick = () => {
      if (this.playing !== tick) return;
      const now = performance.now();
      // A stall must not skip the part of the run that was about to be watched.
      progress += (Math.min(now - before, 100) / 1000 / PLAY_SECONDS) * transport.speed.value;
      before = now;
      if (progress >= 1) return this.stopAt(Infinity);
      this.step = transport.stepAfter(progress);
      this.paint();
      requestAnimationFrame(tick);
    };
    this.playing = tick;
    tick();
  }

  remove() {
    this.playing = false;
    clearTimeout(this.patience);
    this.panels.forEach((panel) => panel.remove());
    this.node.remove();
  }
}

function resize(parts, count, parent, make) {
  for (const extra of parts.splice(count)) extra.remove();
  while (parts.length < count) {
    parts.push(make(parts.length));
    parent.append(parts.at(-1).node);
  }
}
