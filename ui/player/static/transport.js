// Play, Back, Step, Reset, the speed, the scrubber and the run's length.

import { button, element, setText, setValue, textBox } from "./dom.js";
import { count } from "./format.js";
import { readCount } from "./typed.js";

/** @import { Player } from "./player.js" */
/** @import { Timeline } from "./timeline.js" */

const SPEEDS = [0.25, 0.5, 1, 2, 4];

export class Transport {
  /** @param {Player} player */
  constructor(player) {
    this.play = button("Play", () => player.toggle());
    this.play.className = "rp-play";
    const speeds = SPEEDS.map((value) => element("option", { value }, `${value}×`));
    this.speed = element("select", { "aria-label": "Speed", title: "Speed" }, ...speeds);
    this.speed.value = "1";

    const scrubbed = () => player.timeline.stepAt(this.scrubber.valueAsNumber);
    this.scrubber = element("input", { type: "range", min: 0, step: 1, "aria-label": "Iteration" });
    this.scrubber.onpointerdown = () => player.grab();
    this.scrubber.oninput = () => player.seek(scrubbed());
    this.scrubber.onchange = () => player.stopAt(scrubbed());
    this.counter = element("span", { class: "rp-counter" });

    this.length = textBox("Iterations", (text) => player.setLength(readCount(text)));
    this.untilConverged = element("input", { type: "checkbox" });
    this.untilConverged.onchange = () =>
      player.setLength(
        this.untilConverged.checked ? null : (player.scene.iterations?.otherwise ?? 1),
      );
    this.converging = element("label", {}, this.untilConverged, "until converged");
    this.lengths = element(
      "span",
      { class: "rp-length" },
      element("label", {}, "of", this.length),
      this.converging,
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

  /** @type {(scene: Scene, end: number) => void} */
  update({ iterations }, end) {
    this.lengths.hidden = !iterations;
    if (!iterations) return;
    this.converging.hidden = iterations.otherwise === null;
    this.untilConverged.checked = iterations.value === null;
    setValue(this.length, count(iterations.value ?? end));
  }

  /** @type {(step: number, timeline: Timeline, playing: boolean, unit: string) => void} */
  show(step, timeline, playing, unit) {
    setText(this.play, playing ? "Pause" : "Play");
    setText(this.counter, `${unit} ${count(step)}`);
    this.scrubber.setAttribute("aria-valuetext", `${unit} ${count(step)}`);
    this.scrubber.max = String(timeline.lastPosition);
    // Early in a long run several positions mean one step, and the thumb must be able to cross them.
    if (timeline.stepAt(this.scrubber.valueAsNumber) === step) return;
    this.scrubber.valueAsNumber = timeline.positionOf(step);
  }
}
