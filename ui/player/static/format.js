// Numbers and sentences, as the player writes them.

import { drawnFrame, lastStep, liveTraces, part } from "./scene.js";

/** @import { LaneNow } from "./scene.js" */

const digits = { maximumSignificantDigits: 6 };
const plain = new Intl.NumberFormat("en", digits);
const scientific = new Intl.NumberFormat("en", { ...digits, notation: "scientific" });

/** @param {number} value */
export function number(value) {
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

/** @type {(equation: Equation, lane: LaneNow) => string} */
export function equationText({ target, terms, more }, { take, frame }) {
  const values = part(take.equation, frame, take.step.length); // the weights, then the bias
  const parts = terms.map((term, i) => `${(i ? signed : number)(values[i])}·${term}`);
  if (more) parts.push(`+ ${more}`);
  return `${target} = ${parts.join(" ")} ${signed(values[terms.length])}`;
}

/** @param {number} value */
function signed(value) {
  return `${value < 0 ? "−" : "+"}\u00a0${number(Math.abs(value))}`;
}

/** @param {LaneNow} lane */
export function figuresText({ take, frame }) {
  const figures = [`step ${count(take.step[frame])}`, `cost ${number(take.cost[frame])}`];
  if (take.r2) figures.push(`R² ${rSquared(take.r2[frame])}`);
  return figures.join(" · ");
}

/**
 * What a chart says when it does not show the counter's step.
 * @type {(panel: PanelSpec, lanes: LaneNow[], counter: number) => string}
 */
export function lagText(panel, lanes, counter) {
  for (const { live } of liveTraces(panel)) {
    if (live.motion !== "blend" && live.x === "step") continue; // its axis says so
    const { take } = lanes[live.lane];
    const frame = drawnFrame(live, lanes[live.lane]);
    if (frame === null) return "Catches up when you let go";
    const step = take.step[frame];
    if (step === counter) continue;
    return `${step === lastStep(take) ? "Ended at" : "Drawn up to"} step ${count(step)}`;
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
