// Moving traces are painted on a canvas over the chart, which is many times faster than Plotly
// redrawing them. The positions come from Plotly's own axes and camera.

const DASHES = { solid: [], dash: [9, 9], dot: [3, 3], dashdot: [9, 3, 3, 3] };
const DIAMOND = [[0.65, 0], [0, 0.65], [-0.65, 0], [0, -0.65]];
const FAR = 20000; // pixels; a canvas misdraws points much further off than this

export function clear(canvas) {
  const ratio = window.devicePixelRatio;
  const width = Math.round(canvas.clientWidth * ratio);
  const height = Math.round(canvas.clientHeight * ratio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return pen;
}

export function paintTrace(pen, { xaxis, yaxis }, trace, { x, y }) {
  const points = Array.from(y, (_, i) => [
    xaxis._offset + xaxis.l2p(xaxis.c2l(x[i], true)),
    yaxis._offset + yaxis.l2p(yaxis.c2l(y[i], true)),
  ]);
  pen.save();
  pen.beginPath();
  pen.rect(xaxis._offset, yaxis._offset, xaxis._length, yaxis._length);
  pen.clip();
  if (trace.mode.includes("lines")) {
    const { color, width, dash } = trace.line;
    Object.assign(pen, { strokeStyle: color, lineWidth: width, lineJoin: "round" });
    pen.globalAlpha = trace.opacity ?? 1;
    pen.setLineDash(DASHES[dash]);
    pen.beginPath();
    // What is cut off is replaced by a stretch along the cut, far outside the chart.
    const near = [0, 1].reduce((line, axis) => cut(cut(line, axis, -FAR, 1), axis, FAR, -1), points);
    near.forEach((point) => pen.lineTo(...point));
    pen.stroke();
  }
  if (trace.mode.includes("markers")) {
    const { color, size, symbol, opacity } = trace.marker;
    Object.assign(pen, { fillStyle: color, globalAlpha: opacity });
    for (const [across, down] of points) {
      pen.beginPath();
      if (symbol === "diamond") {
        for (const [dx, dy] of DIAMOND) pen.lineTo(across + dx * size, down + dy * size);
      } else pen.arc(across, down, size / 2, 0, 2 * Math.PI);
      pen.fill();
    }
  }
  pen.restore();
}

export function paintSurface(pen, layout, trace, { z }) {
  const toPixel = projector(layout);
  if (!toPixel) return;
  const { side } = trace.live;
  const [floor, ceiling] = layout.scene.zaxis.range;
  pen.save();
  pen.beginPath();
  for (let corner = 0; corner < side * (side - 1); corner++) {
    if (corner % side === side - 1) continue;
    const cell = [corner, corner + 1, corner + side + 1, corner + side].map((i) => [
      trace.x[i],
      trace.y[i],
      z[i],
    ]);
    const above = cut([...cell, cell[0]], 2, floor, 1);
    const visible = cut([...above, ...above.slice(0, 1)], 2, ceiling, -1).map(toPixel);
    visible.forEach((point, i) => (i ? pen.lineTo(...point) : pen.moveTo(...point)));
    pen.closePath();
  }
  Object.assign(pen, { fillStyle: trace.color, globalAlpha: trace.opacity });
  pen.fill();
  pen.restore();
}

// The part of a line that is above a bound (direction 1) or below it (-1), along one axis.
function cut(line, axis, bound, direction) {
  const inside = (point) => (point[axis] - bound) * direction >= 0;
  return line.flatMap((point, i) => {
    const next = line[i + 1] ?? point;
    const kept = inside(point) ? [point] : [];
    if (inside(point) === inside(next)) return kept;
    const [from, to] = inside(point) ? [point, next] : [next, point];
    const share = (bound - from[axis]) / (to[axis] - from[axis]);
    return [...kept, from.map((value, each) => value + share * (to[each] - value))];
  });
}

function projector({ scene, _size: area }) {
  const camera = scene._scene?.glplot?.cameraParams;
  if (!camera) return null;
  const times = (matrix, vector) =>
    vector.map((_, row) => vector.reduce((sum, value, i) => sum + matrix[4 * i + row] * value, 0));
  return (point) => {
    const scaled = [...point.map((value, axis) => value * scene._scene.dataScale[axis]), 1];
    const [x, y, , w] = times(camera.projection, times(camera.view, times(camera.model, scaled)));
    return [area.l + (area.w * (1 + x / w)) / 2, area.t + (area.h * (1 - y / w)) / 2];
  };
}
