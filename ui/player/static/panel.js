// A chart with its title, its own small controls and its note.

import { Chart } from "./chart.js";
import { element, setText } from "./dom.js";
import { lagText } from "./format.js";

/** @import { Player } from "./player.js" */
/** @import { RunNow } from "./scene.js" */

export class Panel {
  title = element("strong");
  controls = element("div", { class: "rp-options" });
  lag = element("span", { class: "rp-lag" });
  note = element("p", { class: "rp-note" });
  form = ""; // which controls have been built

  /**
   * @param {Player} player
   * @param {PanelSpec} spec
   */
  constructor(player, spec) {
    this.player = player;
    this.spec = spec;
    this.chart = new Chart(spec, player.scene.config);
    this.chart.node.append(this.lag);
    const header = element("header", {}, this.title, this.controls);
    this.node = element("section", { class: "rp-panel" }, header, this.chart.node, this.note);
  }

  /** @param {PanelSpec} spec */
  update(spec) {
    this.spec = spec;
    const { title, note, controls } = spec;
    setText(this.title, title);
    setText(this.note, note);
    this.node.setAttribute("aria-label", title);
    const form = JSON.stringify(controls.map(({ name, options }) => [name, options]));
    if (form !== this.form) {
      const focused = this.controls.querySelector(":focus")?.getAttribute("name");
      this.form = form;
      this.controls.replaceChildren(...controls.map((control) => this.build(control)));
      if (focused) this.input(focused)?.focus();
    }
    for (const { name, value, options } of controls) {
      Object.assign(this.input(name) ?? {}, options ? { value } : { checked: value });
    }
  }

  /** @type {(runs: RunNow[], counter: number) => void} */
  showLag(runs, counter) {
    setText(this.lag, lagText(this.spec, runs, counter));
  }

  /** @type {(name: string) => HTMLElement | null} */
  input(name) {
    return this.controls.querySelector(`[name=${name}]`);
  }

  /** @param {Control} control */
  build({ name, label, options }) {
    if (!options) {
      const box = element("input", { type: "checkbox", name });
      box.onchange = () => this.player.send({ [name]: box.checked });
      return element("label", {}, box, label);
    }
    const choices = options.map(([value, text]) => element("option", { value }, text));
    const list = element("select", { name, "aria-label": label, title: label }, ...choices);
    list.onchange = () => this.player.send({ [name]: list.value });
    return list;
  }

  remove() {
    this.chart.remove();
    this.node.remove();
  }
}
