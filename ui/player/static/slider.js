// A learning-rate control: a logarithmic slider, a box to type in, and the suggestion.

import { button, element, setText, setValue, textBox } from "./dom.js";
import { readRate } from "./typed.js";

/** @import { Player } from "./player.js" */

export class RateSlider {
  label = element("strong");
  range = element("input", { type: "range", min: 0, step: 1 });
  limits = element("div", { class: "rp-limits" });
  box = textBox("α", (text) => this.player.sendAndDraw({ [this.spec.name]: readRate(text) }));
  suggest = button("", () => this.choose(null));
  following = element("span", { class: "rp-following" }, "as suggested");
  node = element(
    "div",
    { class: "rp-rate" },
    this.label,
    element("div", { class: "rp-track" }, this.limits, this.range),
    element("label", {}, "α =", this.box),
    this.suggest,
    this.following,
  );

  /**
   * @param {Player} player
   * @param {number} index Its place among the scene's sliders.
   */
  constructor(player, index) {
    this.player = player;
    this.spec = player.scene.sliders[index];
    this.range.onpointerdown = () => player.grab();
    this.range.oninput = () => {
      this.showFollowing(false);
      this.show(this.spec.stops[this.range.valueAsNumber]);
      player.preview(index, this.range.valueAsNumber);
    };
    this.range.onchange = () => this.choose(Number(this.spec.stops[this.range.valueAsNumber]));
  }

  /** @param {number | null} rate Null follows the suggestion. */
  choose(rate) {
    this.player.send({ [this.spec.name]: rate });
  }

  /** @param {string} text */
  show(text) {
    setValue(this.box, text);
    this.range.setAttribute("aria-valuetext", text);
  }

  /** @param {boolean} isFollowing */
  showFollowing(isFollowing) {
    this.suggest.hidden = isFollowing || !this.spec.suggested;
    this.following.hidden = !isFollowing;
  }

  /** @param {SliderSpec} spec */
  update(spec) {
    this.spec = spec;
    const side = spec.side;
    setText(this.label, side ? side[0].toUpperCase() + side.slice(1) : "Learning rate");
    this.node.style.setProperty("--rp-colour", spec.colour);
    this.range.setAttribute("aria-label", side ? `Learning rate, ${side}` : "Learning rate");
    this.box.setAttribute("aria-label", side ? `α, ${side}` : "α");
    Object.assign(this.range, { max: spec.stops.length - 1, value: spec.stop });
    this.show(spec.text);
    setText(this.suggest, side ? "Suggested" : `Suggested: ${spec.suggested}`);
    this.suggest.title = `Use α = ${spec.suggested}, and follow the suggestion as the data changes`;
    if (spec.following && document.activeElement === this.suggest) this.box.focus();
    this.showFollowing(spec.following);
    this.limits.replaceChildren(
      ...spec.limits.map(({ at, text }) =>
        element("div", { style: `left: ${100 * at}%` }, element("span", {}, text)),
      ),
    );
  }

  remove() {
    this.node.remove();
  }
}
