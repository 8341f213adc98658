// The timeline. It is drawn anew for each view, with at most one bar for each pixel of a lane,
// so neither the page nor a saved drawing grows with the run. Times are nanoseconds.

// Okabe and Ito's colours and three of Tol's, all made for colour-blind readers.
const threadColours = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288", "#ddcc33", "#882255", "#999933"];
const overheadColours = ["#444444", "#aaaaaa"];
const WIDTH = 1120, LEFT = 84, RIGHT = WIDTH - 16, STRIP = 12, SCORES = 130;

function formatTime(ns, step = ns / 1000, size = ns) {
  const [unit, name] = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"]].find(([unit]) => size >= unit) ?? [1, "ns"];
  return (ns / unit).toFixed(clamp(Math.ceil(Math.log10(unit / Math.max(step, 1)) - 1e-9), 0, 9)) + " " + name;
}

// firstIndex returns the first item that passes a test which all later ones pass too.
function firstIndex(items, test) {
  let low = 0, high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) high = middle; else low = middle + 1;
  }
  return low;
}

function unpack(panel) {
  for (const lane of panel.lanes) {
    const n = lane.spans;
    lane.spans = [];
    for (let i = 0, end = 0; i < n.length; i += 5) {
      const start = end + n[i];
      end = start + n[i + 1];
      lane.spans.push({start, end, activity: n[i + 2], busy: 1 - n[i + 3] / (n[i + 1] || 1), count: n[i + 4] + 1});
    }
  }
  const n = panel.moves ?? [];
  panel.moves = [];
  for (let i = 0, start = 0; i < n.length; i += 8) {
    start += n[i];
    const [transit, wait, activity, from, to, cause, count] = n.slice(i + 1, i + 8);
    panel.moves.push({start, transit, resumed: start + transit + wait, activity, from: panel.lanes[from], to: panel.lanes[to], cause: panel.causes[cause], count});
  }
  for (const score of panel.scores ??= []) {
    let at = 0;
    score.times = score.times.map(gap => at += gap);
    score.end = at;
  }
  const scores = new Map(panel.scores.map(score => [score.activity, score]));
  for (const span of panel.lanes.flatMap(lane => lane.spans)) {
    const score = scores.get(span.activity);
    if (score) score.end = Math.max(score.end, span.end);
  }
}

class Timeline {
  constructor(figure) {
    ({activities: this.activities, panels: this.panels} = dataOf(figure));
    this.activities ??= [];
    this.svg = figure.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    this.svg.setAttribute("font-family", "Helvetica, Arial, sans-serif");
    this.svg.setAttribute("font-size", 12);
    const used = [0, 0];
    for (const a of this.activities) {
      const colours = a.overhead ? overheadColours : threadColours;
      a.rank = used[+!!a.overhead]++;
      a.colour = colours[a.rank % colours.length];
    }
    this.panels.forEach(unpack);
    this.end = this.panels.flatMap(p => p.lanes).reduce((end, lane) => Math.max(end, lane.spans.at(-1)?.end ?? 0), 1);
    this.picked = null;
    this.layOut();
    this.show(0, this.end);
    control(figure, this.svg, this, false);
  }

  layOut() {
    const order = (a, b) => !!a.overhead - !!b.overhead || a.name.localeCompare(b.name, "en", {numeric: true});
    const named = this.activities.filter(a => a.overhead || a.rank < threadColours.length).sort(order);
    const more = this.activities.length - named.length;
    let x = LEFT, y = 4;
    this.legend = [...named, ...more ? [{name: "and more, in the same colours"}] : []].map(a => {
      const name = a.name.length > 44 ? a.name.slice(0, 22) + "…" + a.name.slice(-21) : a.name, width = 30 + 6.4 * name.length;
      if (x + width > RIGHT) [x, y] = [LEFT, y + 18];
      x += width;
      return {activity: a, name, x: x - width, y, width};
    });
    this.top = y += 40;
    for (const panel of this.panels) {
      // Of many cores, those that never ran are left out.
      const moved = new Set(panel.moves.flatMap(m => [m.from, m.to]));
      panel.shown = panel.lanes.filter(lane => panel.lanes.length <= 16 || lane.spans.length || moved.has(lane));
      const hidden = panel.lanes.length - panel.shown.length;
      panel.caption = [panel.title, hidden && `${hidden} idle cores are not shown`].filter(Boolean).join("; ");
      panel.top = y;
      if (panel.caption) y += 22;
      panel.strip = y;
      if (panel.moves.length) y += STRIP + 2;
      panel.height = this.panels.length > 1 ? clamp(Math.floor(200 / panel.shown.length), 2, 14) : clamp(Math.floor(640 / panel.shown.length), 3, 24);
      panel.shown.forEach((lane, i) => {
        lane.first = i === 0 || lane.kind !== panel.shown[i - 1].kind;
        if (lane.first && i > 0) y += 5;
        lane.y = y;
        y += panel.height;
      });
      y += 8;
    }
    const {scores, threshold} = this.panels[0] ?? {};
    if (scores?.length) {
      const values = scores.flatMap(s => s.values), top = values.reduce((a, b) => Math.max(a, b), 1.5 * threshold);
      this.scores = {y: y + 22, low: values.reduce((a, b) => Math.min(a, b), 0), high: Math.ceil(top * 10.5) / 10 || 1};
      y += 22 + SCORES + 4;
    }
    this.bottom = y;
    this.svg.setAttribute("viewBox", `0 0 ${WIDTH} ${y + 22}`);
  }

