// Playing the maze by hand. The server keeps nothing, so each request has all the actions so far.

import { ask } from "./api.js";
import { byId } from "./dom.js";
import { makeGame } from "./playback.js";
import { _, outcomeName } from "./words.js";

const DIRECTIONS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down", " ": "none" };
const VERBS = { m: "move", g: "get", d: "drop", u: "use" };

/** Returns `preview`, which shows the maze as it starts. */
export function startSteering(playback, luck) {
  const verb = (name) => document.querySelector(`[name=verb]${name ? `[value=${name}]` : ":checked"}`);
  let run = null;
  let pending = Promise.resolve();

  async function show(own, actions) {
    const { replay, view, outcome } = await ask("steer", { ...own.luck, actions });
    if (!outcome) replay.turns.length = actions.length + 1; // without the turn that has only begun
    Object.assign(own, { actions, outcome, views: [...own.views.slice(0, actions.length), view] });
    const title = outcome ? outcomeName(outcome) : own.title;
    if (own === run) playback.load(makeGame({ ...own, replay, title }), Math.max(0, actions.length - 1), actions.length > 0);
  }

  /** Key presses wait their turn. `change` gives the new actions, or nothing. */
  function queue(change) {
    const own = run;
    const step = pending.then(() => own === run && change(own)).then((actions) => actions && show(own, actions));
    pending = step.catch(() => {});
    return step.then();
  }

  function begin(title) {
    run = { title, luck: luck(), actions: [], views: [] };
    return queue(() => []);
  }

  function act(direction) {
    const action = `${direction === "none" ? "move" : verb().value}(${direction})`;
    verb("move").checked = true;
    queue(({ actions, outcome }) => !outcome && [...actions, action]);
  }

  const undo = () => queue(({ actions }) => actions.slice(0, -1));

  function steer(on) {
    byId("steer").ariaPressed = on;
    byId("pad").hidden = !on;
    if (!on) return;
    begin(_("Steering: use the arrow keys"));
    byId("board").focus();
  }

  byId("steer").onclick = () => steer(byId("pad").hidden);
  byId("undo").onclick = undo;
  for (const button of document.querySelectorAll("[data-direction]")) button.onclick = () => act(button.dataset.direction);
  byId("board").addEventListener("keydown", (event) => {
    const { key } = event;
    if (byId("pad").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    if (DIRECTIONS[key]) act(DIRECTIONS[key]);
    else if (VERBS[key.toLowerCase()]) verb(VERBS[key.toLowerCase()]).checked = true;
    else if (key === "Backspace") undo();
    else if (key === "Escape") steer(false);
    else return;
    event.preventDefault();
  }, { capture: true });
  playback.addEventListener("game", () => {
    if (!playback.game.played) return;
    run = null;
    steer(false);
  });
  return () => begin(_("The maze"));
}
