// Each keystroke is kept in this browser until the server has it. Then the copy is removed, so
// that a shared computer keeps nobody's code.

import { request, setup, showProblem } from "./api.js";
import { byId } from "./dom.js";
import { _ } from "./words.js";

const QUIET_MILLISECONDS = 700;
const RETRY_MILLISECONDS = 10_000;

export function keepDrafts(editor) {
  let timer;
  let saving = Promise.resolve();

  function saveIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => (saving = saving.then(save)), milliseconds);
  }

  async function save() {
    const { source } = editor;
    try {
      await request(`${setup.api}/draft`, "PUT", source);
    } catch (error) {
      byId("saved").textContent = _("Kept in this browser only");
      if (error.status === 401) showProblem(error);
      return saveIn(RETRY_MILLISECONDS);
    }
    if (source !== editor.source) return;
    localStorage.removeItem(setup.draftKey);
    byId("saved").textContent = _("Draft saved");
  }

  editor.onEdit(() => {
    byId("saved").textContent = _("Saving…");
    saveIn(QUIET_MILLISECONDS);
    localStorage.setItem(setup.draftKey, editor.source);
  });
  const unsaved = localStorage.getItem(setup.draftKey);
  if (unsaved !== null) editor.source = unsaved;
}
