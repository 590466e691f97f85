// Talking to the server.

import { byId, el, fill } from "./dom.js";
import { _ } from "./words.js";

const BUSY_RETRIES = 20;

export const setup = JSON.parse(byId("setup").textContent);
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let csrfToken = document.querySelector("meta[name=csrf-token]").content;
let lastGame = Promise.resolve();

class Refusal extends Error {
  constructor(message, status, answer) {
    super(message);
    this.answer = answer;
    this.status = status;
  }
}

async function send(url, method, body) {
  const headers = { "X-CSRFToken": csrfToken };
  let response, answer;
  try {
    response = await fetch(url, { method, body, headers });
    answer = await response.json();
  } catch {
    throw new Refusal(_("The server cannot be reached. Your draft is kept in this browser."));
  }
  if (!response.ok) throw new Refusal(answer.error, response.status, answer);
  return answer;
}

export async function request(url, method = "GET", body = undefined) {
  try {
    return await send(url, method, body);
  } catch (error) {
    if (error.status !== 403) throw error;
    // Logging in again in another tab changes the token.
    csrfToken = (await send("/api/csrf-token")).token;
    return send(url, method, body);
  }
}

/** Ask about this maze. The server plays one game at a time for each user, so these queue. */
export function ask(what, question) {
  const asking = lastGame.then(async () => {
    for (let retries = BUSY_RETRIES; ; retries--) {
      try {
        return await request(`${setup.api}/${what}`, "POST", JSON.stringify(question));
      } catch (error) {
        if (error.status !== 429 || !retries) throw error;
        await pause(300);
      }
    }
  });
  lastGame = asking.catch(() => {});
  return asking;
}

export function showProblem(error) {
  const again = el("a", { href: `/login?next=${location.pathname}` }, _("Log in again"));
  const expired = [_("Your login has expired. Your draft is kept in this browser."), " ", again];
  fill(byId("problem"), error.status === 401 ? expired : error.message).hidden = false;
}

/** Make a button run `action`, one press at a time. Returns a way to press it from a script. */
export function onPress(button, action) {
  async function press() {
    if (button.ariaBusy === "true") return;
    button.ariaBusy = byId("problem").hidden = true;
    try {
      await action();
    } finally {
      button.ariaBusy = false;
    }
  }
  button?.addEventListener("click", press);
  return press;
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  showProblem(event.reason);
});