  x(time) { return LEFT + (time - this.from) * (RIGHT - LEFT) / this.span; }
  time(x) { return this.from + (x - LEFT) * this.span / (RIGHT - LEFT); }
  scoreY(value) { return this.scores.y + SCORES * (this.scores.high - value) / (this.scores.high - this.scores.low); }
  colour(activity) { return this.picked === null || this.picked === activity ? this.activities[activity].colour : "#dddddd"; }

  show(from, span) {
    [this.from, this.span] = [clamp(from, 0, this.end - span), span];
    this.svg.dataset.view = `${this.from} ${this.from + span}`;
    this.draw();
  }

  zoom(factor, {x} = {x: (LEFT + RIGHT) / 2}) {
    const span = clamp(this.span / factor, Math.min(50, this.end), this.end), at = this.time(clamp(x, LEFT, RIGHT));
    if (span === this.span) return false;
    this.show(at - (at - this.from) * span / this.span, span);
    return true;
  }

  pan(dx) { this.show(this.time(LEFT - dx), this.span); }

  add(tag, attributes, text) {
    const element = this.svg.appendChild(document.createElementNS(this.svg.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    if (text) element.textContent = text;
  }

  text(x, y, text, attributes) { this.add("text", {x: +x.toFixed(1), y, fill: "#222", ...attributes}, text); }

  // paths draws one path for each colour that draw gives its pen.
  paths(style, draw) {
    const paths = new Map([["#dddddd", ""]]);
    draw((colour, d) => paths.set(colour, (paths.get(colour) ?? "") + d));
    for (const [colour, d] of paths) if (d) this.add("path", {d, ...style(colour)});
  }

  draw() {
    this.svg.replaceChildren();
    this.add("rect", {width: WIDTH, height: this.bottom + 22, fill: "#fff"});
    for (const {activity, name, x, y} of this.legend) {
      if (activity.colour) this.add("rect", {x, y, width: 12, height: 12, fill: this.colour(this.activities.indexOf(activity))});
      this.text(x + (activity.colour ? 16 : 0), y + 10, name);
    }
    this.panels.forEach(panel => this.drawLanes(panel));
    this.drawAxis();
    for (const panel of this.panels) {
      if (panel.caption) this.text(LEFT, panel.top + 16, panel.caption, {"font-weight": "bold", stroke: "#fff", "stroke-width": 4, "paint-order": "stroke"});
      this.paths(fill => ({fill, class: "spans"}), pen => panel.shown.forEach(lane => this.drawSpans(pen, lane, panel.height - (panel.height > 3 ? 1 + (panel.height > 9) : 0))));
      this.drawMoves(panel);
    }
    if (this.scores) this.drawScores(this.panels[0]);
  }

  drawAxis() {
    const least = this.span / 9, power = 10 ** Math.floor(Math.log10(least));
    const step = Math.max(power * [1, 2, 5, 10].find(n => n * power >= least), 1);
    for (let n = Math.ceil(this.from / step); n * step <= this.from + this.span; n++) {
      const x = this.x(n * step), label = formatTime(n * step, step, this.from + this.span), anchor = {"text-anchor": x > RIGHT - 30 ? "end" : "middle"};
      this.add("path", {d: `M${x.toFixed(1)} ${this.top - 4}V${this.bottom + 2}`, stroke: "#d8d8d8"});
      this.text(x, this.top - 8, label, anchor);
      this.text(x, this.bottom + 15, label, anchor);
    }
  }

  drawLanes({shown, height, moves, strip}) {
    if (moves.length) this.text(LEFT - 6, strip + 10, "migrations", {"text-anchor": "end", fill: "#666", "font-size": 11});
    const every = Math.ceil(13 / height);
    let labelled = -Infinity;
    this.paths(fill => ({fill}), pen => shown.forEach((lane, i) => {
      pen("#f4f4f4", `M${LEFT} ${lane.y}H${RIGHT}v${height - (height > 9 ? 2 : 0)}H${LEFT}z`);
      const crowdsNext = shown.slice(i + 1, i + every).some(next => next.first);
      if (lane.first ? lane.y - labelled > 7 : lane.y - labelled >= (every > 1 ? 24 : 0) && !crowdsNext) {
        this.text(LEFT - 6, lane.y + height / 2 + 3, lane.name, {"text-anchor": "end", "font-size": 11});
        labelled = lane.y;
      }
    }));
  }

  // drawSpans makes a bar as high as the core was busy. Spans thinner than a pixel share a bar, of the longest one's colour.
  drawSpans(pen, {spans, y}, height) {
    const bar = (left, right, share, activity) => {
      const h = Math.max(height * Math.min(share, 1), Math.min(height, 3));
      pen(this.colour(activity), `M${+left.toFixed(1)} ${y + height}v${-h.toFixed(1)}H${+right.toFixed(1)}V${y + height}z`);
    };
    let pixel = null;
    const flush = () => pixel && bar(pixel.x, pixel.x + 1, pixel.busy, pixel.activity);
    for (let i = firstIndex(spans, s => s.end >= this.from); i < spans.length && spans[i].start < this.from + this.span; i++) {
      const s = spans[i], left = Math.max(this.x(s.start), LEFT), right = Math.min(this.x(s.end), RIGHT);
      if (right - left >= 1) {
        bar(left, right, s.busy, s.activity);
        continue;
      }
      for (let x = Math.floor(left); x === Math.floor(left) || x < right; x++) {
        if (pixel?.x !== x) {
          flush();
          pixel = {x, busy: 0, most: -1};
        }
        const busy = (Math.min(right, x + 1) - Math.max(left, x)) * s.busy, weight = busy + (s.activity === this.picked);
        pixel.busy += busy;
        if (weight > pixel.most) [pixel.most, pixel.activity] = [weight, s.activity];
      }
    }
    flush();
  }

  // drawMoves puts a tick in the strip for each migration and, if there are few, draws their ways.
  drawMoves(panel) {
    const {moves, strip, height} = panel, end = this.from + this.span;
    panel.visible = moves.filter(m => m.resumed >= this.from && m.start <= end && (this.picked === null || this.picked === m.activity));
    let last = -1;
    this.paths(stroke => ({stroke, class: "ticks"}), pen => {
      for (const m of panel.visible) {
        const x = Math.floor(this.x(m.start));
        if (x >= LEFT && x !== last) pen(this.colour(m.activity), `M${x + 0.5} ${strip + 1}v${STRIP - 2}`);
        last = x;
      }
    });
    // A long wait in a queue would be a long line across other work, so it is drawn only for a picked thread.
    const drawn = panel.visible.filter(m => this.picked !== null || this.x(m.resumed) - this.x(m.start + m.transit) < 40);
    const room = drawn.length && Math.min(this.x(drawn.at(-1).start) - this.x(drawn[0].start), WIDTH) / 6;
    panel.arrows = drawn.length > Math.max(room, 8) ? [] : drawn.map(move => {
      const along = time => move.from.y + height / 2 - 1 + (move.to.y - move.from.y) * (time - move.start) / (move.resumed - move.start || 1);
      const [start, stop] = [Math.max(move.start, this.from), Math.min(move.resumed, end)];
      return {move, x1: this.x(start), y1: along(start), x2: this.x(stop), y2: along(stop === move.start ? stop + 1 : stop), whole: stop === move.resumed};
    });
    this.paths(stroke => ({stroke, fill: "none", "stroke-width": 0.8, "stroke-opacity": 0.6}), pen => {
      for (const a of panel.arrows) pen("#000", `M${a.x1.toFixed(1)} ${a.y1.toFixed(1)}L${a.x2.toFixed(1)} ${a.y2.toFixed(1)}`);
    });
    this.paths(fill => ({fill}), pen => {
      for (const a of panel.arrows) if (a.whole) pen("#000", `M${(a.x2 - 2).toFixed(1)} ${a.y2.toFixed(1)}a2 2 0 0 0 4 0a2 2 0 0 0-4 0`);
    });
  }

  drawScores({scores, threshold}) {
    const {y, low, high} = this.scores, end = this.from + this.span;
    this.text(LEFT, y - 7, "Each thread's score", {"font-weight": "bold", stroke: "#fff", "stroke-width": 4, "paint-order": "stroke"});
    this.add("rect", {x: LEFT, y, width: RIGHT - LEFT, height: SCORES, fill: "none", stroke: "#bbb"});
    for (const value of [low, (low + high) / 2, high]) this.text(LEFT - 6, this.scoreY(value) + 4, String(+value.toPrecision(3)), {"text-anchor": "end", "font-size": 11});
    this.paths(stroke => ({stroke, fill: "none", "stroke-width": scores.length > 20 && this.picked === null ? 0.8 : 1.6, class: "scores"}), pen => {
      for (const s of scores) {
        if (s.end < this.from || s.times[0] > end) continue;
        let d = "";
        for (let i = Math.max(firstIndex(s.times, t => t > this.from) - 1, 0); s.times[i] <= end; i++) {
          const x = +Math.max(this.x(s.times[i]), LEFT).toFixed(1), y = +this.scoreY(s.values[i]).toFixed(1);
          d += d ? `H${x}V${y}` : `M${x} ${y}`;
        }
        pen(this.colour(s.activity), `${d}H${Math.min(this.x(s.end) + 1, RIGHT).toFixed(1)}`);
      }
    });
    if (!threshold) return;
    this.add("path", {d: `M${LEFT} ${this.scoreY(threshold).toFixed(1)}H${RIGHT}`, stroke: "#000", "stroke-dasharray": "5 4"});
    this.text(RIGHT, y - 7, `- - -  threshold ${threshold}`, {"text-anchor": "end", stroke: "#fff", "stroke-width": 4, "paint-order": "stroke"});
  }

  // find returns the activity under the pointer and what to say of it, or undefined.
  find(event) {
    const {x, y} = pointIn(this.svg, event), time = this.time(x), slack = 3 * this.span / (RIGHT - LEFT);
    const key = this.legend.find(k => k.activity.colour && x >= k.x && x < k.x + k.width && y >= k.y - 3 && y < k.y + 15);
    if (key) return {activity: this.activities.indexOf(key.activity), text: "Click to pick it out"};
    if (x < LEFT - 3 || x > RIGHT + 3) return;
    const nearest = (items, distance, limit) => items.reduce((best, item) => distance(item) <= best.distance ? {item, distance: distance(item)} : best, {distance: limit}).item;
    for (const panel of this.panels) {
      const move = y >= panel.strip && y < panel.strip + STRIP && nearest(panel.visible, m => Math.abs(m.start - time), slack) ||
        nearest(panel.arrows, a => distanceToLine(x, y, a), 2.5)?.move;
      if (move) return this.describeMove(move);
      const lane = panel.shown.find(lane => y >= lane.y && y < lane.y + panel.height);
      if (!lane) continue;
      const i = firstIndex(lane.spans, s => s.end > time);
      const span = nearest(lane.spans.slice(Math.max(i - 1, 0), i + 1), s => Math.max(s.start - time, time - s.end, 0), slack);
      return span && this.describeSpan(span, lane);
    }
    if (!this.scores) return;
    const valueOf = s => s.values[Math.max(firstIndex(s.times, t => t > time) - 1, 0)];
    const live = this.panels[0].scores.filter(s => s.times[0] <= time + slack && time <= s.end + slack);
    const score = nearest(live, s => Math.abs(this.scoreY(valueOf(s)) - y), 10);
    return score && {activity: score.activity, text: `score ${valueOf(score)} at ${this.instant(time)}`};
  }

  instant(time) { return formatTime(time, this.span / 1000, this.from + this.span); }

  describeSpan(s, lane) {
    const merged = s.count > 1 ? `\nThinned out: ${s.count.toLocaleString("en")} turns merged, mostly this one's; ${Math.round(100 * s.busy)}% busy` : "";
    return {activity: s.activity, text: `on ${lane.name} for ${formatTime(s.end - s.start)}, from ${this.instant(s.start)}${merged}`};
  }

  describeMove(m) {
    const [reason, call] = m.cause;
    return {activity: m.activity, text: [
      `migrated from ${m.from.name} to ${m.to.name} at ${this.instant(m.start)}`, `why: ${reason || "the policy gave no reason"}`, call && `call: ${call}`,
      `${formatTime(m.transit)} in transit, then ${formatTime(m.resumed - m.start - m.transit)} waiting for a core`,
      m.count > 1 && `Thinned out: ${(m.count - 1).toLocaleString("en")} more left this core soon after`,
    ].filter(Boolean).join("\n")};
  }

  tip(event) {
    const found = this.find(event);
    return found && `${this.activities[found.activity].name}\n${found.text}`;
  }

  click(event) {
    const activity = this.find(event)?.activity ?? null;
    this.picked = activity === this.picked ? null : activity;
    this.draw();
  }
}

function distanceToLine(x, y, {x1, y1, x2, y2}) {
  const dx = x2 - x1, dy = y2 - y1, along = clamp(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(x - x1 - along * dx, y - y1 - along * dy);
}

for (const figure of document.querySelectorAll("figure.timeline")) new Timeline(figure);
