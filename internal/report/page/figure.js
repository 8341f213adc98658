"use strict";
// What every figure has: a tip, zooming, and saving as SVG. Text only ever enters the page as textContent.

const tip = document.getElementById("tip");

function showTip(event, text) {
  tip.hidden = !text;
  if (!text) return;
  tip.textContent = text;
  const {clientWidth, clientHeight} = document.documentElement;
  const beside = (at, size, limit) => at + 14 + size > limit ? Math.max(at - 14 - size, 0) : at + 14;
  tip.style.left = "0";
  tip.style.left = beside(event.clientX, tip.offsetWidth, clientWidth) + "px";
  tip.style.top = beside(event.clientY, tip.offsetHeight, clientHeight) + "px";
}

const clamp = (n, low, high) => Math.min(Math.max(n, low), high);

const dataOf = figure => JSON.parse(figure.querySelector("script").textContent);

// pointIn returns where an event happened, in the units of a drawing.
const pointIn = (svg, event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

function svgText(svg) {
  const copy = svg.cloneNode(true), box = svg.viewBox.baseVal;
  copy.setAttribute("width", box.width);
  copy.setAttribute("height", box.height);
  return new XMLSerializer().serializeToString(copy);
}

function save(figure, svg) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([svgText(svg)], {type: "image/svg+xml"}));
  link.download = (figure.dataset.name.replace(/\W+/g, "-").replace(/^-|-$/g, "").toLowerCase() || "chart") + ".svg";
  link.click();
  URL.revokeObjectURL(link.href);
}

// control gives a figure its buttons and gestures. The view has zoom(factor, point), which says
// whether anything changed, pan(dx, dy), tip(event), and perhaps click(event).
function control(figure, svg, view, wheelNeedsControl) {
  const tools = figure.appendChild(document.createElement("div"));
  tools.className = "tools";
  const reset = () => view.zoom(0);
  for (const [name, text, action] of [
    ["zoom in", "+", () => view.zoom(2)], ["zoom out", "−", () => view.zoom(0.5)],
    ["show all", "all", reset], ["save as SVG", "save SVG", () => save(figure, svg)],
  ]) {
    Object.assign(tools.appendChild(document.createElement("button")), {title: name, ariaLabel: name, textContent: text, onclick: action});
  }
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", figure.dataset.name);
  svg.addEventListener("wheel", event => {
    if (wheelNeedsControl && !event.ctrlKey) return;
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    if (view.zoom(2 ** (-pixels / 200), pointIn(svg, event))) event.preventDefault();
  }, {passive: false});
  let drag = null;
  svg.onpointerdown = event => { drag = {last: event, moved: false}; };
  svg.onpointermove = event => {
    if (!drag || !event.buttons) return showTip(event, view.tip(event));
    if (!drag.moved && Math.hypot(event.clientX - drag.last.clientX, event.clientY - drag.last.clientY) < 4) return;
    const from = pointIn(svg, drag.last), to = pointIn(svg, event);
    svg.setPointerCapture(event.pointerId);
    view.pan(to.x - from.x, to.y - from.y);
    drag = {last: event, moved: true};
    tip.hidden = true;
  };
  svg.onpointerup = event => {
    if (drag && !drag.moved) view.click?.(event);
    drag = null;
  };
  svg.onpointerleave = () => { tip.hidden = true; };
  svg.ondblclick = reset;
}

// A chart is drawn already. Its marks are the last elements with a tag, in the order of their tips.
for (const figure of document.querySelectorAll("figure.chart")) {
  const svg = figure.querySelector("svg"), {tag, tips} = dataOf(figure);
  const marks = [...svg.querySelectorAll(tag)].slice(-tips.length);
  const tipOf = new Map(marks.map((mark, i) => [mark, tips[i]]));
  const box = svg.viewBox.baseVal, {width, height} = box;
  const place = (x, y, w) => {
    const h = w * height / width;
    svg.setAttribute("viewBox", [clamp(x, 0, width - w), clamp(y, 0, height - h), w, h].join(" "));
  };
  control(figure, svg, {
    zoom(factor, {x, y} = {x: box.x + box.width / 2, y: box.y + box.height / 2}) {
      const w = clamp(box.width / factor, width / 32, width), scale = w / box.width;
      place(x - (x - box.x) * scale, y - (y - box.y) * scale, w);
      return true;
    },
    pan: (dx, dy) => place(box.x - dx, box.y - dy, box.width),
    tip: event => tipOf.get(event.target),
  }, true);
}
