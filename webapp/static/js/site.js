// What every page does: the theme switch, and keeping a leaderboard or a lab fresh.

const SECONDS_BETWEEN_REFRESHES = 10;
const SECONDS_IN_A_YEAR = 365 * 24 * 3600;

document.getElementById("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? usual) === "dark" ? "light" : "dark";
  document.cookie = `theme=${dataset.theme}; path=/; max-age=${SECONDS_IN_A_YEAR}; samesite=lax`;
  dispatchEvent(new Event("themechange"));
});

const live = document.querySelector("[data-refreshes]");
if (live) {
  setInterval(async () => {
    const page = await fetch(location.href).then((response) => response.text(), () => "");
    const fresh = new DOMParser().parseFromString(page, "text/html").getElementById(live.id);
    if (!fresh || fresh.innerHTML === live.innerHTML) return;
    const focused = live.contains(document.activeElement) && document.activeElement.href;
    live.replaceChildren(...fresh.childNodes);
    [...live.querySelectorAll("a")].find(({ href }) => href === focused)?.focus({ preventScroll: true });
  }, SECONDS_BETWEEN_REFRESHES * 1000);
}

// Reloading the page that shows a new token must not make another.
const token = document.getElementById("token");
if (token) history.replaceState(null, "", token.dataset.back ?? location.href);
