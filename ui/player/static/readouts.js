// The words that follow the charts: each run's verdict, and the equation.

import { button, element, setText } from "./dom.js";
import { equationParts, figuresText } from "./format.js";
import { current, lastStep } from "./scene.js";

/** @import { RunNow } from "./scene.js" */

const FULL_DIGITS = 12;

export class Readouts {
  verdicts = element("div", { class: "rp-verdicts", role: "status" });
  formula = element("span", { class: "rp-formula", role: "math" });
  figures = element("span", { class: "rp-figures" });
  scaled = element("span", { class: "rp-scaled", role: "math" });
  scaledLine = element(
    "p",
    { hidden: "" },
    "With the scaled terms that descent sees: ",
    this.scaled,
  );
  more = button("Digits", () => this.toggleDigits());
  equation = element(
    "div",
    { class: "rp-equation" },
    this.formula,
    this.figures,
    this.more,
    this.scaledLine,
  );
  said = "";

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    this.more.title = "The full digits, and the scaled weights";
    this.more.setAttribute("aria-expanded", "false");
  }

  toggleDigits() {
    this.scaledLine.hidden = !this.scaledLine.hidden;
    this.more.setAttribute("aria-expanded", String(!this.scaledLine.hidden));
    this.redraw();
    this.equation.scrollIntoView({ block: "nearest" });
  }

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
    const digits = this.scaledLine.hidden
      ? equation.digits
      : Math.max(equation.digits, FULL_DIGITS);
    setMaths(this.formula, equationParts(equation, current(runs[0], "equation"), digits));
    setText(this.figures, figuresText(runs[0]));
    if (this.scaledLine.hidden) return;
    setMaths(this.scaled, equationParts(equation, current(runs[0], "scaled"), digits));
  }
}

/** @type {(node: HTMLElement, parts: string[]) => void} */
function setMaths(node, parts) {
  if (node.childNodes.length !== parts.length) {
    node.replaceChildren(...parts.map((_, i) => element(i % 2 ? "span" : "var")));
  }
  for (const [i, text] of parts.entries()) setText(node.childNodes[i], text);
}

/** @type {(run: Verdict & {label: string, colour: string}, named: boolean) => HTMLElement} */
function verdictLine({ label, colour, kind, text }, named) {
  const style = `text-decoration-color: ${colour}`;
  const name = named ? [element("strong", { style }, label), " "] : [];
  return element("p", { class: `rp-verdict rp-${kind}` }, ...name, element("span", {}, text));
}
