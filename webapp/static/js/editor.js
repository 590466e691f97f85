// The Prolog editor. Lines and columns count from 1 outside this file.

import { onPress, request } from "./api.js";
import { byId } from "./dom.js";
import { _ } from "./words.js";

const { Range } = ace.require("ace/range");
const ANNOTATIONS = { errors: "error", warnings: "warning", hints: "info" };

// Ace's own Prolog mode loses its place at a '.' in a head, which every controller has.
const TOKENS = {
  start: [
    { token: "comment", regex: /%.*/ },
    { token: "comment", regex: /\/\*/, next: "comment" },
    { token: "constant.numeric", regex: /\b(?:0'\\?.|\d+(?:\.\d+)?)/ },
    { token: "string", regex: /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"/ },
    { token: "entity", regex: /^[a-z]\w*/ },
    { token: "support", regex: /\b(?:see|hear|havingObject|move|get|drop|use|say)\b/ },
    { token: "keyword", regex: /:-|\\\+|->|[!;]|\b(?:not|is|dynamic)\b/ },
    { token: "variable", regex: /[A-Z_][\wÀ-ÿ]*/ },
    { token: "text", regex: /[a-zß-ÿ][\wÀ-ÿ]*/ },
    { token: "paren.lparen", regex: /[([{]/ },
    { token: "paren.rparen", regex: /[)\]}]/ },
  ],
  comment: [{ token: "comment", regex: /\*\//, next: "start" }, { defaultToken: "comment" }],
};

function prologMode() {
  const mode = new (ace.require("ace/mode/text").Mode)();
  mode.$highlightRules = new mode.HighlightRules();
  mode.$highlightRules.$rules = TOKENS;
  mode.lineCommentStart = "%";
  mode.getNextLineIndent = (_state, line, tab) => {
    if (/:-\s*$/.test(line)) return tab;
    return /\.\s*$/.test(line) ? "" : line.match(/^\s*/)[0];
  };
  return mode;
}

const toRange = (span) => new Range(span.line - 1, span.column - 1, span.end_line - 1, span.end_column - 1);

export class Editor {
  #ace;
  #markers = new Map();
  #arrow = null;

  constructor(element, source, editable, label = _("Your controller, in Prolog")) {
    ace.config.set("useStrictCSP", true);
    this.#ace = ace.edit(element, {
      value: source,
      mode: prologMode(),
      theme: { cssClass: "plman" },
      readOnly: !editable,
      newLineMode: "unix",
      wrap: true,
      behavioursEnabled: false,
      showPrintMargin: false,
      showFoldWidgets: false,
      highlightActiveLine: false,
      highlightGutterLine: false,
      enableKeyboardAccessibility: true,
      textInputAriaLabel: label,
    });
    this.#ace.renderer.setScrollMargin(6, 6);
  }

  get source() {
    return this.#ace.getValue();
  }

  set source(text) {
    this.#ace.setValue(text, -1);
  }

  /** Replace only what differs, as one step to undo, so that the view stays where it is. */
  amend(text) {
    const { session } = this.#ace;
    const old = this.source;
    let [start, end] = [0, 0];
    const most = Math.min(old.length, text.length);
    while (start < most && old[start] === text[start]) start++;
    while (start + end < most && old.at(-1 - end) === text.at(-1 - end)) end++;
    const [from, to] = [start, old.length - end].map((index) => session.doc.indexToPosition(index));
    session.markUndoGroup();
    session.replace(Range.fromPoints(from, to), text.slice(start, text.length - end));
  }

  undo() {
    this.#ace.undo();
  }

  redo() {
    this.#ace.redo();
  }

  onEdit(listener) {
    this.#ace.on("change", listener);
  }

  /** The user clicked in the text, or moved the cursor. */
  onCursor(listener) {
    this.#ace.on("click", listener);
    this.#ace.selection.on("changeCursor", () => this.#ace.isFocused() && listener());
  }

  onRun(listener) {
    const bindKey = { win: "Ctrl-Enter", mac: "Command-Enter|Ctrl-Enter" };
    this.#ace.commands.addCommand({ name: "try", bindKey, exec: listener, readOnly: true });
  }

  /** The index of the span at the cursor, or else of one on its line, or -1. */
  spanAtCursor(spans) {
    const { row, column } = this.#ace.getCursorPosition();
    const exact = spans.findIndex((span) => toRange(span).contains(row, column));
    return exact >= 0 ? exact : spans.findIndex((span) => span.line <= row + 1 && row < span.end_line);
  }

  goTo(line, column) {
    this.#ace.gotoLine(line, (column ?? 1) - 1);
    this.#ace.focus();
  }

  /** Put a clause before a line, or at the end, and select the action in it. */
  insertClause(clause, line, action) {
    const { session } = this.#ace;
    if (!line && !this.source.endsWith("\n")) session.insert({ row: Infinity, column: 0 }, "\n");
    const row = line ? line - 1 : session.getLength() - 1;
    session.insert({ row, column: 0 }, clause);
    this.goTo(row + 1);
    this.#ace.find(action, { skipCurrent: false });
  }

  /** Replace the markers of one kind, which is styled by the class `mark-KIND`. */
  mark(kind, spans, shape = "text") {
    const { session } = this.#ace;
    this.#markers.get(kind)?.forEach((id) => session.removeMarker(id));
    this.#markers.set(kind, spans.map((span) => session.addMarker(toRange(span), `mark-${kind}`, shape)));
  }

  /** Light up the clause that chose the action, and those that helped it. */
  showChoice(span, helpers, follow) {
    const { session } = this.#ace;
    this.mark("chose", span ? [span] : [], "fullLine");
    this.mark("helped", helpers, "fullLine");
    if (this.#arrow !== null) session.removeGutterDecoration(this.#arrow, "chose-line");
    this.#arrow = span ? span.line - 1 : null;
    if (!span) return;
    session.addGutterDecoration(this.#arrow, "chose-line");
    if (follow && !this.#ace.isRowFullyVisible(this.#arrow)) this.#ace.scrollToLine(this.#arrow, true);
  }

  /** Mark errors, warnings and hints in place. */
  showNotes(notes) {
    const { session } = this.#ace;
    const annotations = Object.entries(ANNOTATIONS).flatMap(([kind, type]) => {
      const placed = (notes[kind] ?? []).filter((note) => note.line).slice(0, 100);
      this.mark(kind, placed.map((note) => this.#wordAt(note)));
      return placed.map((note) => ({ row: note.line - 1, text: note.message, type }));
    });
    session.setAnnotations(annotations);
  }

  #wordAt({ line, column }) {
    const rest = this.#ace.session.getLine(line - 1).slice(column - 1);
    const length = rest.match(/^\w+/)?.[0].length ?? 1;
    const start = rest ? column : Math.max(1, column - 1);
    return { line, column: start, end_line: line, end_column: start + length };
  }
}

/** Have the page's button put a controller's file in the editor. */
export function opensFiles(editor) {
  onPress(byId("upload"), () => byId("file").click());
  byId("file").onchange = async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    try {
      editor.source = (await request("/api/text", "POST", file)).source;
    } finally {
      target.value = "";
    }
  };
}
