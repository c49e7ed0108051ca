// Plotly itself, and how the player dresses its figures.

import { element } from "./dom.js";
import { webglText } from "./format.js";

/**
 * Streamlit puts its own copy in window.Plotly, so this one is kept private.
 * @type {PlotlyJson}
 */
export const Plotly = await new Promise((resolve, reject) => {
  const src = new URL("plotly.min.js", import.meta.url);
  const onload = () => {
    const loaded = Reflect.get(window, "Plotly");
    if (loaded) resolve(loaded);
    else reject(new Error("Plotly arrived, but did not start."));
  };
  document.head.append(element("script", { src, onload, onerror: reject }));
});

/**
 * A copy of a layout that Plotly may change, in the colours and the font around `node`.
 * @type {(layout: PlotlyJson, node: HTMLElement) => PlotlyJson}
 */
export function dressed(layout, node) {
  const copy = structuredClone(layout);
  for (const axis of ["xaxis", "yaxis", "zaxis"]) {
    const title = copy.scene?.[axis].title;
    if (title) title.text = webglText(title.text);
  }
  return { ...copy, template: { layout: theme(getComputedStyle(node)) } };
}

/** @param {CSSStyleDeclaration} style */
function theme(style) {
  const background = style.getPropertyValue("--st-background-color");
  const size = Number.parseFloat(style.fontSize);
  const axis = {
    gridcolor: "rgba(133,146,163,0.22)",
    automargin: true,
    title: { standoff: size - 6 },
  };
  const wall = {
    gridcolor: "rgb(150,158,170)",
    tickfont: { size: size - 2 },
    title: { font: { size } },
  };
  return {
    font: { color: style.color, family: style.fontFamily, size },
    paper_bgcolor: background,
    plot_bgcolor: background,
    hovermode: "closest",
    legend: { itemclick: false, itemdoubleclick: false },
    hoverlabel: { font: { size } },
    xaxis: axis,
    yaxis: axis,
    scene: { xaxis: wall, yaxis: wall, zaxis: wall },
  };
}
