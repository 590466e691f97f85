// What can be done with the sensors' view of a turn: make a rule of it, or compare it with another.

import { ask, onPress } from "./api.js";
import { byId, el, fill } from "./dom.js";
import { _, formatCell } from "./words.js";

export function startViews(playback, board, editor, rule) {
  let pinned = null;

  const current = () => {
    const { game, deciding } = playback;
    return { view: game?.views[deciding], n: deciding + 1, cell: game?.frames[deciding].player };
  };

  onPress(byId("make-rule"), async () => {
    playback.pause();
    const { game, deciding } = playback;
    const action = (!game.trace && game.frames[deciding + 1]?.action) || "move(none)";
    const { clause } = await ask("rule", { views: [current().view], action, rule: rule() });
    // Before the others, since the first rule that holds wins.
    const first = editor.source.split("\n").findIndex((line) => line.match(/^\w+/)?.[0] === rule());
    editor.insertClause(clause, first + 1, action);
  });

  function pin(turn) {
    pinned = turn;
    byId("pin").ariaPressed = Boolean(turn);
    board.overlays.pinned = turn?.cell;
    board.draw();
    compare();
  }

  async function compare() {
    const [first, second] = [pinned, current()];
    for (const id of ["pin", "make-rule"]) byId(id)?.toggleAttribute("disabled", !second.view);
    if (!first || !second.view || playback.playing) return fill(byId("comparison"));
    if (first.n === second.n) {
      return fill(byId("comparison"), el("p.dim", _("Turn %(n)s is pinned as A. Now go to another turn.", first)));
    }
    const isWanted = () => pinned === first && current().n === second.n;
    await new Promise((resolve) => setTimeout(resolve, 80));
    const differences = isWanted() && (await ask("differences", { views: [first.view, second.view] }));
    if (!isWanted()) return;
    const heading = ({ n, cell }) => el("th", _("Turn %(n)s at %(cell)s", { n, cell: formatCell(cell) }));
    fill(
      byId("comparison"),
      differences.length
        ? el("table", el("tr", heading(first), heading(second)), differences.map((difference) =>
            el("tr", el("td", el("code", difference.first)), el("td", el("code", difference.second))),
          ))
        : el("p.note.event", _("Nothing tells turns %(a)s and %(b)s apart: without memory, the same rule fires in both. Change what you leave behind or carry, or the route you take.", { a: first.n, b: second.n })),
    ).scrollIntoView({ block: "nearest" });
  }

  byId("pin").onclick = () => {
    playback.pause();
    pin(pinned ? null : current());
  };
  playback.addEventListener("game", () => pin(null));
  playback.addEventListener("position", compare);
}
