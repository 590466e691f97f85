// The maze editor: puts its parts together. The text is the maze, and the board only shows it.

import { ask, onPress, request, setup } from "./api.js";
import { Board } from "./board.js";
import { byId, el, fill, link, showTab, startTabs } from "./dom.js";
import { keepDrafts } from "./drafts.js";
import { Editor, opensFiles } from "./editor.js";
import { MazeDocument } from "./maze_document.js";
import { startDrawing } from "./maze_drawing.js";
import { makeGame, Playback } from "./playback.js";
import { Report } from "./report.js";
import { startSteering } from "./steering.js";
import { _ } from "./words.js";

const QUIET_MILLISECONDS = 350;

const opened = JSON.parse(setup.source);
const editor = new Editor(byId("editor"), opened.text, true, _("The maze, in Prolog"));
const controller = new Editor(byId("controller"), opened.controller, true);
const maze = new MazeDocument(editor, controller, opened);
const board = new Board(byId("board"), () => {});
const playback = new Playback(board);
const report = new Report(playback, controller);
const terms = () => ({
  text: editor.source,
  stage: Number(byId("stage").value),
  seed: byId("seed").validity.valid ? byId("seed").valueAsNumber : 1,
});
const showOpening = startSteering(playback, terms);
let timer;
/** The text that the board shows a game of. */
let onBoard;
let drawing = Promise.resolve();

/** A fault of the maze comes back as a refusal that holds the findings. */
function findingsOf(error) {
  if (error.answer?.errors) return error.answer;
  throw error;
}

function notes({ errors = [], warnings = [] }) {
  const note = (kind, label) => ({ file, line, column, message }) => {
    const goTo = () => {
      showTab(file === "maze" ? "prolog" : "test");
      (file === "maze" ? editor : controller).goTo(line, column);
    };
    return el(`p.note.${kind}`, el("b", label), " ", line && [link(_("line %(line)s", { line }), goTo), " "], message);
  };
  return [...errors.map(note("errors", _("Error"))), ...warnings.map(note("warnings", _("Warning")))];
}

function showFindings(findings) {
  const found = notes(findings);
  editor.showNotes(findings);
  fill(byId("findings"), found.length ? found : el("p", _("The check found no problems.")));
  if (findings.errors.length) showTab("checkup");
}

async function preview() {
  onBoard = editor.source;
  const fault = await showOpening().then(() => null, findingsOf);
  byId("board").classList.toggle("outdated", Boolean(fault));
}

async function refresh() {
  const text = editor.source;
  if (text !== onBoard) await preview();
  if (text !== editor.source) return;
  const findings = await ask("check", { text }).catch(findingsOf);
  if (text === editor.source) showFindings(findings);
}

/** Changes wait their turn, and one that crosses with typing is made again on the new text. */
function change(what, question) {
  const done = drawing.then(async () => {
    let text, answer;
    while (text !== editor.source) {
      text = editor.source;
      answer = await ask(what, { text, ...question });
    }
    byId("problem").hidden = true;
    editor.amend(answer.text);
    await preview();
  });
  drawing = done.catch(() => {});
  return done.then();
}

async function withController(what, show) {
  await drawing;
  onBoard = editor.source;
  const asked = { ...terms(), source: controller.source };
  await ask(what, asked).then((result) => show(result, asked), (error) => showFindings(findingsOf(error)));
}

const pressTry = onPress(byId("try"), () => withController("try", (result, played) => {
  const { replay, trace, runs } = result;
  const game = replay && makeGame({ title: _("Practice, seed %(seed)s", played), replay, trace, played, outcome: runs[0].outcome });
  controller.showNotes(result);
  if (game) playback.load(game, 0, true);
  report.practice(result, game);
}));

onPress(byId("prove"), () => withController("prove", (result) => report.say(
  result.proof && el("p", el("b", _("Games won without a penalty: %(clean_wins)s of %(games)s. Most moves: %(most_moves)s.", result.proof))),
  notes(result),
)));

onPress(byId("save"), async () => {
  await drawing;
  if (!(await saveDraft())) return;
  location.assign((await request(`${setup.api}/versions`, "POST", maze.source)).url);
});

startTabs();
startDrawing(playback, board, (tool, cells) => change("draw", { tool, cells }));
opensFiles(controller);
controller.onRun(pressTry);
controller.onEdit(() => controller.showNotes({}));
for (const button of document.querySelectorAll("[data-resize]")) button.onclick = () => change("resize", { how: button.dataset.resize });
for (const id of ["seed", "stage"]) byId(id).onchange = preview;
for (const choice of document.querySelectorAll("[name=tool]")) {
  choice.onclick = () => (byId("pad").hidden ? playback.game?.played && preview() : byId("steer").click());
}
new MutationObserver(() => byId("pad").hidden && !playback.game?.played && preview()).observe(byId("pad"), { attributeFilter: ["hidden"] });
byId("undo-edit").onclick = () => editor.undo();
byId("redo-edit").onclick = () => editor.redo();
byId("board").addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (key === "z" || key === "y") byId(key === "y" || event.shiftKey ? "redo-edit" : "undo-edit").click();
});
editor.onEdit(() => {
  showTab("checkup");
  clearTimeout(timer);
  timer = setTimeout(refresh, QUIET_MILLISECONDS);
});
const saveDraft = keepDrafts(maze);
await refresh();
