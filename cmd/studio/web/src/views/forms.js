// The form for each kind of publication.

import { toast } from "../dialogs.js";
import { field, make, select } from "../dom.js";
import { setKey } from "../toml/edit.js";
import { setKeys } from "../toml/section.js";
import { choiceControl, numberControl, switchControl, textControl } from "./controls.js";
import { picker } from "./picker.js";

/** @import { Form } from "./controls.js" */

/**
 * @typedef {object} Kind
 * @property {string} noun
 * @property {string} group
 * @property {string} about
 * @property {string} suggested A title for a new one.
 * @property {(outline: Outline) => string} lacks Why the book cannot have one, or "".
 * @property {(outline: Outline) => object} start The keys of a new one.
 * @property {(form: Form) => HTMLElement[]} form
 */

/** @type {[string, string][]} */
const papers = [["", "As the book says"], ["letter", "Letter"], ["a4", "A4"], ["half-letter", "Half Letter"], ["a5", "A5"]];

/** @type {[string, string][]} */
const panelPapers = [
  ["", "As the book says"], ["letter landscape", "Letter, on its side"], ["a4 landscape", "A4, on its side"], ["letter", "Letter, upright"],
  ["a4", "A4, upright"], ["half-letter", "Half Letter, upright"], ["a5", "A5, upright"], ["a5 landscape", "A5, on its side"],
];

/** @type {[string, string][]} */
const themes = [
  ["", "As the book says"], ["default", "Black and white"], ["color", "Colour"], ["ink-saving", "Saving ink"], ["parchment", "Parchment"], ["zine", "Zine"],
];

/** @param {HTMLElement[]} controls */
function row(...controls) {
  return make("div", { class: "fields" }, controls);
}

/** @param {Form} form */
function title(form) {
  const { session, kind, id } = form.section;
  const placeholder = session.outline.publications.find(({ name }) => name === `${kind}-${id}`)?.title;
  return textControl(form, "title", "Title", { kind: "wide", placeholder });
}

/** @param {Outline} outline */
function shownTables(outline) {
  return outline.tables.filter(({ hidden, secret }) => !hidden && !secret);
}

/** @param {Outline} outline */
function lacksContent(outline) {
  return outline.tables.length + outline.pages.length > 0 ? "" : "The book needs a table or a page first.";
}

/** @type {Record<string, Kind>} */
export const kinds = {
  screen: {
    noun: "screen", group: "Screens", about: "The tables that you tick, on panels, in the largest type that fits.", suggested: "My screen",
    lacks: lacksContent,
    start: (outline) => ({ show: shownTables(outline).filter(({ entries }) => !entries).slice(0, 1).map(({ id }) => id) }),
    form: (form) => [
      row(title(form), choiceControl(form, "paper", "Paper", panelPapers), panelsControl(form), choiceControl(form, "theme", "Look", themes)),
      row(switchControl(form, "secrets", "Show secrets")),
      picker(form, "show", "On the screen", (outline) => outline.tables.filter(({ hidden, entries }) => !hidden && !entries).map(({ id }) => id)),
    ],
  },
  booklet: {
    noun: "booklet", group: "Booklets", about: "Pages and tables set as a book, with a cover, contents and an index.", suggested: "Rules",
    lacks: lacksContent,
    start: () => ({}),
    form: (form) => [
      row(title(form), choiceControl(form, "paper", "Page size", papers), choiceControl(form, "columns", "Columns", [["", "To suit the page"], ["1", "1"], ["2", "2"]]),
        choiceControl(form, "theme", "Look", themes)),
      row(switchControl(form, "fold", "Also make one to fold and staple"), switchControl(form, "secrets", "Show secrets")),
      picker(form, "show", "In the booklet", null),
    ],
  },
  cards: {
    noun: "deck of cards", group: "Cards", about: "A card for each row of a table, or each section of a page.", suggested: "Cards",
    lacks: lacksContent,
    start(outline) {
      const table = shownTables(outline).find(({ entries }) => entries) ?? shownTables(outline)[0];
      return { from: table ? [table.id] : outline.pages.slice(0, 1).map(({ id }) => `page:${id}`) };
    },
    form: (form) => [
      row(title(form), choiceControl(form, "size", "Card", [["", "Poker"], ["bridge", "Bridge"], ["tarot", "Tarot"], ["mini", "Mini"], ["index", "Index card"]]),
        choiceControl(form, "paper", "Paper", papers), choiceControl(form, "back", "Backs", [["", "None"], ["duplex", "On the other side"], ["fold", "To fold over"]]),
        choiceControl(form, "theme", "Look", themes)),
      row(switchControl(form, "secrets", "Show secrets")),
      picker(form, "from", "Make cards of", () => []),
    ],
  },
  pack: {
    noun: "pack of characters", group: "Characters", about: "Rolled characters, each on a sheet, ready to hand out.", suggested: "Characters",
    lacks: (outline) => (outline.generators.length > 0 ? "" : "The book needs a generator first. The starter book has one to learn from."),
    start: ({ generators }) => ({ generator: (generators.find(({ id }) => id === "character") ?? generators[0]).id }),
    form: (form) => [
      row(title(form), choiceControl(form, "generator", "Generator", [["", "The usual one"], ...generatorsOf(form)]), choiceControl(form, "paper", "Paper", papers),
        choiceControl(form, "per_page", "Sheets to a page", [["", "1"], ["2", "2"], ["4", "4"]]), choiceControl(form, "theme", "Look", themes)),
      row(numberControl(form, "count", "How many", { usual: 6, min: 0 }), numberControl(form, "blank", "Blank sheets", { usual: 0, min: 0 }),
        numberControl(form, "seed", "Seed", { usual: 1, min: 0 })),
      make("p", { class: "note" }, "The same seed always gives the same characters. Change it to roll others."),
      row(switchControl(form, "fillable", "Can be filled in on a screen"), switchControl(form, "secrets", "Show secrets")),
    ],
  },
};

/**
 * @param {Form} form
 * @returns {[string, string][]}
 */
function generatorsOf({ section }) {
  return section.session.outline.generators.map(({ id, title: name }) => [id, name]);
}

/**
 * The panels' titles and pins must agree with their number, so they change with it.
 * @param {Form} form
 */
function panelsControl(form) {
  const choose = (/** @type {string} */ chosen) => {
    const panels = Number(chosen) || undefined;
    const { titles, pin = {} } = form.section.values();
    const strays = Object.keys(pin).filter((name) => !panels || pin[name] > panels);
    form.section.edit({ label: "the change to “Panels”", source: form.source }, (text, path) =>
      strays.reduce((edited, name) => setKey(edited, [...path, "pin", name], null), setKeys(text, path, { panels, titles: undefined })));
    const gone = [titles && "titles", strays.length > 0 && "fixed places"].filter(Boolean).join(" and ");
    if (gone) toast(`The old panels' ${gone} no longer fit, and are gone.`, () => form.section.session.book.undo());
  };
  const { panels, titles } = form.section.values();
  const counts = [1, 2, 3, 4, 5, 6, 8].map((n) => /** @type {[string, string]} */ ([String(n), String(n)]));
  return field("Panels", select([["", "As many as it needs"], ...counts], String(panels ?? titles?.length ?? ""), choose));
}
