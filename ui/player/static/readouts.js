// The words that follow the charts: each run's verdict, and the equation.

import { element, setText } from "./dom.js";
import { equationText, figuresText } from "./format.js";
import { lastStep } from "./scene.js";

/** @import { RunNow } from "./scene.js" */

export class Readouts {
  verdicts = element("div", { class: "rp-verdicts", role: "status" });
  formula = element("span", { class: "rp-formula" });
  figures = element("span", { class: "rp-figures" });
  equation = element("div", { class: "rp-equation" }, this.formula, this.figures);
  said = "";

  /** @type {(scene: Scene, runs: RunNow[]) => void} */
  show({ equation }, runs) {
    const judged = runs.flatMap(({ label, colour, verdict }) =>
      verdict ? [{ label, colour, ...verdict }] : [],
    );
    const said = JSON.stringify(judged);
    if (said !== this.said) {
      this.said = said;
      this.verdicts.replaceChildren(...judged.map((run) => verdictLine(run, judged.length > 1)));
    }
    const midway = runs.some(({ frames, frame }) => frames.step[frame] < lastStep(frames));
    this.verdicts.classList.toggle("rp-midway", midway);
    this.equation.hidden = !equation;
    if (!equation) return;
    setText(this.formula, equationText(equation, runs[0]));
    setText(this.figures, figuresText(runs[0]));
  }
}

/** @type {(run: Verdict & {label: string, colour: string}, named: boolean) => HTMLElement} */
function verdictLine({ label, colour, kind, text }, named) {
  const name = named ? [element("strong", { style: `color: ${colour}` }, `${label} `)] : [];
  return element("p", { class: `rp-verdict rp-${kind}` }, ...name, element("span", {}, text));
}
