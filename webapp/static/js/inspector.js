// The panels under the board: what the controller knew, the things, the output, the board as text.

import { byId, el, fill, link, showTab } from "./dom.js";
import { things } from "./frames.js";
import { _, atom, CAUSES, formatCell, outcomeName, SLIPS } from "./words.js";

const NEIGHBOURS = ["up-left", "up", "up-right", "left", "here", "right", "down-left", "down", "down-right"];
const MOST_THINGS = 80;
const TURNS_OF_OUTPUT = 200;

export function startInspector(playback, board, paths) {
  const panels = {
    turn: () => showTurn(playback),
    things: () => showThings(playback.frame, board, paths, update),
    output: () => showOutput(playback),
    text: () => fill(byId("text"), el("p", describe(playback)), el("pre", asText(playback.frame))),
  };
  function update() {
    if (!playback.game) return;
    byId("board").ariaLabel = describe(playback);
    for (const [name, show] of Object.entries(panels)) if (!byId(name).hidden) show();
  }
  playback.addEventListener("position", update);
  for (const name in panels) byId(name).addEventListener("shown", update);
  return update;
}

export function inspectCell(board, cell) {
  const same = board.overlays.picked && formatCell(board.overlays.picked) === formatCell(cell);
  board.overlays.picked = same ? null : cell;
  board.draw();
  showTab("things");
}

export const slipText = ({ counter, reason }) => [SLIPS[counter], CAUSES[reason]].filter(Boolean).join(": ");

export function showTurn({ game, deciding }) {
  const view = game.views[deciding];
  const turn = game.trace?.turns[deciding];
  const after = game.frames[deciding + 1];
  const aim = after?.action?.match(/(\w+)\)$/)?.[1];
  fill(byId("sensors"), view && el("div.view", NEIGHBOURS.map((direction) =>
    el(direction === aim ? "div.aimed" : "div", el("small", direction), el("b", view.near[direction].join(" ") || "–")),
  )));
  const line = game.trace?.clauses[turn?.clause]?.span.line;
  fill(
    byId("decision"),
    el(
      "p",
      el("b", _("Turn %(n)s at %(cell)s", { n: deciding + 1, cell: formatCell(game.frames[deciding].player) })),
      after?.action && [" ", el("code", after.action)],
      line && [" ", _("from line %(line)s", { line })],
    ),
    after?.slips.slice(0, 3).map((slip) => el("p.note.event", slipText(slip))),
    view && el("p.dim", view.holding ? [_("Holding"), " ", holding(view.holding)] : _("Holding nothing")),
    after?.output && el("pre", after.output.slice(0, 300)),
  );
  fill(
    byId("memory"),
    view?.sounds.map((sound) => el("p", _("Heard"), " ", el("code", sound))),
    Object.entries(view?.rays ?? {}).map(([side, list]) => el("p", el("code", `see(list, ${side}, ${list})`))),
    turn && memory(game.trace, deciding),
  );
}

function holding({ appearance, name }) {
  return [el("code", `appearance(${appearance})`), name && [" ", el("code", `name(${name})`)]];
}

function memory(trace, position) {
  const known = new Map();
  for (const change of trace.turns.slice(0, position + 1).flatMap((turn) => turn.facts)) {
    const facts = known.get(change.predicate)?.facts ?? [];
    facts.splice(change.start, change.removed, ...change.added);
    known.set(change.predicate, { facts, count: change.count });
  }
  return [...known].map(([predicate, { facts, count }]) => el(
    "p",
    el("b", predicate), " ",
    facts.map((fact) => [el("code", fact), " "]),
    !count && _("no facts"),
    count > facts.length && _("and %(n)s more", { n: count - facts.length }),
  ));
}

function showThings(frame, board, paths, update) {
  const { picked } = board.overlays;
  const isPicked = (it) => picked?.x === it.x && picked.y === it.y;
  const listed = things(frame).sort((a, b) => isPicked(b) - isPicked(a) || a.id - b.id);
  const content = picked ? frame.grid[picked.y]?.[picked.x] : undefined;
  const pick = ({ x, y }) => {
    inspectCell(board, { x, y });
    byId("things").focus();
    update();
  };
  const headings = [_("Seen as"), _("Name"), _("Where"), _("What it is")];
  fill(
    byId("things"),
    content === undefined
      ? el("p.dim", _("Click a cell of the board to inspect it."))
      : el("p", el("b", formatCell(picked)), " ", frame.walls.has(content) ? _("wall") : _("floor"), " ", el("code", atom(content))),
    listed.length > 0 && el(
      "table",
      el("thead", el("tr", headings.map((heading) => el("th", heading)))),
      el("tbody", listed.slice(0, MOST_THINGS).map((it) => el(
        isPicked(it) ? "tr.picked" : "tr",
        el("td", el("code", atom(it.appearance))),
        el("td", it.name !== null && el("code", atom(it.name))),
        el("td", link(formatCell(it), () => pick(it))),
        el("td", nature(it, paths.known.get(it.id)?.period).join(", ")),
      ))),
    ),
  );
}

function nature(entity, period) {
  return [
    entity.type === "mortal" && _("deadly"),
    entity.solid || entity.type === "solid" ? _("solid") : _("not solid"),
    entity.type === "object" && !entity.fixed ? _("portable") : _("not portable"),
    entity.type === "non_interactive" && _("hidden from see(normal, …)"),
    period && _("repeats its path every %(n)s turns", { n: period }),
  ].filter(Boolean);
}

function showOutput({ game, deciding }) {
  const lines = game.frames
    .slice(0, deciding + 2)
    .flatMap(({ output }, turn) => (output ? [`${turn}│ ${output.trimEnd()}`] : []))
    .slice(-TURNS_OF_OUTPUT);
  const panel = byId("output");
  fill(panel, lines.length ? el("pre", lines.join("\n")) : el("p.dim", _("Nothing is written up to this turn. Use write/1 in a rule to print here.")));
  panel.scrollTop = panel.scrollHeight;
}

export function describe({ game, frame, position, last }) {
  const where = _("After %(turns)s turns you are at %(cell)s, with %(dots)s of %(total)s dots.", {
    ...frame, turns: position, cell: formatCell(frame.player),
  });
  return position === last && game.outcome ? `${where} ${outcomeName(game.outcome)}` : where;
}

function asText(frame) {
  const rows = frame.grid.map((row) => [...row]);
  for (const { x, y, appearance } of [frame.player, ...things(frame)]) {
    if (rows[y]?.[x] !== undefined) rows[y][x] = appearance;
  }
  return rows.map((row) => row.map((content) => [...String(content)][0] ?? " ").join("")).join("\n");
}
