// Draws a scene that Python has finished (see scene.py). It knows no mathematics and no lesson.

const CONFIG = { displayModeBar: false, showTips: false, scrollZoom: false, plotGlPixelRatio: devicePixelRatio };
const REPORT_AFTER_MS = 250; // so that a run of key presses makes one request
const PLAY_MS = 7000; // a whole sweep, unless its stops are too few to fill the time
const CALM_MS = 1500, CALM_JUMPS = 6; // how play goes for those who ask for less motion
const GRAB_PIXELS = 14;
const STEP_KEYS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, End: Infinity, ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -Infinity };
const XLINK = "http://www.w3.org/1999/xlink";

const lastStop = new Map(); // by message: outlives a player whose tab was closed
let plotlyLoaded;

function loadPlotly(src) {
  if (!src) return; // A handout has it inside.
  plotlyLoaded ??= new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  return plotlyLoaded;
}

function add(parent, tag, className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

/** Gives `parent` exactly `count` children, keeping those that it has. */
function keep(parent, count, make) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) make(parent);
  return [...parent.children];
}

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function assign(target, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  keys.reduce((inner, key) => (inner[key] ??= {}), target)[last] = value;
}

/** One panel: a Plotly figure, what moves in it, and the pointer on it. */
class Chart {
  constructor(figure, send) {
    Object.assign(this, { figure, send, title: add(figure, "figcaption") });
    this.plot = Object.assign(add(figure, "div", "player-plot"), { role: "img" });
    const tools = add(figure, "div", "player-save");
    this.savers = ["PNG", "SVG"].map((format) =>
      Object.assign(add(tools, "button"), { type: "button", textContent: format, onclick: () => this.save(format) }),
    );
    this.plot.addEventListener("pointerdown", (event) => this.press(event), true);
    this.plot.addEventListener("pointermove", (event) => this.hover(event), true);
    new ResizeObserver(() => this.resize()).observe(this.plot);
  }

  show(panel, stop, family, words) {
    write(this.title, panel.title);
    this.figure.ariaLabel = this.title.title = panel.title;
    this.plot.ariaLabel = panel.description;
    for (const saver of this.savers) saver.ariaLabel = saver.title = `${words.save} ${saver.textContent}`;
    this.plot.toggleAttribute("data-handles", panel.data.some((trace) => trace.meta?.handle));
    panel.layout.font.family = family;
    Object.assign(this, { panel, stop });
    for (const move of panel.moves) assign(panel.data[move.trace], move.path, this.value(move, stop));
    this.plot.toggleAttribute("data-pixelated", Boolean(panel.backdrop?.pixelated));
    if (panel.backdrop) panel.layout.images[0].source = this.picture();
    if (this.held?.dragged) this.carry(panel.data[this.held.trace]);
    return this.redraw(panel.data);
  }

  redraw(data) {
    const layout = { ...structuredClone(this.panel.layout), ...this.room() };
    // Plotly would recall the camera only between two turns of the scene, not during one.
    const camera = this.plot._fullLayout?.scene?._scene?.getCamera();
    const turned = camera && [..."xyz"].some((axis) => Math.abs(camera.eye[axis] - this.aim[axis]) > 1e-3);
    if (turned && layout.scene) layout.scene.camera = camera;
    else this.aim = this.panel.layout.scene?.camera.eye;
    return Plotly.react(this.plot, data, layout, CONFIG);
  }

