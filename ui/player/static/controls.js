// A row of lists and tick boxes, each of which shows one setting and changes it.

import { element } from "./dom.js";

/** @import { Player } from "./player.js" */

export class Controls {
  node = element("div", { class: "rp-options" });
  form = ""; // which controls have been built

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  /** @param {Control[]} controls */
  update(controls) {
    const form = JSON.stringify(controls.map(({ name, options }) => [name, options]));
    if (form !== this.form) {
      const focused = this.node.querySelector(":focus")?.getAttribute("name");
      this.form = form;
      this.node.replaceChildren(...controls.map((control) => this.build(control)));
      if (focused) this.input(focused)?.focus();
    }
    for (const { name, value, options } of controls) {
      Object.assign(this.input(name) ?? {}, options ? { value } : { checked: value });
    }
  }

  /** @type {(name: string) => HTMLElement | null} */
  input(name) {
    return this.node.querySelector(`[name=${name}]`);
  }

  /** @param {Control} control */
  build({ name, label, options }) {
    if (!options) {
      const box = element("input", { type: "checkbox", name });
      box.onchange = () => this.player.send({ [name]: box.checked });
      return element("label", {}, box, label);
    }
    const choices = options.map(([value, text]) => element("option", { value }, text));
    const list = element("select", { name, "aria-label": label }, ...choices);
    list.onchange = () => this.player.send({ [name]: list.value });
    return element("label", { class: "rp-list" }, element("span", {}, label), list);
  }
}
