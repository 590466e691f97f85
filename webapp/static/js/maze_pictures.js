// Draws each maze on the page as it starts.

import { ask } from "./api.js";
import { Board } from "./board.js";
import { toFrames } from "./frames.js";

for (const canvas of document.querySelectorAll("canvas[data-maze]")) {
  const { maze, version } = canvas.dataset;
  ask(`${maze}/opening`, Number(version)).then(
    ({ replay }) => new Board(canvas, () => {}).show({ frames: toFrames(replay).slice(0, 1), slips: [] }, 0),
    () => (canvas.parentElement.hidden = true), // The check says why it does not start.
  );
}