  /** The chart as it stands, under its title, on the theme's paper. */
  async save(format) {
    const { data, layout } = structuredClone({ data: this.plot.data, layout: this.plot.layout });
    const paper = getComputedStyle(this.plot).getPropertyValue("--st-background-color");
    const title = { text: this.panel.heading, x: 0.01, y: 1, yanchor: "top", pad: { t: 8 }, font: { size: 14 } };
    const margin = { ...layout.margin, t: layout.margin.t + 30, b: layout.margin.b + 8 };
    Object.assign(layout, { title, margin, paper_bgcolor: paper });
    const size = { width: layout.width, height: layout.height + 38 };
    const drawn = await Plotly.toImage({ data, layout }, { ...size, format: "svg", imageDataOnly: true });
    const crisp = this.panel.backdrop?.pixelated ? "<style>image{image-rendering:pixelated}</style>" : "";
    let href = `data:image/svg+xml,${encodeURIComponent(drawn.replace(/<\/svg>$/, `${crisp}</svg>`))}`;
    if (format === "PNG") {
      const picture = Object.assign(new Image(), { src: href });
      await picture.decode();
      const canvas = Object.assign(document.createElement("canvas"), { width: 3 * size.width, height: 3 * size.height });
      canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
      href = canvas.toDataURL();
    }
    const download = `${this.panel.title || "chart"}.${format.toLowerCase()}`;
    Object.assign(document.createElement("a"), { href, download }).click();
  }

  room() {
    return { width: this.plot.clientWidth || 100, height: this.plot.clientHeight || 100 };
  }

  resize() {
    const [room, layout] = [this.room(), this.plot.layout];
    if (!layout) return;
    if (!this.plot.isConnected) Plotly.purge(this.plot);
    else if (!this.plot.clientWidth) return; // Hidden, as in a closed tab.
    else if (layout.width !== room.width || layout.height !== room.height) this.redraw(this.plot.data);
  }

  value(move, stop) {
    return move.each ? move.each[stop] : move.all.slice(move.start?.[stop], move.end?.[stop]);
  }

  picture() {
    const { pictures } = this.panel.backdrop;
    return pictures[this.stop] ?? pictures[0];
  }

  go(stop) {
    if (stop === this.stop) return;
    this.stop = stop;
    if (this.panel.backdrop?.pictures.length > 1) {
      const source = this.picture();
      for (const { images } of [this.panel.layout, this.plot.layout, this.plot._fullLayout]) images[0].source = source;
      this.plot.querySelector(".imagelayer image")?.setAttributeNS(XLINK, "href", source);
    }
    const changes = new Map();
    for (const move of this.panel.moves) {
      changes.set(move.trace, { ...changes.get(move.trace), [move.path]: this.value(move, stop) });
    }
    if (changes.size) return this.move(changes);
  }

  /**
   * Recomputes and repaints the changed traces alone. Plotly's public calls first validate and
   * recompute the whole figure, which takes five times as long as the painting.
   */
  move(changes) {
    const { data, _fullData: full, _fullLayout: layout, calcdata } = this.plot;
    const changed = (trace, at) => {
      for (const [path, value] of Object.entries(changes.get(at))) assign(trace, path, value);
      return trace;
    };
    const moved = [...changes.keys()];
    // Plotly keeps nothing of an empty trace, so one that empties or fills needs it all again.
    const stays = (at) => full[at].visible && Object.values(changes.get(at)).every((value) => value?.length !== 0);
    if (this.panel.redraw || !moved.every(stays)) {
      return this.redraw(data.map((trace, at) => (changes.has(at) ? changed(structuredClone(trace), at) : trace)));
    }
    for (const at of moved) {
      changed(data[at], at);
      const trace = changed(full[at], at);
      if (this.slide(trace, calcdata[at], Object.keys(changes.get(at)))) continue;
      trace._length = Math.min(trace.x.length, trace.y.length);
      calcdata[at] = trace._module.calc(this.plot, trace);
      Object.assign(calcdata[at][0], { t: {}, trace });
      // One at a time: given several, Plotly would lift them all above the traces between them.
      layout._basePlotModules[0].plot(this.plot, [at], { duration: 0 });
    }
  }

