// The Result panel: a mark, where it came from, and what to look at.

import { byId, el, fill, link, showTab } from "./dom.js";
import { slipText } from "./inspector.js";
import { _, formatCell, formatMark, outcomeName, SLIPS } from "./words.js";

const MOST_NOTES = 20;
const MOST_SLIPS = 6;
const KINDS = { errors: _("Error"), warnings: _("Warning"), hints: _("Hint") };

// A slip in the text explains what happened in play, so it is shown first.
const ofText = (result) => ({ ...result, hints: result.hints.filter(({ details }) => !details.turn) });
const ofPlay = (result) => ({ hints: result.hints.filter(({ details }) => details.turn) });

export class Report {
  #playback;
  #editor;
  #passed = false;

  constructor(playback, editor) {
    this.#playback = playback;
    this.#editor = editor;
  }

  say(...content) {
    fill(byId("report"), content);
    byId("next")?.toggleAttribute("hidden", !this.#passed);
    showTab("result");
    byId("result").scrollTop = 0;
  }

  /** `remark` is a sentence, or a position at which this Try parts from the last. */
  practice(result, game, remark) {
    const [run] = result.runs;
    const perfect = result.mark === 10_000;
    this.say(
      verdict(result, perfect, [_("Practice only."), " ", perfect && !this.#passed && byId("submit") && _("Press Submit to make it count.")]),
      run && sums(run, result),
      this.#notes(ofText(result), ["errors", "warnings", "hints"]),
      typeof remark === "string" && el("p.note", remark),
      typeof remark === "number" && this.#event(remark, _("This is where it first differs from your last Try."), "p.note"),
      game && this.#events(game),
      this.#notes(ofPlay(result), ["hints"], game?.frames.length),
    );
  }

  /** `watch(n)` replays run n, and `game` is the replay of run `watched`. */
  graded(result, { awards, watch, watched, game }) {
    this.#passed ||= result.best >= result.pass_mark;
    const passed = result.passed ? _("Submitted and passed.") : _("Submitted. You need %(mark)s to pass.", { mark: formatMark(result.pass_mark) });
    this.say(
      verdict(result, result.passed, [passed, " ", result.late && _("It came after the deadline, so it earns no points.")], "mark"),
      awards.length > 0 && el("p.note.award", awards.map(({ name, how }) => [el("b", { title: how }, `★ ${name}`), " "]), _("New achievement!")),
      this.#notes(ofText(result), ["errors", "warnings", "hints"]),
      result.random && runs(result.runs, watch, watched),
      result.runs[watched] && sums(result.runs[watched], result),
      game && this.#events(game),
      this.#notes(ofPlay(result), ["hints"]),
    );
  }

  /** A note that names a turn of the game on show, which has this many frames, links to it. */
  #notes(result, kinds, frames = 0) {
    return kinds.map((kind) => result[kind].slice(0, MOST_NOTES).map(({ line, column, message, details }) => el(
      `p.note.${kind}`,
      el("b", KINDS[kind]), " ",
      line && [link(_("line %(line)s", { line }), () => this.#editor.goTo(line, column)), " "],
      message, " ",
      Number(details.turn) < frames && link(_("Go to turn %(n)s", { n: details.turn }), () => this.#playback.seek(details.turn - 1)),
    )));
  }

  #events({ frames, slips, stuck, outcome }) {
    const { player } = frames.at(-1);
    const loop = stuck && { cell: formatCell(stuck.cell), n: stuck.since + 1, period: stuck.period };
    return [
      outcome === "dead" && this.#event(frames.length - 2, _("Caught at %(cell)s.", { cell: formatCell(player) })),
      stuck && this.#event(stuck.since, stuck.period === 1
        ? _("Stuck at %(cell)s since turn %(n)s.", loop)
        : _("Going round the same %(period)s moves from %(cell)s since turn %(n)s.", loop)),
      slips.slice(0, MOST_SLIPS).map((slip) => this.#event(slip.position, [
        formatCell(slip.cell), " ", slip.action && [el("code", slip.action), " "], slipText(slip), slip.count > 1 && ` ×${slip.count}`,
      ])),
    ];
  }

  #event(position, text, selector = "p.note.event") {
    return el(selector, link(_("Turn %(n)s", { n: position + 1 }), () => this.#playback.seek(position)), " ", text);
  }
}

function verdict({ mark, runs }, good, comment, id = "practice-mark") {
  const won = runs.filter((run) => run.outcome === "won").length;
  const alike = runs.every((run) => run.outcome === runs[0].outcome);
  let heading = _("Won %(won)s of %(total)s runs", { won, total: runs.length });
  if (alike) heading = runs.length ? outcomeName(runs[0].outcome) : _("Prolog could not load your controller");
  return el(good ? "div.verdict.good" : "div.verdict", el("strong", { id }, formatMark(mark)), el("p", el("b", heading), el("small", comment)));
}

function sums(run, { warning_cost }) {
  const part = (text, amount, sign = "−") => el("span.chip", text, el("b", sign + formatMark(amount)));
  const { breakdown } = run;
  return el(
    "p.row",
    part(_("%(dots)s of %(total)s dots", { dots: run.dots_eaten, total: run.dots_total }), breakdown.dots, "+"),
    Object.entries(SLIPS).map(([counter, name]) => breakdown[counter] > 0 && part(`${name} ×${run[counter]}`, breakdown[counter])),
    breakdown.move_limit > 0 && part(_("Out of moves"), breakdown.move_limit),
    warning_cost > 0 && part(_("Warnings"), warning_cost),
  );
}

function runs(all, watch, watched) {
  const secret = all.filter((run) => !run.replayable);
  return [
    el("p.row.runs", _("Replay a run:"), all.map((run, index) => run.replayable && el(
      "button", { title: outcomeName(run.outcome), ariaPressed: index === watched, onclick: () => watch(index) },
      `#${index + 1}:`, el("b", formatMark(run.mark)),
    ))),
    secret.length > 0 && el(
      "p.dim",
      _("Secret runs: %(marks)s.", { marks: secret.map((run) => formatMark(run.mark)).join(" · ") }), " ",
      secret.some((run) => run.mark < 10_000) && link(_("Find a failing game"), () => byId("find").click()),
    ),
  ];
}
