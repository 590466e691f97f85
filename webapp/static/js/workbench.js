// The workbench: puts its parts together, and runs Try and Submit.

import { ask, onPress, pause, request, setup } from "./api.js";
import { Board } from "./board.js";
import { startClauses } from "./clauses.js";
import { byId, el, startTabs } from "./dom.js";
import { keepDrafts } from "./drafts.js";
import { Editor, opensFiles } from "./editor.js";
import { firstDifference } from "./insights.js";
import { inspectCell, startInspector } from "./inspector.js";
import { startPaths } from "./paths.js";
import { makeGame, Playback } from "./playback.js";
import { Report } from "./report.js";
import { startSteering } from "./steering.js";
import { startViews } from "./views.js";
import { _, formatMark } from "./words.js";

const LONGEST_WAIT_MILLISECONDS = 2000;

const luck = () => ({ seed: byId("seed").validity.valid ? byId("seed").valueAsNumber : 1 });
const rule = () => byId("rule").value.trim() || "do";
const program = () => ({ source: editor.source, rule: rule() });

const editor = new Editor(byId("editor"), setup.source, setup.editable);
const board = new Board(byId("board"), (cell) => inspectCell(board, cell));
const playback = new Playback(board);
const report = new Report(playback, editor);
const paths = startPaths(playback, board, () => updateInspector());
const updateInspector = startInspector(playback, board, paths);
const preview = startSteering(playback, luck);
const earned = new Set(setup.earned);
let lastTry = null;
/** Counts what the user has asked to see, so that a slow answer does not replace a later one. */
let wanted = 0;

function toGame(title, luck, program, { replay, trace, runs }) {
  if (!trace) title = _("%(title)s, on the original engine. Why not? and the sensors are not available.", { title });
  return replay && makeGame({ title, replay, trace, luck, outcome: runs[0].outcome, played: { ...program, ...luck } });
}

function markNotes(result, source) {
  if (source === editor.source) editor.showNotes(result);
  if (result.errors.some((error) => error.code === "missing_do_has_rules")) byId("rule").parentElement.hidden = false;
}

async function practise(remark = null) {
  if (!byId("seed").reportValidity()) return;
  wanted++;
  const [seed, tried] = [luck(), program()];
  const result = await ask("try", { ...tried, ...seed });
  const game = toGame(_("Practice, seed %(seed)s", seed), seed, tried, result);
  markNotes(result, tried.source);
  if (!game) return report.practice(result);
  const edited = lastTry?.luck.seed === seed.seed && lastTry.played.source !== tried.source;
  const parting = edited ? firstDifference(game.frames, lastTry.frames) : null;
  const same = edited ? _("It plays exactly as your last Try did.") : null;
  lastTry = game;
  playback.load(game, parting ?? 0, true);
  report.practice(result, game, remark ?? parting ?? same);
}

async function findFailingGame() {
  if (!byId("seed").reportValidity()) return;
  const found = await ask("failing-game", { ...program(), ...luck() }).catch((error) => {
    if (error.status !== 422) throw error;
  });
  if (found?.failed) byId("seed").value = found.seed;
  if (!found) return practise();
  if (!found.random) return practise(_("Nothing here is random: every seed gives this same game."));
  return practise(found.failed ? _("Seed %(seed)s loses marks.", found) : _("No failure in %(tried)s practice games.", found));
}

async function showSubmission(status) {
  const mine = ++wanted;
  if (status.state === "waiting") report.say(el("p", _("Received and stored. Marking…")));
  for (let wait = 100; status.state === "waiting"; wait = Math.min(1.3 * wait, LONGEST_WAIT_MILLISECONDS)) {
    wait = Math.max(wait, 1000 * status.ask_again_in);
    await pause(wait);
    status = await request(status.url);
  }
  if (status.error) return report.say(el("p.note.errors", status.error));
  for (const [id, value] of [["best", formatMark(status.best)], ["left", status.submissions_left]]) {
    byId(id).hidden = value === null;
    byId(id).lastElementChild.textContent = value;
  }
  if (mine !== wanted) return;
  const awards = status.achievements.filter(({ id }) => !earned.has(id));
  awards.forEach(({ id }) => earned.add(id));
  const submitted = { source: status.source, rule: status.rule };
  markNotes(status, status.source);

  async function watch(run) {
    const graded = { run, submission: status.id };
    const result = await ask("try", { ...submitted, ...graded });
    if (mine !== wanted) return;
    const game = toGame(_("Graded run %(n)s", { n: run + 1 }), graded, submitted, result);
    if (game) playback.load(game, 0, true);
    report.graded(status, { awards, watch, watched: run, game });
  }

  const marks = status.runs.filter((run) => run.replayable).map((run) => run.mark);
  const worst = marks.indexOf(Math.min(...marks));
  report.graded(status, { awards, watch, watched: worst });
  if (worst >= 0) await watch(worst);
}

const pressTry = onPress(byId("try"), practise);
onPress(byId("find"), findFailingGame);
onPress(byId("dice"), () => {
  byId("seed").value = 1 + Math.floor(Math.random() * 9999);
  return pressTry();
});
onPress(byId("submit"), async () => {
  const url = `${setup.api}/submissions?${new URLSearchParams({ rule: rule() })}`;
  await showSubmission(await request(url, "POST", editor.source));
});
byId("seed").addEventListener("keydown", ({ key }) => key === "Enter" && pressTry());
editor.onRun(pressTry);
editor.onEdit(() => editor.showNotes({}));

startTabs();
startClauses(playback, board, editor);
startViews(playback, board, editor, rule);
if (setup.editable) {
  keepDrafts(editor);
  opensFiles(editor);
}

await preview();
if (setup.submission) {
  const status = await request(setup.submission);
  // A draft that has moved on since is not what that submission's replay describes.
  if (!wanted && (status.source ?? editor.source) === editor.source) await showSubmission(status);
}