  /** Shifts markers that only change place, without styling each again. False if they do more. */
  slide({ mode, x, y }, points, paths) {
    const { xaxis, yaxis } = this.plot._fullLayout;
    const marks = points[0].node3?.node().querySelectorAll(".point") ?? [];
    const placed = (values) => values.length === marks.length && values.every(Number.isFinite);
    const plain = mode === "markers" && paths.every((path) => path === "x" || path === "y");
    if (!plain || marks.length !== points.length || !placed(x) || !placed(y)) return false;
    marks.forEach((mark, at) => {
      Object.assign(points[at], { x: x[at], y: y[at] });
      mark.setAttribute("transform", `translate(${xaxis.c2p(x[at])},${yaxis.c2p(y[at])})`);
    });
    return true;
  }

  /** Where the pointer is in data coordinates, and the handle's point under it, if any. */
  locate(event) {
    const { xaxis, yaxis } = this.plot._fullLayout ?? {};
    if (!xaxis || !this.plot.data) return {};
    const box = this.plot.getBoundingClientRect();
    const zoom = box.width / this.plot.offsetWidth;
    const left = (event.clientX - box.left) / zoom - xaxis._offset;
    const top = (event.clientY - box.top) / zoom - yaxis._offset;
    const within = (pixel, axis) => Math.min(Math.max(pixel, 0), axis._length);
    const found = {
      x: xaxis.p2c(within(left, xaxis)),
      y: yaxis.p2c(within(top, yaxis)),
      name: within(left, xaxis) === left && within(top, yaxis) === top ? this.panel.clicks : null,
    };
    let nearest = GRAB_PIXELS;
    this.plot.data.forEach(({ meta, x, y }, trace) => {
      if (!meta?.handle) return;
      x.forEach((_, index) => {
        const away = Math.hypot(xaxis.c2p(x[index]) - left, yaxis.c2p(y[index]) - top);
        if (away < nearest) [nearest] = [away, Object.assign(found, { name: meta.handle, trace, index })];
      });
    });
    return found;
  }

  hover(event) {
    const { name, index } = this.held ?? this.locate(event);
    this.plot.dataset.cursor = index !== undefined ? "grab" : name ? "click" : "";
  }

  /** Puts the held point under the pointer, without waiting for Python. */
  carry(trace) {
    const { index, x, y } = this.held;
    if (!(index < trace?.x?.length)) return {};
    const moved = { x: trace.x.with(index, x), y: trace.y.with(index, y) };
    Object.assign(trace, moved);
    return moved;
  }

  press(down) {
    const held = this.locate(down);
    if (!held.name || down.button) return;
    this.held = held;
    const listening = new AbortController();
    const listen = (type, handler) => addEventListener(type, handler, { signal: listening.signal });
    const far = (event) => Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > 3;
    const end = () => {
      listening.abort();
      this.held = null;
    };
    listen("pointermove", (event) => {
      if (held.index === undefined || !(held.dragged || far(event))) return;
      const { x, y } = this.locate(event);
      Object.assign(held, { x, y, dragged: true });
      this.move(new Map([[held.trace, this.carry(this.plot.data[held.trace])]]));
      this.send({ ...held });
    });
    listen("pointerup", (event) => {
      if (!held.dragged && !far(event)) this.send(held);
      end();
    });
    listen("pointercancel", end);
  }
}

/** The verdict, readouts, panels and slider of one scene. */
class Player {
  constructor(root) {
    const find = (selector) => root.querySelector(selector);
    const button = (action) => find(`[data-action=${action}]`);
    Object.assign(this, { root, find, button, range: find("[type=range]"), box: find("[type=text]") });
    Object.assign(this, { charts: [], chartOf: new WeakMap(), waiting: [], stop: 0 });
    this.range.oninput = () => this.go(this.range.valueAsNumber);
    this.range.onchange = () => this.report();
    this.range.onpointerdown = () => this.pause();
    this.range.onkeydown = (event) => {
      if (event.key !== " ") return;
      event.preventDefault();
      button("play").click();
    };
    button("play").onclick = () => (this.timer ? this.pause() : this.play());
    root.player = this;
    button("back").onclick = () => this.step(-1);
    button("next").onclick = () => this.step(1);
    this.box.onfocus = () => this.box.select();
    this.box.oninput = () => this.box.setCustomValidity("");
    this.box.onchange = () => this.typed();
  }

