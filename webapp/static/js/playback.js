// The game on show and the position in it, with the controls that move through it.

import { byId, el, fill } from "./dom.js";
import { toFrames } from "./frames.js";
import { foldedSlips, stuck } from "./insights.js";
import { _ } from "./words.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * A game to show. `luck` is its seed or its graded run. `played` is the question that gave it and
 * `trace` is the debugger's, if a controller played; `views` is by position.
 */
export function makeGame({ title, replay, outcome, luck, played = null, trace = null, views }) {
  const frames = toFrames(replay);
  return {
    title, frames, outcome, luck, played, trace,
    views: views ?? trace?.turns.map((turn) => trace.views[turn.view]) ?? [],
    slips: foldedSlips(frames),
    stuck: outcome === "move_limit" ? stuck(frames) : null,
  };
}

/** Sends "game" when one is loaded, and "position" when the position or `playing` changes. */
export class Playback extends EventTarget {
  game = null;
  position = 0;
  playing = false;

  #board;
  #animation;

  constructor(board) {
    super();
    this.#board = board;
    const toggle = () => (this.playing ? this.pause() : this.play());
    const step = (turns) => () => this.seek(this.position + turns);
    const keys = { " ": toggle, ArrowLeft: step(-1), ArrowRight: step(1), Home: step(-Infinity), End: step(Infinity) };
    byId("play").onclick = toggle;
    byId("rewind").onclick = keys.Home;
    byId("back").onclick = keys.ArrowLeft;
    byId("forward").onclick = keys.ArrowRight;
    byId("slip").onclick = () => this.#toNextTrouble();
    byId("scrub").oninput = ({ target }) => this.seek(target.valueAsNumber);
    byId("board").addEventListener("keydown", (event) => {
      if (!keys[event.key] || event.defaultPrevented) return;
      event.preventDefault();
      keys[event.key]();
    });
  }

  get last() {
    return this.game.frames.length - 1;
  }

  get frame() {
    return this.game.frames[this.position];
  }

  /** The position of the decision on show: at the end of a finished game, its last. */
  get deciding() {
    return this.game.outcome ? Math.max(0, Math.min(this.position, this.last - 1)) : this.position;
  }

  load(game, position, play) {
    this.game = game;
    this.position = position;
    byId("scrub").max = this.last;
    byId("playing").textContent = game.title;
    byId("slip").disabled = !this.#troubles().length;
    fill(byId("ticks"), this.#troubles().slice(0, 60).map((trouble) => {
      const tick = el("i");
      tick.style.left = `${(100 * trouble) / this.last}%`;
      return tick;
    }));
    this.dispatchEvent(new Event("game"));
    this.seek(position);
    if (play && !calm.matches) this.play();
    else if (play && !game.played) this.seek(this.last);
  }

  seek(position) {
    cancelAnimationFrame(this.#animation);
    if (this.game) this.#show(Math.max(0, Math.min(position, this.last)), false);
  }

  pause() {
    if (this.playing) this.seek(this.position);
  }

  /** Play to the end, or until it is plain that the player is stuck. */
  play() {
    if (!this.game) return;
    const { stuck } = this.game;
    let time = this.position === this.last ? 0 : this.position;
    const plain = stuck ? stuck.since + Math.max(3, stuck.period) : 0;
    const end = time < plain ? plain : this.last;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      time += ((now - before) / 1000) * byId("speed").value;
      before = now;
      if (time >= end) return this.seek(end);
      this.#show(calm.matches ? Math.floor(time) : time, true);
      this.#animation = requestAnimationFrame(tick);
    };
    tick();
  }

  #show(time, playing) {
    const moved = !playing || !this.playing || Math.floor(time) !== this.position;
    Object.assign(this, { position: Math.floor(time), playing });
    this.#board.show(this.game, time);
    if (!moved) return;
    const over = this.position === this.last && this.game.outcome;
    byId("play").ariaPressed = playing;
    byId("scrub").value = this.position;
    byId("clock").textContent = over ? _("End") : _("Turn %(n)s", { n: this.position + 1 });
    byId("scrub").ariaValueText = byId("clock").textContent;
    byId("counters").textContent = _("%(dots)s of %(total)s dots", this.frame);
    this.dispatchEvent(new Event("position"));
  }

  #troubles() {
    const { slips, stuck, outcome } = this.game;
    const endings = outcome === "dead" ? [this.last - 1] : stuck ? [stuck.since] : [];
    return [...slips.map((slip) => slip.position), ...endings].sort((a, b) => a - b);
  }

  #toNextTrouble() {
    const troubles = this.#troubles();
    this.seek(troubles.find((position) => position > this.position) ?? troubles[0]);
  }
}
