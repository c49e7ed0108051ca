// A chart with its title, its own small controls and its note.

import { Chart } from "./chart.js";
import { element, setText } from "./dom.js";

export class Panel {
  chart = new Chart();
  title = element("strong");
  controls = element("div", { class: "rp-options" });
  note = element("p", { class: "rp-note" });
  node = element(
    "section",
    { class: "rp-panel" },
    element("header", {}, this.title, this.controls),
    this.chart.node,
    this.note,
  );

  constructor(send) {
    this.send = send;
  }

  update({ title, note, controls }) {
    setText(this.title, title);
    setText(this.note, note);
    this.node.setAttribute("aria-label", title);
    const form = JSON.stringify(controls.map(({ name, options }) => [name, options]));
    if (form !== this.form) {
      const focused = this.controls.contains(document.activeElement) && document.activeElement.name;
      this.form = form;
      this.controls.replaceChildren(...controls.map((control) => this.build(control)));
      if (focused) this.controls.querySelector(`[name=${focused}]`)?.focus();
    }
    for (const { name, value, options } of controls) {
      this.controls.querySelector(`[name=${name}]`)[options ? "value" : "checked"] = value;
    }
  }

  build({ name, label, options }) {
    const onchange = ({ target }) => this.send({ [name]: options ? target.value : target.checked });
    if (!options) {
      return element("label", {}, element("input", { type: "checkbox", name, onchange }), label);
    }
    const choices = options.map(([value, text]) => element("option", { value }, text));
    return element("select", { name, onchange, "aria-label": label, title: label }, ...choices);
  }

  remove() {
    this.chart.remove();
    this.node.remove();
  }
}
