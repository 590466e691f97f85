// A lesson's example, turn by turn: what the controller sees, the rules that fail, and the one that holds.

import { setup } from "./api.js";
import { Board } from "./board.js";
import { reasons } from "./clauses.js";
import { byId, el, fill, startTabs } from "./dom.js";
import { Editor } from "./editor.js";
import { describe, showTurn } from "./inspector.js";
import { makeGame, Playback } from "./playback.js";
import { _ } from "./words.js";

const editor = new Editor(byId("editor"), setup.source, false);
const playback = new Playback(new Board(byId("board"), () => {}));
const spanOf = (clause) => setup.trace.clauses[clause].span;

playback.addEventListener("position", () => {
  const turn = setup.trace.turns[playback.deciding];
  const failures = setup.failures[playback.deciding];
  editor.showChoice(spanOf(turn.clause), turn.fired.filter((each) => each !== turn.clause).map(spanOf), true);
  editor.mark("failed", failures.flatMap(([, why]) => why.reasons.map((reason) => reason.span)));
  fill(
    byId("answer"),
    failures.map(([clause, why]) => el("div.note.event", el("b", _("Line %(line)s does not hold.", spanOf(clause))), reasons(why.reasons))),
    el("p.note.award", el("b", _("Line %(line)s holds, and chooses", spanOf(turn.clause))), " ", el("code", turn.action)),
  );
  byId("board").ariaLabel = describe(playback);
  showTurn(playback);
});

startTabs();
byId("speed").selectedIndex = 0;
playback.load(makeGame({ ...setup, title: _("Worked replay") }), 0, false);
