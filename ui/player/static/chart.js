// One Plotly chart. At rest it holds real traces; in motion they are hidden and painted over.

import { element, onRelease } from "./dom.js";
import { aspectOf } from "./geometry.js";
import { clear, paintTrace } from "./overlay.js";
import { dressed, Plotly } from "./plotly.js";
import { coordinates, liveTraces } from "./scene.js";

/** @import { Layout } from "./geometry.js" */
/** @import { RunNow } from "./scene.js" */

export class Chart {
  /** @type {HTMLElement & {_fullLayout?: Layout, on?: (event: string, handler: Function) => void}} */
  plot = element("div", { class: "rp-plot" });
  canvas = element("canvas");
  node = element("div", { class: "rp-chart" }, this.plot, this.canvas);
  /** @type {Record<string, number[]>} */
  zoom = {};
  /** @type {RunNow[]} as they were when the chart last came to rest */
  runs = [];
  /** @type {RunNow[]} as they are on the canvas */
  painted = [];
  about = ""; // what the zoom and the camera belong to
  held = false; // a hand is on the chart
  waiting = false; // to be drawn when that hand lets go
  moving = false;
  surfaceHidden = false;

  /**
   * @param {PanelSpec} panel
   * @param {PlotlyJson} config
   * @param {() => void} onLayout Called when the axes may have moved.
   */
  constructor(panel, config, onLayout) {
    this.onLayout = onLayout;
    this.panel = panel;
    this.config = config;
    this.sizes = new ResizeObserver(() => this.resize());
    this.sizes.observe(this.node);
    // Redrawing would cancel a rotation or a box zoom, so it waits for the hand to let go.
    this.plot.addEventListener("pointerdown", () => this.hold(), true);
  }

  hold() {
    this.held = true;
    onRelease(() => {
      this.held = false;
      setTimeout(() => this.waiting && this.draw());
    });
  }

  /**
   * Draw real traces for these runs' current frames.
   * @type {(panel: PanelSpec, runs: RunNow[]) => void}
   */
  settle(panel, runs) {
    this.panel = panel;
    this.runs = runs;
    this.moving = false;
    if (!panel.figure.layout.scene) return this.draw();
    // WebGL can be slow, so the flat charts reach the screen first.
    requestAnimationFrame(() => setTimeout(() => this.panel === panel && this.draw()));
  }

  draw() {
    this.waiting = this.held;
    if (this.held || !this.node.isConnected) return;
    const { figure, about } = this.panel;
    const camera = this.plot._fullLayout?.scene?._scene?.getCamera();
    const layout = Object.assign(dressed(figure.layout, this.node), this.size());
    if (about !== this.about) this.zoom = {};
    else if (camera && layout.scene) layout.scene.camera = camera;
    for (const [axis, range] of Object.entries(this.zoom)) layout[axis].range = [...range];
    this.about = about;
    if (this.panel.touch && this.panel.touch.kind !== "stop") layout.dragmode = false;
    const aspect = aspectOf(this.plot._fullLayout);
    const first = !this.plot.on;
    this.drawn = Plotly.react(this.plot, this.traces(), layout, this.plotConfig());
    if (first) {
      this.plot.on?.("plotly_relayout", this.keepZoom.bind(this));
      this.plot.on?.("plotly_doubleclick", () => this.resetView());
    }
    // Squares are square on screen, so they can only be drawn once the axes are known.
    const hasSquares = liveTraces(this.panel).some(({ live }) => "squares" in live && live.squares);
    if (hasSquares && aspect !== aspectOf(this.plot._fullLayout)) {
      this.drawn = Plotly.react(this.plot, this.traces(), layout, this.plotConfig());
    }
    this.onLayout();
    this.drawn.then(this.onLayout); // long labels move the axes a moment later
    this.surfaceHidden = this.moving;
    this.node.classList.toggle("rp-moving", this.moving);
    this.node.classList.remove("rp-waiting");
    if (this.moving) this.paint(this.painted);
    else if (this.painted.length) {
      this.painted = [];
      clear(this.canvas); // which makes the browser lay the page out, so only if there is ink
    }
  }

  traces() {
    const aspect = aspectOf(this.plot._fullLayout);
    return this.panel.figure.data.map(({ live, ...trace }, index) => {
      if (!live) return trace;
      // The style sheet hides a moving trace by its uid, but it cannot reach into WebGL.
      const hidden = this.moving && trace.type.endsWith("3d") ? { opacity: 0 } : {};
      const points = coordinates({ ...trace, live }, this.runs[live.run], aspect);
      return { ...trace, uid: `live${index}`, ...hidden, ...points };
    });
  }

  /**
   * Paint these runs' current frames over the chart.
   * @param {RunNow[]} runs
   */
  paint(runs) {
    const layout = this.plot._fullLayout;
    const traces = liveTraces(this.panel);
    const points = traces.map((trace) =>
      coordinates(trace, runs[trace.live.run], aspectOf(layout)),
    );
    this.node.classList.toggle("rp-waiting", points.includes(null));
    if (!layout || points.includes(null) || this.about !== this.panel.about) return;
    this.painted = runs;
    this.moving = true;
    this.node.classList.add("rp-moving");
    const pen = clear(this.canvas);
    for (const [i, trace] of traces.entries()) paintTrace(pen, layout, { ...trace, ...points[i] });
    if (layout.scene && !this.surfaceHidden && !this.held) {
      this.surfaceHidden = true;
      // After this frame is on screen: WebGL can be slow, and the other charts should not wait.
      setTimeout(() => this.moving && this.draw());
    }
  }

  /** @param {PlotlyJson} change */
  keepZoom(change) {
    const layout = this.plot._fullLayout;
    for (const axis of /** @type {const} */ (["xaxis", "yaxis"])) {
      if (layout && Object.keys(change).some((key) => key.startsWith(`${axis}.range`))) {
        this.zoom[axis] = [...layout[axis].range];
        if (this.panel.touch) setTimeout(() => this.draw()); // which gives it back to the hand
      }
    }
  }

  resetView() {
    this.about = "";
    setTimeout(() => this.draw());
  }

  plotConfig() {
    const reset = { name: "Reset view", icon: Plotly.Icons.home, click: () => this.resetView() };
    const tools = this.panel.figure.layout.scene ? [] : ["zoom2d", "pan2d"];
    // Plotly starts the chart afresh if it is given a button that it has not seen.
    if (this.tools?.[0].length !== tools.length + 2) this.tools = [["toImage", ...tools, reset]];
    const image = { ...this.config.toImageButtonOptions, filename: this.panel.title };
    const fixed = { doubleClick: false, showTips: false, modeBarButtons: this.tools };
    return { ...this.config, ...fixed, toImageButtonOptions: image };
  }

  size() {
    const { clientWidth, clientHeight } = this.node;
    return { width: Math.max(clientWidth, 60), height: Math.max(clientHeight, 60) };
  }

  resize() {
    const drawn = this.plot._fullLayout;
    if (!drawn || !this.node.clientWidth) return;
    const { width, height } = this.size();
    if (drawn.width !== width || drawn.height !== height) this.draw();
  }

  remove() {
    this.sizes.disconnect();
    this.moving = this.waiting = false;
    this.drawn?.then(() => Plotly.purge(this.plot));
  }
}
