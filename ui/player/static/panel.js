// A chart with its title, its menu of options and its note.

import { Chart } from "./chart.js";
import { Controls } from "./controls.js";
import { button, element, setText } from "./dom.js";
import { lagText } from "./format.js";
import { Touch } from "./touch.js";

/** @import { Player } from "./player.js" */
/** @import { RunNow } from "./scene.js" */

export class Panel {
  title = element("strong");
  lag = element("span", { class: "rp-lag" });
  note = element("p", { class: "rp-note" });
  /** @type {RunNow[]} */
  runs = [];

  /**
   * @param {Player} player
   * @param {PanelSpec} spec
   */
  constructor(player, spec) {
    this.player = player;
    this.spec = spec;
    this.chart = new Chart(spec, player.scene.config, () => this.placeHandles());
    this.chart.node.append(this.lag);
    /** @type {Touch} */
    this.touch = new Touch(this);
    this.controls = new Controls(player);
    const fill = button("Fill the window", () => {
      this.open(false);
      player.fill(this);
    });
    fill.className = "rp-fill";
    this.menu = element("div", { class: "rp-menu", hidden: "" }, this.controls.node, fill);
    this.opener = button("Options", () => this.open(Boolean(this.menu.hidden)));
    this.opener.setAttribute("aria-expanded", "false");
    const leave = button("Leave full window", () => player.fill(null));
    leave.className = "rp-leave";
    const header = element("header", {}, this.title, leave, this.opener, this.menu);
    this.node = element("section", { class: "rp-panel" }, header, this.chart.node, this.note);
    header.onkeydown = (event) => {
      if (event.key !== "Escape" || this.menu.hidden) return;
      event.stopPropagation();
      this.open(false);
      this.opener.focus();
    };
  }

  /** @param {boolean} isOpen */
  open(isOpen) {
    this.menu.hidden = !isOpen;
    this.opener.setAttribute("aria-expanded", String(isOpen));
    this.watching?.abort();
    if (!isOpen) return;
    this.watching = new AbortController();
    /** @param {Event} event */
    const closeIfOutside = (event) => {
      if (!event.composedPath().some((node) => node === this.menu || node === this.opener)) {
        this.open(false);
      }
    };
    for (const name of ["pointerdown", "focusin"]) {
      window.addEventListener(name, closeIfOutside, {
        capture: true,
        signal: this.watching.signal,
      });
    }
  }

  /** @param {PanelSpec} spec */
  update(spec) {
    this.spec = spec;
    setText(this.title, spec.title);
    setText(this.note, spec.note);
    this.node.setAttribute("aria-label", spec.title);
    this.opener.setAttribute("aria-label", `Options: ${spec.title}`);
    this.controls.update(spec.controls);
  }

  /** @type {(runs: RunNow[], counter: number) => void} */
  show(runs, counter) {
    this.runs = runs;
    setText(this.lag, lagText(this.spec, runs, counter, this.player.scene.unit));
    this.placeHandles();
  }

  placeHandles() {
    if (this.runs.length) this.touch.show(this.runs[0]);
  }

  remove() {
    this.open(false);
    this.chart.remove();
    this.node.remove();
  }
}
