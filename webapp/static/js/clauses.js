// Ties the editor to the game on show: the clause that chose, where one fired, and why one did not.

import { ask } from "./api.js";
import { byId, el, fill, link, showTab } from "./dom.js";
import { _, formatCell } from "./words.js";

const QUIET_MILLISECONDS = 120;

export function startClauses(playback, board, editor) {
  let selected = -1;
  let timer;
  let asked = 0;

  /** The trace, as long as the editor still has the text that it describes. */
  const trace = () => (playback.game?.played?.source === editor.source ? playback.game.trace : null);

  function highlight() {
    const turn = trace()?.turns[playback.deciding];
    const spanOf = (index) => trace()?.clauses[index]?.span;
    const helpers = turn?.fired.filter((index) => index !== turn.clause).map(spanOf) ?? [];
    editor.showChoice(spanOf(turn?.clause), helpers, selected < 0 || playback.playing);
  }

  function select(index) {
    selected = index;
    const firings = trace()?.turns.filter((turn) => turn.fired.includes(index)) ?? [];
    board.overlays.fired = [...new Map(firings.map((turn) => [formatCell(turn), turn])).values()];
    board.draw();
    editor.mark("selected", index < 0 ? [] : [trace().clauses[index].span], "fullLine");
    explainSoon();
  }

  function explainSoon() {
    clearTimeout(timer);
    asked++;
    editor.mark("failed", []);
    if (selected >= 0 && !playback.playing && trace().turns.length) timer = setTimeout(explain, QUIET_MILLISECONDS);
  }

  async function explain() {
    const { game, deciding } = playback;
    const question = asked;
    const answer = await ask("why-not", { ...game.played, turn: deciding + 1, clause: selected });
    if (question !== asked) return;
    const fired = game.trace.turns.flatMap((turn, position) => (turn.fired.includes(selected) ? [position] : []));
    const next = fired.find((position) => position > deciding) ?? fired[0];
    editor.mark("failed", answer.reasons.map((reason) => reason.span));
    fill(
      byId("answer"),
      el("p", el("b", _("Line %(line)s on turn %(n)s.", { line: game.trace.clauses[selected].span.line, n: deciding + 1 })), " ", answer.message),
      reasons(answer.reasons),
      el(
        "p.dim",
        fired.length
          ? [
              _("Turns in which it fired: %(n)s. Their cells are framed on the board.", { n: fired.length }), " ",
              link(_("Go to turn %(n)s", { n: next + 1 }), () => playback.seek(next)),
            ]
          : _("It never fired in this game."),
      ),
    );
  }

  editor.onCursor(() => {
    // While typing, the cursor moves before the text has settled.
    setTimeout(() => {
      if (!trace()) return;
      const index = editor.spanAtCursor(trace().clauses.map((clause) => clause.span));
      if (index >= 0) {
        playback.pause();
        showTab("why");
      }
      if (index !== selected) select(index);
    });
  });
  editor.onEdit(() => {
    if (selected >= 0) byId("answer").append(el("p.dim.stale", _("The code has changed. Press Try to ask about it again.")));
    select(-1);
    highlight();
  });
  const invitation = [...byId("answer").childNodes];
  playback.addEventListener("game", () => {
    select(-1);
    fill(byId("answer"), invitation);
  });
  playback.addEventListener("position", () => {
    highlight();
    explainSoon();
  });
}

export const reasons = (list) => list.length > 0 && el("ul.reasons", list.map((reason) => el(
  "li", withCode(reason.message, [reason.goal, ...(reason.gave ?? [])]), reasons(reason.because),
)));

/** A sentence, with these goals set as code wherever it quotes them. */
function withCode(sentence, [goal, ...rest]) {
  if (!goal) return sentence;
  return sentence.split(goal).map((part, index) => [index > 0 && el("code", goal), withCode(part, rest)]);
}
