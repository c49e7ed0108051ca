// One Plotly chart. At rest it holds real traces; in motion they are hidden and painted over.

import { element, onRelease } from "./dom.js";
import { clear, paintSurface, paintTrace } from "./overlay.js";
import { coordinates } from "./scene.js";

// Streamlit puts its own copy in window.Plotly, so this one is kept private.
const Plotly = await new Promise((resolve, reject) => {
  const src = new URL("plotly.min.js", import.meta.url);
  const onload = () => resolve(window.Plotly);
  document.head.append(element("script", { src, onload, onerror: reject }));
});

export class Chart {
  plot = element("div", { class: "rp-plot" });
  canvas = element("canvas");
  node = element("div", { class: "rp-chart" }, this.plot, this.canvas);
  zoom = {};

  constructor() {
    this.sizes = new ResizeObserver(() => this.resize());
    this.sizes.observe(this.node);
    // Redrawing would cancel a rotation or a box zoom, so it waits for the hand to let go.
    this.node.addEventListener("pointerdown", () => this.hold(), true);
  }

  hold() {
    this.held = true;
    onRelease(() => {
      this.held = false;
      setTimeout(() => this.waiting && this.draw());
    });
  }

  // Draw real traces for these lanes' current frames.
  settle(panel, lanes, config) {
    Object.assign(this, { panel, lanes, config, moving: false });
    if (!panel.figure.layout.scene) return this.draw();
    // WebGL can be slow, so the flat charts reach the screen first.
    requestAnimationFrame(() => setTimeout(() => this.panel === panel && this.draw()));
  }

  draw() {
    this.waiting = this.held;
    if (this.held || !this.node.isConnected) return;
    const { figure, about } = this.panel;
    const camera = this.plot._fullLayout?.scene?._scene?.getCamera();
    const layout = { ...structuredClone(figure.layout), ...this.theme(), ...this.size() };
    if (about !== this.about) this.zoom = {};
    else if (camera && layout.scene) layout.scene.camera = camera;
    for (const [axis, range] of Object.entries(this.zoom)) layout[axis].range = [...range];
    this.about = about;
    const data = figure.data.map(({ live, ...trace }, index) => {
      if (!live) return trace;
      const uid = `live${index}`;
      const hidden = this.moving && live.side ? { opacity: 0 } : {};
      return { ...trace, uid, ...hidden, ...coordinates({ ...trace, live }, this.lanes[live.lane]) };
    });
    const first = !this.plot.on;
    this.drawn = Plotly.react(this.plot, data, layout, this.plotConfig());
    if (first) {
      this.plot.on("plotly_relayout", (change) => this.keepZoom(change));
      this.plot.on("plotly_doubleclick", () => this.resetView());
    }
    this.surfaceHidden = this.moving;
    this.node.classList.toggle("rp-moving", this.moving);
    this.node.classList.remove("rp-waiting");
    if (this.moving) this.paint(this.painted);
    else clear(this.canvas);
  }

  // Paint these lanes' current frames over the chart.
  paint(lanes) {
    const layout = this.plot._fullLayout;
    const traces = this.panel.figure.data.filter((trace) => trace.live);
    const points = traces.map((trace) => coordinates(trace, lanes[trace.live.lane]));
    this.node.classList.toggle("rp-waiting", points.includes(null));
    if (!layout || points.includes(null) || this.about !== this.panel.about) return;
    Object.assign(this, { painted: lanes, moving: true });
    this.node.classList.add("rp-moving");
    const pen = clear(this.canvas);
    traces.forEach((trace, i) => (layout.scene ? paintSurface : paintTrace)(pen, layout, trace, points[i]));
    if (layout.scene && !this.surfaceHidden && !this.held) {
      this.surfaceHidden = true;
      // After this frame is on screen: WebGL can be slow, and the other charts should not wait.
      setTimeout(() => this.moving && this.draw());
    }
  }

  keepZoom(change) {
    for (const axis of ["xaxis", "yaxis"]) {
      if (Object.keys(change).some((key) => key.startsWith(`${axis}.range`))) {
        this.zoom[axis] = [...this.plot._fullLayout[axis].range];
      }
    }
  }

  resetView() {
    this.about = null;
    setTimeout(() => this.draw());
  }

  plotConfig() {
    const reset = { name: "Reset view", icon: Plotly.Icons.home, click: () => this.resetView() };
    const tools = this.panel.figure.layout.scene ? [] : ["zoom2d", "pan2d"];
    if (this.tools?.[0].length !== tools.length + 2) this.tools = [["toImage", ...tools, reset]];
    const image = { ...this.config.toImageButtonOptions, filename: this.panel.title };
    const fixed = { doubleClick: false, showTips: false, modeBarButtons: this.tools };
    return { ...this.config, ...fixed, toImageButtonOptions: image };
  }

  theme() {
    const style = getComputedStyle(this.node);
    const background = style.getPropertyValue("--st-background-color");
    const axis = { gridcolor: "rgba(133,146,163,0.22)", automargin: true, title: { standoff: 6 } };
    const size = window.innerWidth > 1700 ? 15 : 12;
    const wall = { gridcolor: "rgb(150,158,170)", tickfont: { size: size - 2 }, title: { font: { size } } };
    const layout = {
      font: { color: style.color, family: style.fontFamily, size },
      paper_bgcolor: background,
      plot_bgcolor: background,
      hovermode: "closest",
      legend: { itemclick: false, itemdoubleclick: false },
      xaxis: axis,
      yaxis: axis,
      scene: { xaxis: wall, yaxis: wall, zaxis: wall },
    };
    return { template: { layout } };
  }

  size() {
    return { width: Math.max(this.node.clientWidth, 60), height: Math.max(this.node.clientHeight, 60) };
  }

  resize() {
    const drawn = this.plot._fullLayout;
    const { width, height } = this.size();
    if (drawn && this.node.clientWidth && (drawn.width !== width || drawn.height !== height)) this.draw();
  }

  remove() {
    this.sizes.disconnect();
    this.moving = this.waiting = false;
    this.drawn?.then(() => Plotly.purge(this.plot));
  }
}
