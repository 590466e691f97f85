// Counts down to an exam's start or end by the server's clock, since a lab computer's may be wrong.

const SECONDS_BETWEEN_CHECKS = 30;
const SECONDS_OF_WARNING = 300;

function spelled(seconds) {
  const two = (n) => String(Math.floor(n)).padStart(2, "0");
  const days = seconds >= 86400 ? `${Math.floor(seconds / 86400)} d ` : "";
  return `${days}${Math.floor(seconds / 3600) % 24}:${two((seconds / 60) % 60)}:${two(seconds % 60)}`;
}

function start(timer) {
  const digits = timer.querySelector("b");
  const { state, clock, over } = timer.dataset;
  let end;

  function set(seconds) {
    end = Date.now() + 1000 * seconds;
    // At zero too, but spread out, so that a whole class does not ask in the same instant.
    const wait = seconds > 0 ? Math.min(SECONDS_BETWEEN_CHECKS, seconds + Math.random()) : SECONDS_BETWEEN_CHECKS;
    setTimeout(check, 1000 * wait);
  }

  async function check() {
    const now = await fetch(clock).then((response) => response.ok && response.json()).catch(() => null);
    if (!now) return set((end - Date.now()) / 1000);
    if (state === "early" && now.state !== "early") return location.reload();
    set(now.state === state ? now.seconds : 0);
  }

  function show() {
    const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
    digits.textContent = left || state === "early" ? spelled(left) : over;
    timer.classList.toggle("warn", state === "open" && left <= SECONDS_OF_WARNING);
  }

  set(Number(timer.dataset.seconds));
  show();
  setInterval(show, 250);
}

document.querySelectorAll("[data-clock]").forEach(start);
