// The words that follow the charts: each run's verdict, and the equation.

import { element, setText } from "./dom.js";
import { part } from "./scene.js";

const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 6 });
const scientific = new Intl.NumberFormat("en", { maximumSignificantDigits: 6, notation: "scientific" });

function number(value) {
  const size = Math.abs(value);
  const format = size === 0 || (size >= 1e-4 && size < 1e9) ? plain : scientific;
  return format.format(value + 0).replace("E", "e").replace(/^-/, "−");
}

export class Readouts {
  verdicts = element("div", { class: "rp-verdicts", role: "status" });
  formula = element("span", { class: "rp-formula" });
  figures = element("span", { class: "rp-figures" });
  equation = element("div", { class: "rp-equation" }, this.formula, this.figures);

  show(scene, lanes) {
    const judged = lanes.filter((lane) => lane.verdict);
    const said = JSON.stringify(judged.map(({ label, verdict }) => [label, verdict]));
    if (said !== this.said) {
      this.said = said;
      this.verdicts.replaceChildren(...judged.map((lane) => verdict(lane, judged.length > 1)));
    }
    const midway = lanes.some(({ take, frame }) => frame < take.step.length - 1);
    this.verdicts.classList.toggle("rp-midway", midway);
    this.equation.hidden = !scene.equation;
    if (scene.equation) this.showEquation(scene.equation, lanes[0]);
  }

  showEquation({ target, terms, more }, { take, frame }) {
    const values = part(take.equation, frame, take.step.length);
    const signed = (value) => `${value < 0 ? "−" : "+"}\u00a0${number(Math.abs(value))}`;
    const parts = terms.map((term, i) => `${(i ? signed : number)(values[i])}·${term}`);
    if (more) parts.push(`+ ${more}`);
    setText(this.formula, `${target} = ${parts.join(" ")} ${signed(values.at(-1))}`);
    const figures = [`step ${take.step[frame].toLocaleString("en")}`, `cost ${number(take.cost[frame])}`];
    if (take.r2) {
      const r2 = take.r2[frame];
      figures.push(`R² ${r2 > -100 ? r2.toFixed(4).replace("-", "−") : number(r2)}`);
    }
    setText(this.figures, figures.join(" · "));
  }
}

function verdict({ label, colour, verdict: { kind, text } }, named) {
  const name = named ? [element("strong", { style: `color: ${colour}` }, `${label} `)] : [];
  return element("p", { class: `rp-verdict rp-${kind}` }, ...name, element("span", {}, text));
}
