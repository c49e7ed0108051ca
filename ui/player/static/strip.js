// The controls for fitting by hand and for moving houses.

import { Controls } from "./controls.js";
import { button, element, setText, setValue, textBox } from "./dom.js";
import { count, handText, number } from "./format.js";
import { houses } from "./grips.js";
import { current } from "./scene.js";
import { readRate } from "./typed.js";

/** @import { Player } from "./player.js" */
/** @import { RunNow } from "./scene.js" */

const ERRORS = [
  ["segments", "as segments"],
  ["squares", "as squares"],
  ["none", "hidden"],
];
const HOUSES = "Drag a house, or click an empty spot to add one. Your data itself never changes.";

export class Strip {
  /** @type {WeightSlider[]} */
  weights = [];
  weightRow = element("div", { class: "rp-weights" });
  sentence = element("p", { class: "rp-closeness" });
  chosen = { row: -1 }; // the house that has the handle
  form = "";

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.toggle = button("Fit by hand", () => this.choose(this.spec?.mode ? "" : "line"));
    this.modes = {
      line: button("Move the line", () => this.choose("line")),
      houses: button("Move the houses", () => this.choose("houses")),
    };
    this.errors = new Controls(player);
    this.zero = button("Start from zero", () => player.send({ start: [] }));
    this.undo = button("Undo", () => player.edit({ grip: "undo", at: [] }));
    this.restore = button("Put all back", () => player.send({ edits: [] }));
    this.picker = element("input", { type: "range", min: 0, step: 1, "aria-label": "House" });
    this.picker.oninput = () => this.pickHouse();
    const add = button("Add", () => this.addHouse());
    const remove = button("Remove", () => this.removeHouse());
    this.houseRow = element("span", {}, element("label", {}, "House", this.picker), add, remove);
    this.modeRow = element("span", {}, this.modes.line, this.modes.houses, this.errors.node);
    const edits = [this.houseRow, this.undo, this.restore];
    const row = element("div", { class: "rp-row" }, this.modeRow, ...edits);
    this.node = element("div", { class: "rp-strip" }, row, this.weightRow, this.sentence);
  }

  get spec() {
    return this.player.scene.hand;
  }

  /** The houses on the chart, if they can be moved. */
  get houses() {
    const panel = this.player.panels.find(({ spec }) => spec.touch?.kind === "houses");
    if (panel?.spec.touch?.kind !== "houses") return null;
    const grips = houses(panel.spec, panel.runs[0], panel.spec.touch, this.chosen);
    return { ...grips, span: panel.spec.figure.layout.yaxis.range };
  }

  /** @param {string} mode */
  choose(mode) {
    this.player.playing = null;
    this.player.send({ hand: mode, step: mode === "line" ? 0 : null });
  }

  pickHouse() {
    const { houses } = this;
    if (houses) this.chosen.row = houses.rows[houses.places[this.picker.valueAsNumber]];
    this.player.showFrame();
  }

  addHouse() {
    const { houses } = this;
    if (!houses) return;
    const [[x, y], [low, high]] = [houses.handles[0].point, houses.span];
    this.chosen.row = -1;
    this.player.edit({ grip: `add ${houses.rows[houses.chosen]}`, at: [x, y + (high - low) / 20] });
  }

  removeHouse() {
    const { houses } = this;
    if (houses) this.player.edit({ grip: `remove ${houses.rows[houses.chosen]}`, at: [] });
  }

  update() {
    const { spec } = this;
    this.toggle.hidden = this.zero.hidden = !spec;
    this.node.hidden = !spec?.mode;
    if (!spec) return;
    this.toggle.setAttribute("aria-pressed", String(Boolean(spec.mode)));
    for (const [mode, each] of Object.entries(this.modes)) {
      each.setAttribute("aria-pressed", String(mode === spec.mode));
    }
    this.errors.update([{ name: "errors", label: "Errors", value: spec.errors, options: ERRORS }]);
    this.zero.hidden = !spec.has_start;
    this.undo.hidden = this.restore.hidden = this.houseRow.hidden = spec.mode !== "houses";
    this.undo.disabled = this.restore.disabled = !spec.edits;
    const form = JSON.stringify(spec.sliders.map(({ place, label }) => [place, label]));
    if (form !== this.form) {
      this.form = form;
      this.weights = spec.sliders.map((slider) => new WeightSlider(this.player, slider));
      this.weightRow.replaceChildren(...this.weights.map(({ node }) => node));
    }
    for (const [i, slider] of this.weights.entries()) slider.update(spec.sliders[i]);
  }

  /** @param {RunNow} run */
  show(run) {
    const { spec, houses } = this;
    if (!spec?.mode) return;
    for (const slider of this.weights) slider.show(run);
    setText(this.sentence, spec.mode === "line" ? handText(spec.sentence, run) : HOUSES);
    if (!houses) return;
    const value = houses.places.indexOf(houses.chosen);
    Object.assign(this.picker, { max: houses.places.length - 1, value });
    const at = houses.handles[0].point.map((each) => number(each, 4)).join(", ");
    this.picker.setAttribute(
      "aria-valuetext",
      `row ${count(houses.rows[houses.chosen] + 1)}: ${at}`,
    );
  }
}

class WeightSlider {
  /**
   * @param {Player} player
   * @param {WeightSpec} spec
   */
  constructor(player, spec) {
    this.spec = spec;
    this.hand = player.hand;
    this.grip = `weight ${spec.place}`;
    const name = spec.label === "b" ? "Bias b" : `Weight of ${spec.label}`;
    this.range = element("input", { type: "range", step: "any", "aria-label": name });
    this.range.oninput = () => this.carry(Number(this.range.valueAsNumber.toPrecision(3)));
    this.range.onchange = () => this.hand.letGo();
    this.box = textBox(`${name}, typed`, (text) => {
      const value = readRate(text.replace("−", "-"));
      this.box.setAttribute("aria-invalid", String(typeof value !== "number"));
      if (typeof value !== "number") return;
      this.carry(value);
      this.hand.letGo();
    });
    const label = element("var", { title: spec.label }, spec.label);
    this.node = element("div", {}, label, this.range, this.box);
  }

  /** @param {number} value */
  carry(value) {
    this.hand.carry({ grip: this.grip, at: [value] });
  }

  /** @param {WeightSpec} spec */
  update(spec) {
    this.spec = spec;
    if (this.hand.load?.grip === this.grip) return;
    Object.assign(this.range, { min: spec.low, max: spec.high });
  }

  /** @param {RunNow} run */
  show(run) {
    const { load } = this.hand;
    const isCarried = load?.grip === this.grip;
    const value = isCarried ? load.at[0] : current(run, "equation")[this.spec.column];
    if (!isCarried) this.range.valueAsNumber = value;
    const text = number(value, number(value).includes("e") ? 2 : 4).replaceAll(",", "");
    this.range.setAttribute("aria-valuetext", text);
    setValue(this.box, text);
    this.box.removeAttribute("aria-invalid");
  }
}
