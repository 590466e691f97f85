// The overlay of the enemies' paths and periods.

import { ask } from "./api.js";
import { byId } from "./dom.js";
import { toFrames } from "./frames.js";
import { patrols } from "./insights.js";

const TURNS_WATCHED = 300;

/** `known` has what the game on show reveals, completed by a game in which the player stands still. */
export function startPaths(playback, board, onChange) {
  const paths = { known: new Map() };
  let watched = {};

  function watch(luck) {
    const key = JSON.stringify(luck);
    if (watched.key !== key) {
      const waiting = ask("steer", { ...luck, actions: Array(TURNS_WATCHED).fill("move(none)") });
      waiting.catch(() => (watched = {}));
      watched = { key, patrols: waiting.then(({ replay }) => patrols(toFrames(replay))) };
    }
    return watched.patrols;
  }

  async function update() {
    const { game } = playback;
    const shown = byId("paths").checked;
    paths.known = board.overlays.patrols = new Map();
    if (game && (shown || !byId("things").hidden)) {
      const idle = await watch(game.luck);
      if (game !== playback.game) return;
      paths.known = patrols(game.frames);
      for (const [id, patrol] of idle) {
        const own = paths.known.get(id);
        if (own ? patrol.period && !own.period : game.frames[0].entities.has(id)) paths.known.set(id, patrol);
      }
      if (byId("paths").checked) board.overlays.patrols = paths.known;
      onChange();
    }
    board.draw();
  }

  byId("paths").addEventListener("change", update);
  byId("things").addEventListener("shown", update);
  playback.addEventListener("game", update);
  return paths;
}
