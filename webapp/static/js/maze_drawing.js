// Turns a drag of the pointer, or of the keyboard's cursor, into a stroke: the cells it went through.

import { byId } from "./dom.js";
import { formatCell } from "./words.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const BRUSHES = ["wall", "dot", "erase"];

const tool = () => document.querySelector("[name=tool]:checked").value;

/** `apply(tool, cells)` draws a stroke. Nothing is drawn while a game is steered or replayed. */
export function startDrawing(playback, board, apply) {
  const canvas = byId("board");
  const idle = () => playback.game && !playback.game.played && byId("pad").hidden;
  const content = ({ x, y }) => playback.frame.grid[y]?.[x];
  const unapplied = new Set();
  let stroke = null;
  let cursor = { x: 1, y: 1 };

  function show() {
    const shown = stroke && !BRUSHES.includes(tool()) ? [stroke[0], stroke.at(-1)] : stroke;
    board.overlays.fired = [...unapplied, shown ?? []].flat();
    board.overlays.picked = idle() && canvas.matches(":focus") ? cursor : null;
    board.draw();
  }

  /** A quick drag reports few cells, so those between are filled in. */
  function moveTo(target) {
    if (content(target) === undefined) return;
    while (stroke && (cursor.x !== target.x || cursor.y !== target.y)) {
      const [across, down] = [target.x - cursor.x, target.y - cursor.y];
      const sideways = Math.abs(across) >= Math.abs(down);
      cursor = { x: cursor.x + sideways * Math.sign(across), y: cursor.y + !sideways * Math.sign(down) };
      stroke.push(cursor);
    }
    cursor = target;
    byId("cursor").textContent = `${formatCell(cursor)} ${content(cursor)}`;
    show();
  }

  async function finish() {
    if (!stroke) return;
    const cells = stroke;
    stroke = null;
    unapplied.add(cells);
    try {
      await apply(tool(), cells.map(({ x, y }) => [x, y]));
    } finally {
      unapplied.delete(cells);
      show();
    }
  }

  canvas.addEventListener("pointerdown", (event) => {
    const cell = board.cellAt(event);
    if (!idle() || event.button || content(cell) === undefined) return;
    canvas.setPointerCapture(event.pointerId);
    stroke = [(cursor = cell)];
    moveTo(cell);
  });
  canvas.addEventListener("pointermove", (event) => stroke && event.buttons && moveTo(board.cellAt(event)));
  canvas.addEventListener("pointerup", finish);
  canvas.addEventListener("keyup", ({ key }) => key === "Shift" && finish());
  canvas.addEventListener("focus", show);
  for (const name of ["blur", "pointercancel"]) {
    canvas.addEventListener(name, () => {
      stroke = null;
      show();
    });
  }
  canvas.addEventListener("keydown", (event) => {
    const { key } = event;
    if (!idle() || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const choice = [...document.querySelectorAll("[name=tool]")].find(({ dataset }) => dataset.key === key.toLowerCase());
    if (STEPS[key]) {
      if (event.shiftKey) stroke ??= [cursor];
      moveTo({ x: cursor.x + STEPS[key][0], y: cursor.y + STEPS[key][1] });
    } else if (key === " " || key === "Enter") {
      stroke ??= [cursor];
      finish();
    } else if (choice) choice.checked = true;
    else return;
    event.preventDefault();
  }, { capture: true });
  playback.addEventListener("game", show);
}
