// What a game's frames show when taken together. A position is a frame's index: at position n the
// controller is about to play turn n + 1.

import { things } from "./frames.js";

const LONGEST_PERIOD = 120;

const cellKey = (entity) => (entity ? `${entity.x},${entity.y}` : "");

/** The cycle that a sequence ends in, seen at least twice: where it starts, and its length. */
function finalCycle(keys) {
  let best = null;
  for (let period = 1; period <= Math.min(LONGEST_PERIOD, keys.length / 2); period++) {
    let since = keys.length - period;
    while (since > 0 && keys[since - 1] === keys[since - 1 + period]) since--;
    const seenEnough = keys.length - since >= Math.max(2 * period, 6);
    if (seenEnough && since < (best?.since ?? Infinity)) best = { since, period };
  }
  return best;
}

/** Where the player began to repeat itself without eating, if the game ended that way. */
export function stuck(frames) {
  const cycle = finalCycle(frames.map((frame) => `${cellKey(frame.player)} ${frame.dots}`));
  return cycle && { ...cycle, cell: frames[cycle.since].player };
}

/** The penalties, with repeats of one kind on one cell folded together. */
export function foldedSlips(frames) {
  const folded = new Map();
  frames.forEach(({ slips, action }, turn) => {
    const position = Math.max(0, turn - 1);
    const cell = frames[position].player;
    for (const slip of slips) {
      const key = [slip.counter, slip.reason, action, cellKey(cell)].join();
      if (!folded.has(key)) folded.set(key, { ...slip, action, cell, position, count: 0 });
      folded.get(key).count++;
    }
  });
  return [...folded.values()];
}

/** The first position from which two games act differently, or null. */
export function firstDifference(frames, earlier) {
  const turn = frames.findIndex((frame, turn) => frame.action !== earlier[turn]?.action);
  return turn < 0 ? null : turn - 1;
}

/** For each thing that moves, by id: the cells it passes, and its period if one is seen. */
export function patrols(frames) {
  const tracks = new Map();
  for (const thing of frames.flatMap(things)) {
    if (!tracks.has(thing.id)) tracks.set(thing.id, []);
    tracks.get(thing.id).push(thing);
  }
  const found = new Map();
  for (const [id, cells] of tracks) {
    const keys = cells.map(cellKey);
    if (new Set(keys).size === 1) continue;
    const cycle = finalCycle(keys);
    // A short repeat at the end of a long wander is chance.
    const regular = cycle && cycle.period > 1 && cycle.since <= keys.length / 2;
    found.set(id, { cells, period: regular ? cycle.period : null });
  }
  return found;
}
