// What each chart offers a hand: the ball, the line or the houses. Points are in the chart's units.

import { coordinates, liveTraces } from "./scene.js";

/** @import { Point } from "./geometry.js" */
/** @import { Load } from "./hand.js" */
/** @import { RunNow } from "./scene.js" */

/**
 * @typedef {{point: Point, loadAt: (point: Point) => Load, isNew?: boolean}} Hold
 * @typedef {(a: Point, b: Point) => number} Distance In pixels.
 *
 * @typedef {object} Grips
 * @property {{label: string, point: Point}[]} handles
 * @property {(handle: number) => Hold} byHandle
 * @property {(point: Point, distance: Distance) => Hold} byPointer Anywhere else on the chart.
 */

const REACH = 14; // pixels from a house

/** @type {(run: RunNow) => Grips} */
export function ball({ frames }) {
  const start = [frames.across[0], frames.up[0]];
  const loadAt = (/** @type {Point} */ at) => ({ grip: "ball", at });
  return {
    handles: [{ label: "Start of the descent", point: start }],
    byHandle: () => ({ point: start, loadAt }),
    byPointer: (point) => ({ point, loadAt, isNew: true }),
  };
}

/**
 * A handle tilts the line about the other one. Anywhere else lifts it.
 * @type {(panel: PanelSpec, run: RunNow, places: number[]) => Grips | null}
 */
export function line(panel, run, places) {
  const trace = liveTraces(panel).find(({ live }) => live.motion === "blend");
  const { x, y } = (trace && coordinates(trace, run)) ?? {};
  if (!x || !y) return null;
  const [low, high] = panel.figure.layout.yaxis.range;
  const heights = places.map((place) => Math.max(low, Math.min(y[place], high)));
  const handles = ["Left end of the line", "Right end of the line"].map((label, i) => ({
    label,
    point: [x[places[i]], heights[i]],
  }));
  return {
    handles,
    byHandle: (i) => ({
      point: handles[i].point,
      loadAt: (to) => ({ grip: "line", at: heights.with(i, to[1]) }),
    }),
    byPointer: (point) => ({
      point,
      loadAt: (to) => ({ grip: "line", at: heights.map((height) => height + to[1] - point[1]) }),
    }),
  };
}

/**
 * A new house is a copy of the one that is nearest across, in all that the chart does not show.
 * @param {PanelSpec} panel
 * @param {RunNow} run
 * @param {{rows: Numbers, across: boolean}} spec
 * @param {{row: number}} chosen The house that has the handle. If there is no such row, the last.
 * @returns {Grips & {places: number[], chosen: number, rows: Numbers}}
 */
export function houses(panel, run, { rows, across }, chosen) {
  const trace = /** @type {LiveTrace} */ (
    liveTraces(panel).find(({ live }) => live.motion === "houses")
  );
  const { x, y } = trace;
  const own = rows.includes(chosen.row) ? rows.indexOf(chosen.row) : rows.length - 1;
  /** @type {(action: "move" | "add", source: number, point: Point) => Hold} */
  const hold = (action, source, point) => {
    const isNew = action === "add";
    chosen.row = isNew ? -1 : rows[source];
    const loadAt = (/** @type {Point} */ to) => {
      const at = [across ? to[0] : x[source], to[1]];
      const carried = { place: isNew ? rows.length : source, point: at };
      return { grip: `${action} ${rows[source]}`, at, carried };
    };
    return { point, loadAt, isNew };
  };
  const places = Array.from(rows, (_, place) => place).sort((a, b) => x[a] - x[b]);
  const least = (/** @type {(place: number) => number} */ size) =>
    places.reduce((best, place) => (size(place) < size(best) ? place : best));
  const point = run.carried?.point ?? [x[own], y[own]];
  return {
    places,
    rows,
    chosen: own,
    handles: [{ label: "Chosen house", point }],
    byHandle: () => hold("move", own, point),
    byPointer: (at, distance) => {
      const nearest = least((place) => distance(at, [x[place], y[place]]));
      const there = [x[nearest], y[nearest]];
      if (distance(at, there) <= REACH) return hold("move", nearest, there);
      return hold(
        "add",
        least((place) => Math.abs(x[place] - at[0])),
        at,
      );
    },
  };
}
