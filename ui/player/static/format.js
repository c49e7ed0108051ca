// Numbers and sentences, as the player writes them.

import { drawnFrame, lastStep, liveTraces, part } from "./scene.js";

/** @import { RunNow } from "./scene.js" */

/** @type {Map<number, Intl.NumberFormat[]>} plain and scientific, by their digits */
const formats = new Map();

/** @type {(value: number, digits?: number) => string} */
export function number(value, digits = 6) {
  const notations = /** @type {const} */ (["standard", "scientific"]);
  const [plain, scientific] =
    formats.get(digits) ??
    notations.map(
      (notation) => new Intl.NumberFormat("en", { maximumSignificantDigits: digits, notation }),
    );
  formats.set(digits, [plain, scientific]);
  const size = Math.abs(value);
  const format = size === 0 || (size >= 1e-4 && size < 1e9) ? plain : scientific;
  return (value < 0 ? "−" : "") + format.format(size).replace("E", "e");
}

/** @param {number} value */
export function count(value) {
  return value.toLocaleString("en");
}

/** @param {number} value */
export function rSquared(value) {
  if (value <= -100) return number(value);
  return value.toFixed(4).replace("-0.0000", "0.0000").replace("-", "−");
}

/** @type {(equation: Equation, run: RunNow) => string} */
export function equationText({ target, terms, more, digits }, { frames, frame }) {
  const values = part(frames.equation, frame, frames.step.length); // the weights, then the bias
  const parts = terms.map((term, i) => `${(i ? signed : number)(values[i], digits)}·${term}`);
  if (more) parts.push(`+ ${more}`);
  return `${target} = ${parts.join(" ")} ${signed(values[terms.length], digits)}`;
}

/** @type {(value: number, digits: number) => string} */
function signed(value, digits) {
  return `${value < 0 ? "−" : "+"}\u00a0${number(Math.abs(value), digits)}`;
}

/** @param {RunNow} run */
export function figuresText({ frames, frame }) {
  const figures = [`step ${count(frames.step[frame])}`, `cost ${number(frames.cost[frame])}`];
  if (frames.r2) figures.push(`R² ${rSquared(frames.r2[frame])}`);
  return figures.join(" · ");
}

/**
 * What a chart says when it does not show the counter's step.
 * @type {(panel: PanelSpec, runs: RunNow[], counter: number) => string}
 */
export function lagText(panel, runs, counter) {
  for (const { live } of liveTraces(panel)) {
    if (live.motion !== "blend" && live.x === "step") continue; // its axis says so
    const { frames } = runs[live.run];
    const frame = drawnFrame(live, runs[live.run]);
    if (frame === null) return "Catches up when you let go";
    const step = frames.step[frame];
    if (step === counter) continue;
    return `${step === lastStep(frames) ? "Ended at" : "Drawn up to"} step ${count(step)}`;
  }
  return "";
}

/**
 * A title that was escaped for Plotly's flat charts, as its 3D axes need it. They show entities
 * as they are and obey a few tags, so an invisible word joiner breaks up each tag. One more at the
 * end keeps a name such as "constructor" from finding a method in Plotly's cache of labels.
 * @param {string} escaped
 */
export function webglText(escaped) {
  const text = escaped.replaceAll("&lt;", "<\u2060").replaceAll("&gt;", ">");
  return `${text.replaceAll("&amp;", "&")}\u2060`;
}
