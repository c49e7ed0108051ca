// Numbers and sentences, as the player writes them.

import { current, drawnFrame, lastStep, liveTraces } from "./scene.js";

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

/**
 * The text of an equation, by turns a name and what stands between two names. A value that has
 * travelled as a float32 has only six digits to give.
 * @type {(equation: Equation, values: Numbers, digits: number) => string[]} the weights, then b
 */
export function equationParts({ target, terms, more }, values, digits) {
  const kept = values instanceof Float32Array ? Math.min(digits, 6) : digits;
  const parts = terms.flatMap((term, i) => [
    i ? ` ${signed(values[i], kept)}·` : ` = ${number(values[i], kept)}·`,
    term,
  ]);
  return [target, ...parts, `${more && ` + ${more}`} ${signed(values[terms.length], kept)}`];
}

/** @type {(sentence: string, run: RunNow) => string} */
export function handText(sentence, run) {
  return sentence.replace(/{(cost|times)}/g, (_, name) => number(current(run, name)[0], 4));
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
 * @type {(panel: PanelSpec, runs: RunNow[], counter: number, unit: string) => string}
 */
export function lagText(panel, runs, counter, unit) {
  for (const { live } of liveTraces(panel)) {
    const { frames } = runs[live.run];
    const frame = drawnFrame(live, runs[live.run]);
    if (frame === null) return "Catches up when you let go";
    const step = frames.step[frame];
    const axisSaysSo = "x" in live && live.x === "step";
    if (step === counter || axisSaysSo) continue;
    return `${step === lastStep(frames) ? "Ended at" : "Drawn up to"} ${unit} ${count(step)}`;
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
