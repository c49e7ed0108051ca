// Play, Back, Step, Reset, the speed, the scrubber and the run's length.

import { element, numberOr, setText, setValue, textBox } from "./dom.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const LOG_POSITIONS = 1000;

export class Transport {
  constructor(player) {
    const button = (text, onclick) => element("button", { type: "button", onclick }, text);
    this.player = player;
    this.play = button("Play", () => player.toggle());
    this.play.className = "rp-play";
    const speeds = SPEEDS.map((value) => element("option", { value }, `${value}×`));
    this.speed = element("select", { "aria-label": "Speed", title: "Speed" }, ...speeds);
    this.speed.value = 1;

    this.scrubber = element("input", { type: "range", min: 0, step: 1, "aria-label": "Iteration" });
    this.scrubber.onpointerdown = () => player.grab();
    this.scrubber.oninput = () => player.seek(this.stepAt(Number(this.scrubber.value)));
    this.scrubber.onchange = () => player.stopAt(this.stepAt(Number(this.scrubber.value)));
    this.counter = element("span", { class: "rp-counter" });

    const setLength = (value) => player.send({ [this.name]: value, [player.scene.step.name]: null });
    this.length = textBox("Iterations", (text) => setLength(numberOr(text.replace(/[, _]/g, ""))));
    this.untilConverged = element("input", { type: "checkbox" });
    this.untilConverged.onchange = ({ target }) => setLength(target.checked ? null : this.end || 1);
    this.lengths = element(
      "span",
      { class: "rp-length" },
      element("label", {}, "of", this.length),
      element("label", {}, this.untilConverged, "until converged"),
    );
    this.node = element(
      "div",
      { class: "rp-transport" },
      this.play,
      button("Back", () => player.stopAt(player.shownStep - 1)),
      button("Step", () => player.stopAt(player.shownStep + 1)),
      button("Reset", () => player.stopAt(0)),
      this.speed,
      this.scrubber,
      this.counter,
      this.lengths,
    );
  }

  update({ iterations }, end) {
    this.lengths.hidden = !iterations;
    if (!iterations) return;
    this.name = iterations.name;
    this.untilConverged.checked = iterations.value === null;
    setValue(this.length, (iterations.value ?? end).toLocaleString("en"));
  }

  show(step, end, playing) {
    this.end = end;
    setText(this.play, playing ? "Pause" : "Play");
    setText(this.counter, `step ${step.toLocaleString("en")}`);
    this.scrubber.setAttribute("aria-valuetext", this.counter.textContent);
    this.scrubber.max = this.isLong ? LOG_POSITIONS : end;
    // Early in a long run several positions mean one step, and the thumb must be able to cross them.
    if (this.stepAt(Number(this.scrubber.value)) === step) return;
    this.scrubber.value = this.isLong ? LOG_POSITIONS * this.progressAt(step) : step;
  }

  get isLong() {
    return this.end > this.player.scene.longRun;
  }

  stepAt(position) {
    return this.isLong ? this.stepAfter(position / LOG_POSITIONS) : position;
  }

  // Playback time runs from 0 to 1. It lingers on the first steps, where most of the change is.
  stepAfter(progress) {
    if (progress >= 1) return this.end;
    return Math.round(this.isLong ? (this.end + 1) ** progress - 1 : this.end * progress ** 2);
  }

  progressAt(step) {
    return this.isLong ? Math.log1p(step) / Math.log1p(this.end) : Math.sqrt(step / (this.end || 1));
  }
}
