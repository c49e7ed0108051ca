// Moving traces are painted on a canvas over the chart, which is many times faster than Plotly
// redrawing them. The positions come from Plotly's own axes and camera.

const DASHES = { solid: [], dash: [9, 9], dot: [3, 3], dashdot: [9, 3, 3, 3] };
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
  const points = Array.from(y, (_, i) => {
    const across = xaxis.l2p(xaxis.c2l(x[i], true));
    const down = yaxis.l2p(yaxis.c2l(y[i], true));
    const shrink = Math.min(1, FAR / Math.max(Math.abs(across), Math.abs(down)));
    return [xaxis._offset + across * shrink, yaxis._offset + down * shrink];
  });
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
    points.forEach((point) => pen.lineTo(...point));
    pen.stroke();
  }
  if (trace.mode.includes("markers")) {
    const { color, size, opacity = 1 } = trace.marker;
    Object.assign(pen, { fillStyle: color, globalAlpha: opacity });
    for (const point of points) {
      pen.beginPath();
      pen.arc(...point, size / 2, 0, 2 * Math.PI);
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
    const visible = cut(cut(cell, floor, 1), ceiling, -1).map(toPixel);
    visible.forEach((point, i) => (i ? pen.lineTo(...point) : pen.moveTo(...point)));
    pen.closePath();
  }
  Object.assign(pen, { fillStyle: trace.color, globalAlpha: trace.opacity });
  pen.fill();
  pen.restore();
}

// The part of a polygon above a height (direction 1) or below it (-1).
function cut(polygon, height, direction) {
  const inside = (point) => (point[2] - height) * direction >= 0;
  return polygon.flatMap((point, i) => {
    const next = polygon[(i + 1) % polygon.length];
    const kept = inside(point) ? [point] : [];
    if (inside(point) === inside(next)) return kept;
    const share = (height - point[2]) / (next[2] - point[2]);
    return [...kept, point.map((value, axis) => value + share * (next[axis] - value))];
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