  async receive(message, tell) {
    const style = getComputedStyle(this.root);
    const theme = { black: style.color, white: style.getPropertyValue("--st-background-color") };
    const [news, recoloured] = [message.id !== this.id, theme.black !== this.ink];
    if (news) lastStop.delete(this.id);
    this.root.toggleAttribute("data-presented", Boolean(message.presented));
    Object.assign(this, { tell, id: message.id, ink: theme.black });
    if (!news && !recoloured) return;
    if (message.scene !== this.json || recoloured) {
      this.json = message.scene;
      const recolour = (colours) => colours.replace(/black|white/g, (role) => theme[role]);
      this.scene = JSON.parse(this.json.replace(/color":(?:"\w+"|\[[^{}:]*)/g, recolour));
      this.build();
    }
    const scene = this.scene;
    const busy = this.timer || this.reporting || this.range.matches(":active");
    this.go(busy ? this.stop : (lastStop.get(this.id) ?? message.stop), false);
    try {
      await loadPlotly(message.plotly);
    } catch {
      return write(this.find(".player-verdict"), scene.words.failed);
    }
    if (scene !== this.scene) return;
    if (scene !== this.drawn) {
      this.drawn = scene;
      const panels = scene.stacks.flat();
      await Promise.all(this.charts.map((chart, at) => chart.show(panels[at], this.stop, style.fontFamily, scene.words)));
    }
    this.draw();
    this.root.dataset.player = this.id;
    if (message.answered === this.inFlight) this.sendNext();
  }

  build() {
    const { stacks, readouts, sweep, words, height } = this.scene;
    const stage = this.find(".player-stage");
    stage.style.setProperty("--height", height ? `${height}px` : "");
    this.charts = keep(stage, stacks.length, (parent) => add(parent, "div", "player-stack")).flatMap((stack, at) => {
      stack.style.flex = `${stacks[at][0].size} 1 0`;
      return keep(stack, stacks[at].length, (parent) => add(parent, "figure")).map((figure, row) => {
        figure.style.flex = `${stacks[at][row].tall} 1 0`;
        if (!this.chartOf.has(figure)) this.chartOf.set(figure, new Chart(figure, (event) => this.send(event)));
        return this.chartOf.get(figure);
      });
    });
    this.cells = keep(this.find(".player-readouts"), readouts.length, (list) => {
      const cell = add(list, "div");
      for (const tag of ["dt", "dd", "dd"]) add(cell, tag);
    });
    this.cells.forEach((cell, at) => {
      cell.style.setProperty("--key", readouts[at].color ?? "");
      write(cell.firstChild, (cell.title = readouts[at].label));
      cell.lastChild.hidden = !readouts.some((readout) => readout.note.length);
    });
    this.find(".player-bar").hidden = !sweep;
    if (!sweep) return;
    this.range.max = sweep.values.length - 1;
    write(this.find("label span"), (this.range.ariaLabel = sweep.label));
    this.box.title = words.type;
    for (const action of ["play", "back", "next"]) this.name(action, words[action]);
    if (this.timer) this.name("play", words.pause);
  }

  name(action, words) {
    Object.assign(this.button(action), { ariaLabel: words, title: words });
  }

  go(stop, draw = true) {
    const { sweep, readouts, verdict, tone, caption } = this.scene;
    this.stop = Math.max(0, Math.min(stop, (sweep?.values.length ?? 1) - 1));
    lastStop.set(this.id, this.stop);
    const now = (text) => (Array.isArray(text) ? text[this.stop] : text);
    write(this.find(".player-verdict"), now(verdict));
    write(this.find(".player-caption"), now(caption));
    this.root.dataset.tone = now(tone);
    this.cells.forEach(({ children }, at) => {
      write(children[1], now(readouts[at].text));
      write(children[2], now(readouts[at].note));
    });
    if (sweep) {
      this.range.value = this.stop;
      this.range.style.setProperty("--done", `${(100 * this.stop) / this.range.max}%`);
      this.range.ariaValueText = this.box.value = now(sweep.texts);
      this.box.ariaInvalid = null;
    }
    if (draw) this.draw();
  }

  draw() {
    if (this.drawn === this.scene) for (const chart of this.charts) chart.go(this.stop);
  }

  step(by) {
    this.pause();
    this.go(this.stop + by);
    this.report();
  }

  play() {
    const last = Number(this.range.max);
    if (this.stop === last) this.go(0);
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const stride = calm ? Math.ceil(last / CALM_JUMPS) : 1;
    const tick = () => (this.stop < last && this.root.isConnected ? this.go(this.stop + stride) : this.pause());
    this.timer = setInterval(tick, calm ? CALM_MS : Math.min(PLAY_MS / last, 600));
    this.root.toggleAttribute("data-playing", true);
    this.name("play", this.scene.words.pause);
  }

  pause() {
    if (!this.timer) return;
    this.timer = clearInterval(this.timer);
    this.root.toggleAttribute("data-playing", false);
    this.name("play", this.scene.words.play);
    this.report();
  }

  report() {
    clearTimeout(this.reporting);
    this.reporting = setTimeout(() => {
      this.reporting = null;
      if (this.root.isConnected) this.tell("moved", { value: this.scene.sweep.values[this.stop] });
    }, REPORT_AFTER_MS);
  }

  typed() {
    this.pause();
    this.reporting = clearTimeout(this.reporting);
    const { values, typed, label, texts } = this.scene.sweep;
    const text = this.box.value.normalize("NFKC").replace("−", "-").replace(/[\s%]/g, "");
    const plain = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text) ? text.replaceAll(",", "") : text.replace(",", ".");
    const asShare = /[%％]/.test(this.box.value) && !`${label}${texts[0]}`.includes("%");
    const value = text ? Number(asShare ? `${plain}e-2` : plain) : NaN;
    const [low, high] = typed ?? [Math.min(...values), Math.max(...values)];
    if (value >= low && value <= high) return this.tell("moved", { value, typed: true });
    this.box.ariaInvalid = "true";
    this.box.setCustomValidity(this.scene.words.range);
    this.box.reportValidity();
  }

  /** One request is in flight at a time. Clicks wait their turn; of a drag, the latest wins. */
  send(event) {
    if (event.dragged && this.waiting.at(-1)?.dragged) this.waiting.pop();
    this.waiting.push(event);
    if (!this.inFlight || Date.now() - this.inFlight > 5000) this.sendNext();
  }

  sendNext() {
    const event = this.waiting.shift();
    this.inFlight = event && Date.now();
    if (event) this.tell("pointed", { ...event, serial: this.inFlight });
  }
}

/** While presenting, the keys of a keyboard or a clicker work wherever the focus is. */
function presenterKey(event) {
  const player = document.querySelector("[data-presented]")?.player;
  if (!player || event.ctrlKey || event.altKey || event.metaKey || event.target === player.box) return;
  const moves = player.scene.sweep && (event.key in STEP_KEYS || event.key === " ");
  if (event.key === "Escape") document.querySelector(".st-key-leave button")?.click();
  if (!moves) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.key === " ") player.button("play").click();
  else player.step(STEP_KEYS[event.key]);
}

export default function ({ data, parentElement, setTriggerValue }) {
  addEventListener("keydown", presenterKey, true); // the same listener is added only once
  const root = parentElement.querySelector("[data-player]");
  (root.player ?? new Player(root)).receive(data, setTriggerValue);
}
