// Draws a game on a canvas, at any moment between two frames.

import { held, things } from "./frames.js";
import * as sprites from "./sprites.js";

const COLOURS = [
  ...["wall", "wall-edge", "dot", "player", "ghost", "well", "ink", "dim", "on-bright"],
  ...["red", "green", "gold", "blue", "pink", "cyan", "orange"],
];
const LARGEST_CELL = 56;
const MARGIN = 18;

export class Board {
  /** What is drawn over the game. Set any of these, then call `draw`. */
  overlays = { fired: [], patrols: new Map(), picked: null, pinned: null };

  #canvas;
  #colours;
  #layout;
  #backdrop = null;
  #scene = null;

  constructor(canvas, onPick) {
    this.#canvas = canvas;
    const repaint = () => {
      this.#backdrop = null;
      this.draw();
    };
    new ResizeObserver(repaint).observe(canvas);
    addEventListener("themechange", repaint);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint);
    document.fonts.load('700 20px "JetBrains Mono"').then(repaint);
    canvas.addEventListener("click", (event) => this.#layout && onPick(this.cellAt(event)));
  }

  /** The cell under a pointer event, which may be outside the maze. */
  cellAt({ offsetX, offsetY }) {
    const { left, top, cell } = this.#layout ?? {};
    return { x: Math.floor((offsetX - left) / cell), y: Math.floor((offsetY - top) / cell) };
  }

  /** `time` is a position, with a fraction while things are moving. */
  show(game, time) {
    this.#scene = { game, time };
    this.draw();
  }

