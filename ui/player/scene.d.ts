// What Python sends to the player. It is put together in message.py.

type Numbers = Float32Array | Float64Array;

/** The part of a figure or a configuration that only Plotly needs to understand. */
type PlotlyJson = Record<string, any>;

interface Scene {
  layout: "train" | "scaling" | "curves";
  /** A run with more steps than this plays in logarithmic time. */
  longRun: number;
  step: Setting;
  iterations: (Setting & { otherwise: number }) | null;
  sliders: SliderSpec[];
  runs: Run[];
  panels: PanelSpec[];
  equation: Equation | null;
  config: PlotlyJson;
  /** The id of the latest edit that this scene includes. */
  lastEdit: string;
  /** Changes when the server starts a new session for this tab. */
  visit: string;
  hasWebgl: boolean;
}

type Setting = { name: string; value: number | null };
type Equation = { target: string; terms: string[]; more: string; digits: number };
type Verdict = { kind: string; text: string };

/** One run's frames, as named columns. A column may hold several numbers for each frame. */
type Frames = Record<string, Numbers>;

/** Frames for each of the slider's stops, end to end. */
type Previews = { frames: Frames; verdicts: Verdict[] };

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
  figure: { data: Trace[]; layout: PlotlyJson };
}

type Control = { name: string; label: string; value: string | boolean; options: string[][] | null };
type Trace = PlotlyJson & { live?: Path | Blend };
type LiveTrace = PlotlyJson & { live: Path | Blend };

/** Two columns against each other: every frame, those so far, or the current one. */
interface Path {
  motion: "whole" | "trail" | "head";
  run: number;
  x: string;
  y: string;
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
