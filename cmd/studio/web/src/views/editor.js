// A file as text, in CodeMirror. Undo is the book's own, so that there is one history for all edits.

import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching, defineLanguageFacet, Language, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { css } from "@codemirror/legacy-modes/mode/css";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Annotation } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { GFM, parser as markdown } from "@lezer/markdown";
import { endingOf, placesIn } from "../text.js";
import { markdownCompletions, tomlCompletions } from "./completion.js";
import { sentence } from "./problems.js";

/** @import { Session } from "../engine/session.js" */

/** Marks a change that came from the book, and so need not be written to it. */
const fromBook = Annotation.define();

/** Where each file was left. @type {Map<string, number>} */
const carets = new Map();

/**
 * @param {Session} session
 * @param {string} path
 */
function languageOf(session, path) {
  const completing = (/** @type {typeof tomlCompletions} */ source) => autocompletion({ override: [(context) => source(context, session)], icons: false });
  switch (endingOf(path)) {
    case "toml": return [StreamLanguage.define(toml), completing(tomlCompletions)];
    case "md": return [new Language(defineLanguageFacet(), markdown.configure(GFM)), completing(markdownCompletions)];
    case "css": return [StreamLanguage.define(css)];
    default: return [];
  }
}

/**
 * Returns the one change that turns a text into another.
 * @param {string} before
 * @param {string} after
 */
function difference(before, after) {
  const most = Math.min(before.length, after.length);
  let [from, back] = [0, 0];
  while (from < most && before[from] === after[from]) from++;
  while (back < most - from && before.at(-1 - back) === after.at(-1 - back)) back++;
  return { from, to: before.length - back, insert: after.slice(from, after.length - back) };
}

/**
 * @param {Session} session
 * @param {string} path
 * @param {HTMLElement} parent
 * @param {HTMLElement} source The pane, as the maker of each edit.
 */
export function openEditor(session, path, parent, source) {
  const { book } = session;
  const name = `${book.record.id} ${path}`;
  const anchor = Math.min(carets.get(name) ?? 0, book.text(path).length);
  const view = new EditorView({
    doc: book.text(path),
    parent,
    selection: { anchor },
    scrollTo: EditorView.scrollIntoView(anchor, { y: "center" }),
    extensions: [
      lineNumbers(), lintGutter(), highlightActiveLineGutter(), highlightSpecialChars(), highlightSelectionMatches(), bracketMatching(),
      search({ top: true }), syntaxHighlighting(classHighlighter), EditorView.lineWrapping, languageOf(session, path),
      keymap.of([...defaultKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0", spellcheck: String(endingOf(path) === "md") }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged || update.transactions.some((step) => step.annotation(fromBook))) return;
        book.write(path, update.state.doc.toString(), { label: `the edit to ${path}`, source, typing: path });
      }),
    ],
  });
  return {
    changed() {
      const [before, after] = [view.state.doc.toString(), book.text(path)];
      if (before === after || !book.files.has(path)) return;
      view.dispatch({ changes: difference(before, after), annotations: fromBook.of(true) });
    },
    checked() {
      if (!session.current) return;
      const indexOf = placesIn(view.state.doc.toString());
      view.dispatch(setDiagnostics(view.state, session.problems.filter(({ file }) => file === path).map((problem) => {
        const from = indexOf(problem.line, problem.column);
        const to = Math.min(Math.max(from, indexOf(problem.endLine, problem.endColumn)), view.state.doc.lineAt(from).to);
        return { from, to, severity: problem.severity, message: `${sentence(problem.message)}\n${sentence(problem.hint)}`.trim() };
      })));
    },
    /** @param {Problem} problem */
    reveal({ line, column }) {
      const at = placesIn(view.state.doc.toString())(line, column);
      view.dispatch({ selection: { anchor: at }, effects: EditorView.scrollIntoView(at, { y: "center" }) });
      view.focus();
    },
    focusAtEnd() {
      view.dispatch({ selection: { anchor: view.state.doc.length } });
      view.focus();
    },
    /** @param {string} text */
    insert(text) {
      view.dispatch(view.state.replaceSelection(text), { scrollIntoView: true });
      view.focus();
    },
    close() {
      carets.set(name, view.state.selection.main.head);
      view.destroy();
    },
  };
}