  draw() {
    if (!this.#scene || !this.#canvas.clientHeight || !this.#canvas.clientWidth) return;
    const { game, time } = this.#scene;
    const position = Math.floor(time);
    const frame = game.frames[position];
    if (this.#backdrop?.walls !== frame.walls) this.#paintBackdrop(frame);
    const pen = this.#canvas.getContext("2d");
    pen.reset();
    pen.drawImage(this.#backdrop.picture, 0, 0);
    this.#useCells(pen);
    this.#trail(pen, game, position);
    this.#floor(pen, frame, position === game.frames.length - 1 && game.outcome);
    this.#patrols(pen);
    this.#entities(pen, frame, game.frames[position + 1] ?? frame, time - position);
    this.#marks(pen, game, position);
  }

  #useCells(pen) {
    const { left, top, cell } = this.#layout;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.transform(cell, 0, 0, cell, left + cell / 2, top + cell / 2);
    pen.lineCap = pen.lineJoin = "round";
  }

  /** The walls and the coordinates, which seldom change. */
  #paintBackdrop(frame) {
    const canvas = this.#canvas;
    this.#colours = Object.fromEntries(COLOURS.map((name) => {
      canvas.style.color = `var(--${name})`;
      return [name, getComputedStyle(canvas).color];
    }));
    const columns = Math.max(1, ...frame.grid.map((row) => row.length));
    const rows = frame.grid.findLastIndex((row) => row.length) + 1;
    const [width, height] = [canvas.clientWidth - MARGIN, canvas.clientHeight - MARGIN];
    const cell = Math.max(1, Math.floor(Math.min(LARGEST_CELL, (width - 8) / columns, (height - 4) / rows)));
    const [left, top] = [width - cell * columns, height - cell * rows].map((spare) => Math.round(MARGIN + spare / 2 - 2));
    this.#layout = { left, top, cell };
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);

    const picture = new OffscreenCanvas(canvas.width, canvas.height);
    const pen = picture.getContext("2d");
    this.#useCells(pen);
    sprites.walls(pen, this.#colours, frame);
    const every = cell >= 16 ? 1 : 5 * Math.ceil(4 / cell);
    const [size, edge] = [9.5 / cell, -0.5 - 7 / cell];
    for (let x = 0; x < columns; x += every) sprites.glyph(pen, x, x, edge, size, this.#colours.dim);
    for (let y = 0; y < rows; y += every) sprites.glyph(pen, y, edge, y, size, this.#colours.dim);
    this.#backdrop = { picture, walls: frame.walls };
  }

  /** Once the game is over, the dots that are left get a ring. */
  #floor(pen, { grid, walls }, over) {
    grid.forEach((row, y) => row.forEach((content, x) => {
      if (content === " " || walls.has(content)) return;
      if (content !== ".") return sprites.glyph(pen, String(content), x, y, 0.6, this.#colours.dim);
      sprites.disc(pen, x, y, 0.11, this.#colours.dot);
      if (over) this.#outline(pen, { x, y }, 0.22, this.#colours.dot, 0.22, 0.03);
    }));
  }

  #trail(pen, { frames }, position) {
    const cells = frames.slice(0, position + 1).map((frame) => frame.player);
    this.#line(pen, cells, this.#colours.player, 0.3, 0.3);
  }

  #patrols(pen) {
    for (const { cells } of this.overlays.patrols.values()) this.#line(pen, cells, this.#colours.ghost, 0.12, 0.7);
  }

  /** Each step is drawn once however often it is taken, and a jump leaves a gap. */
  #line(pen, cells, colour, width, opacity) {
    const drawn = new Set();
    pen.save();
    Object.assign(pen, { strokeStyle: colour, lineWidth: width, globalAlpha: opacity });
    pen.beginPath();
    cells.forEach((to, index) => {
      const from = cells[index - 1];
      const step = from && isNear(from, to) && [from.x, from.y, to.x, to.y].join();
      if (!step || drawn.has(step)) return;
      drawn.add(step);
      pen.moveTo(from.x, from.y);
      pen.lineTo(to.x, to.y);
    });
    pen.stroke();
    pen.restore();
  }

  #entities(pen, frame, next, fraction) {
    const at = (entity, draw) => {
      const later = next.entities.get(entity.id);
      const to = later && fraction && isNear(entity, later) ? later : entity;
      pen.save();
      pen.translate(entity.x + (to.x - entity.x) * fraction, entity.y + (to.y - entity.y) * fraction);
      draw(to.heading ?? 0);
      pen.restore();
    };
    const drawThing = (entity) => at(entity, () => sprites.thing(pen, this.#colours, entity));
    things(frame).filter((it) => it.type !== "mortal").forEach(drawThing);
    at(frame.player, (heading) => {
      sprites.player(pen, this.#colours, heading, Math.abs(1 - 2 * fraction));
      if (!held(frame)) return;
      pen.transform(0.6, 0, 0, 0.6, -0.3, 0.3);
      sprites.thing(pen, this.#colours, held(frame));
    });
    things(frame).filter((it) => it.type === "mortal").forEach(drawThing);
  }

  #marks(pen, { frames, slips, outcome }, position) {
    const { fired, patrols, picked, pinned } = this.overlays;
    const { cyan, red, ink, pink, orange } = this.#colours;
    for (const cell of fired) this.#outline(pen, cell, 0.45, cyan, 0.15, 0.06);
    for (const { cell, position: first } of slips) {
      if (first <= position) this.#label(pen, "!", cell.x + 0.34, cell.y - 0.34, orange);
    }
    for (const { cells: [{ x, y }], period } of patrols.values()) {
      if (period) this.#label(pen, `↻${period}`, x, y - 0.6, red);
    }
    if (picked) this.#outline(pen, picked, 0.5, ink, 0.05, 0.05);
    if (pinned) {
      this.#outline(pen, pinned, 0.48, pink, 0.48, 0.08);
      this.#label(pen, "A", pinned.x - 0.38, pinned.y - 0.38, pink);
    }
    if (outcome === "dead") {
      const { x, y } = frames.at(-1).player;
      const now = position === frames.length - 1;
      if (now) this.#outline(pen, { x, y }, 0.7, red, 0.7, 0.09);
      sprites.cross(pen, x, y, now ? 0.3 : 0.16, now ? ink : red);
    }
  }

  #outline(pen, { x, y }, half, colour, radius, width) {
    Object.assign(pen, { strokeStyle: colour, lineWidth: width });
    pen.beginPath();
    pen.roundRect(x - half, y - half, 2 * half, 2 * half, radius);
    pen.stroke();
  }

  #label(pen, text, x, y, colour) {
    const size = Math.max(0.32, 10 / this.#layout.cell);
    const width = size * (0.6 * text.length + 0.6);
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(x - width / 2, y - 0.6 * size, width, 1.2 * size, size);
    pen.fill();
    sprites.glyph(pen, text, x, y, size, this.#colours.well);
  }
}

const isNear = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y) <= 2;
