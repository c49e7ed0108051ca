// What Python sends to the player. It is put together in message.py.

type Numbers = Float32Array | Float64Array;

/** The part of a figure or a configuration that only Plotly needs to understand. */
type PlotlyJson = Record<string, any>;

interface Scene {
  layout: "train" | "scaling" | "curves" | "contest";
  /** What the steps are counted in: "step", or "pass". */
  unit: string;
  /** A run with more steps than this plays in logarithmic time. */
  longRun: number;
  step: Setting;
  iterations: (Setting & { otherwise: number | null }) | null;
  sliders: SliderSpec[];
  controls: Control[];
  runs: Run[];
  panels: PanelSpec[];
  equation: Equation | null;
  hand: HandSpec | null;
  config: PlotlyJson;
  /** The id of the latest edit that this scene includes. */
  lastEdit: string;
  /** Changes when the server starts a new session for this tab. */
  visit: string;
  hasWebgl: boolean;
  /** What a request for a sheet carries: the tab's secret, and which settings this scene shows. */
  secret: string;
  version: string;
}

interface HandSpec {
  mode: "" | "line" | "houses";
  errors: string;
  sentence: string;
  sliders: WeightSpec[];
  has_start: boolean;
  edits: number;
}

/** `place` is among all the parameters, and `column` among the equation's numbers. */
type WeightSpec = { place: number; column: number; label: string; low: number; high: number };

/** The run at a grid of places that a hand could carry something to, end to end. */
type Sheet = { axes: Numbers[]; frames: Frames };

/** What a hand can do on a chart. */
type TouchSpec =
  | { kind: "ball" }
  | { kind: "stop"; step: number; cost: number }
  | { kind: "line"; handles: number[] }
  | { kind: "houses"; rows: Numbers; across: boolean };

type Setting = { name: string; value: number | null };
type Equation = { target: string; terms: string[]; more: string; digits: number };
type Verdict = { kind: string; text: string };

/** One run's frames, as named columns. A column may hold several numbers for each frame. */
type Frames = Record<string, Numbers>;

/** Frames for each of the slider's stops, end to end. */
type Previews = { frames: Frames; verdicts: (Verdict | null)[] };

interface Run {
  label: string;
  colour: string;
  frames: Frames;
  verdict: Verdict | null;
  slider: number | null;
  previews: Previews | null;
}

interface SliderSpec {
  name: string;
  /** Which run it is for, if there are two sliders. */
  side: string;
  colour: string;
  text: string;
  stop: number;
  stops: string[];
  /** Empty while an exercise hides it. */
  suggested: string;
  following: boolean;
  /** `at` runs from 0 to 1 along the slider. */
  limits: { at: number; text: string }[];
}

interface PanelSpec {
  title: string;
  note: string;
  /** The zoom and the camera are kept for as long as this stays the same. */
  about: string;
  controls: Control[];
  touch: TouchSpec | null;
  figure: { data: Trace[]; layout: PlotlyJson };
}

type Control = { name: string; label: string; value: string | boolean; options: string[][] | null };
type Live = Path | Blend | Errors | Houses;
type Trace = PlotlyJson & { live?: Live };
type LiveTrace = PlotlyJson & { live: Live };

/**
 * Columns against each other: at every frame, at those so far, or at the current one, which for
 * "frame" holds several points.
 */
interface Path {
  motion: "whole" | "trail" | "head" | "frame";
  run: number;
  x: string;
  y: string;
  z?: string;
  /** It is left out, and the rest of the chart goes on, where a preview lacks its columns. */
  optional?: boolean;
  /** The step at which it stops following the run. */
  last?: number | null;
  /** Where the first frame is drawn on a log axis, which has no zero. */
  leftmost?: number;
}

/** Fixed shapes, added up in the amounts that the current frame gives. */
interface Blend {
  motion: "blend";
  run: number;
  amounts: string;
  shapes: Numbers;
  bounds: [number, number];
  /** For a surface, the points along one side of its square grid. */
  side?: number;
}

/** From each of the trace's own points to a blend's height there, as a segment or a square. */
interface Errors extends Omit<Blend, "motion"> {
  motion: "errors";
  squares: boolean;
}

/** The trace's own points, one of which a hand may be carrying. */
interface Houses {
  motion: "houses";
  run: number;
}
