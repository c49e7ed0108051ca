// A learning-rate control: a logarithmic slider, a box to type in, and the suggestion.

import { element, numberOr, setText, setValue, textBox } from "./dom.js";

export class RateSlider {
  label = element("strong");
  range = element("input", { type: "range", min: 0, step: 1 });
  limits = element("div", { class: "rp-limits" });
  box = textBox("α", (text) => this.choose(numberOr(text.replace(",", "."))));
  suggest = element("button", { type: "button", onclick: () => this.choose(null) });
  node = element(
    "div",
    { class: "rp-rate" },
    this.label,
    element("div", { class: "rp-track" }, this.limits, this.range),
    element("label", {}, "α =", this.box),
    this.suggest,
  );

  constructor(player, index) {
    this.player = player;
    this.range.onpointerdown = () => player.grab();
    this.range.oninput = () => {
      this.show(this.spec.stops[this.range.value]);
      player.preview(index, Number(this.range.value));
    };
    this.range.onchange = () => this.choose(Number(this.spec.stops[this.range.value]));
  }

  choose(rate) {
    this.player.send({ [this.spec.name]: rate });
  }

  show(text) {
    setValue(this.box, text);
    this.range.setAttribute("aria-valuetext", text);
  }

  update(spec) {
    this.spec = spec;
    const side = spec.label.split(", ")[1];
    setText(this.label, side ? side[0].toUpperCase() + side.slice(1) : spec.label);
    this.node.style.setProperty("--rp-colour", spec.colour);
    this.range.setAttribute("aria-label", spec.label);
    this.box.setAttribute("aria-label", side ? `α, ${side}` : "α");
    Object.assign(this.range, { max: spec.stops.length - 1, value: spec.stop });
    this.show(spec.text);
    setText(this.suggest, side ? "Suggested" : `Suggested: ${spec.suggested}`);
    this.suggest.title = `Use α = ${spec.suggested}, and follow the suggestion as the data changes`;
    this.suggest.setAttribute("aria-pressed", spec.following);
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
