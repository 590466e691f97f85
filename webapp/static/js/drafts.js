// Each keystroke is kept in this browser until the server has it. Then the copy is removed, so
// that a shared computer keeps nobody's code.

import { request, setup, showProblem } from "./api.js";
import { byId, el, fill, link } from "./dom.js";
import { _ } from "./words.js";

const QUIET_MILLISECONDS = 700;
const RETRY_MILLISECONDS = 10_000;

/** Returns a way to save at once, which tells whether the server has the draft. */
export function keepDrafts(editor) {
  let timer;
  let saving = Promise.resolve();
  /** What the server may have, as far as this page knows: the text it confirmed, and the last sent. */
  let known = [setup.source];

  const keep = () => localStorage.setItem(setup.draftKey, JSON.stringify({ source: editor.source, known }));

  function saveIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => (saving = saving.then(save)), milliseconds);
  }

  async function save() {
    const { source } = editor;
    known = [known[0], source];
    keep();
    try {
      await request(`${setup.api}/draft`, "PUT", JSON.stringify({ source, replaces: known }));
      known = [source];
    } catch (error) {
      byId("saved").textContent = _("Kept in this browser only");
      if (error.status === 409) return offerTheOther(error);
      if (error.status === 401) showProblem(error);
      return saveIn(RETRY_MILLISECONDS);
    }
    if (source !== editor.source) return;
    localStorage.removeItem(setup.draftKey);
    byId("saved").textContent = _("Draft saved");
    return true;
  }

  editor.onEdit(() => {
    byId("saved").textContent = _("Saving…");
    saveIn(QUIET_MILLISECONDS);
    keep();
  });
  restore(editor);
  return () => {
    clearTimeout(timer);
    return (saving = saving.then(save));
  };
}

/** Reloading shows the saved draft, and offers this one in its place. */
function offerTheOther(error) {
  const other = link(_("See it, and choose which to keep"), () => location.reload());
  fill(byId("problem"), error.message, " ", other).hidden = false;
}

/** An unsaved copy must not replace work that was done elsewhere since. It is set aside until the user chooses. */
function restore(editor) {
  const asideKey = `${setup.draftKey}-aside`;
  const aside = JSON.parse(localStorage.getItem(asideKey)) ?? [];
  const keepAside = () => (aside.length ? localStorage.setItem(asideKey, JSON.stringify(aside)) : localStorage.removeItem(asideKey));
  const unsaved = JSON.parse(localStorage.getItem(setup.draftKey));
  if (unsaved?.known.includes(setup.source)) {
    editor.source = unsaved.source;
  } else if (unsaved) {
    aside.push(unsaved.source);
    keepAside();
    localStorage.removeItem(setup.draftKey);
  }
  for (const source of aside) {
    const settle = () => {
      aside.splice(aside.indexOf(source), 1);
      keepAside();
      offer.remove();
    };
    const use = () => {
      editor.source = source;
      settle();
    };
    const offer = el(
      "div.notice.aside",
      el("p", _("This browser has another draft, which was never saved."), " ", link(_("Use it instead"), use), " · ", link(_("Discard it"), settle)),
      el("pre", { tabIndex: 0 }, editor.readable?.(source) ?? source),
    );
    byId("problem").after(offer);
  }
}
