// From a replay (docs/replays.md) to a frame for each turn. Frames share what has not changed.

export const PLAYER = 0;

const looks = ([appearance, _style, foreground, background, name, solid, fixed]) =>
  ({ appearance, foreground, background, name, solid, fixed });

// An entity in a hand has a `carrier`. The map's order is the order of drawing.
function place(frame, id, changes) {
  const entity = frame.entities.get(id);
  if (!entity) return;
  frame.entities.delete(id);
  frame.entities.set(id, { ...entity, ...changes });
}

const EVENTS = {
  grid: (frame, rows) => Object.assign(frame, { grid: rows, walls: new Set(frame.walls) }),
  wall: (frame, content) => (frame.walls = new Set(frame.walls).add(content)),
  cell(frame, x, y, content) {
    const old = frame.grid[y]?.[x];
    if (old === undefined) return;
    frame.grid = frame.grid.with(y, frame.grid[y].with(x, content));
    // A new set tells the board that its picture of the walls is out of date.
    if (frame.walls.has(old) || frame.walls.has(content)) frame.walls = new Set(frame.walls);
  },
  spawn: (frame, id, type, x, y, ...rest) => frame.entities.set(id, { id, type, x, y, ...looks(rest) }),
  restyle(frame, id, ...rest) {
    if (frame.entities.has(id)) frame.entities.set(id, { ...frame.entities.get(id), ...looks(rest) });
  },
  move(frame, id, x, y) {
    const from = frame.entities.get(id);
    const moved = from && (from.x !== x || from.y !== y);
    place(frame, id, moved ? { x, y, heading: Math.atan2(y - from.y, x - from.x) } : {});
  },
  take: (frame, carrier, id) => place(frame, id, { carrier }),
  drop: (frame, id, x, y) => place(frame, id, { x, y, carrier: undefined }),
  remove: (frame, id) => frame.entities.delete(id),
  act: (frame, text) => (frame.action = text),
  penalty: (frame, counter, reason) => frame.slips.push({ counter, reason }),
  count: (frame, counter, value) => counter === "dots_eaten" && (frame.dots = value),
  say: (frame, id, text) => (frame.output += `${frame.entities.get(id)?.name ?? "?"}: “${text}”\n`),
  write: (frame, text) => (frame.output += text),
  message: (frame, text) => (frame.output += text),
};

/** Frame n is the board after n turns, with the action, slips and output of turn n. */
export function toFrames(replay) {
  let frame = { grid: [], walls: new Set(), entities: new Map(), dots: 0, total: replay.dots_total };
  return replay.turns.map((events) => {
    frame = { ...frame, entities: new Map(frame.entities), action: null, slips: [], output: "" };
    for (const [name, ...values] of events) EVENTS[name]?.(frame, ...values);
    frame.player = frame.entities.get(PLAYER) ?? frame.player;
    return frame;
  });
}

/** What stands on the board and can be seen, the player aside. */
export const things = (frame) =>
  [...frame.entities.values()].filter(
    (it) => it.id !== PLAYER && it.carrier === undefined && it.appearance !== "",
  );

export const held = (frame) => [...frame.entities.values()].find((it) => it.carrier === PLAYER);
