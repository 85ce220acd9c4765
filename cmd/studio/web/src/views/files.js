// The Files view: every file of the book, as text or as a picture.

import { askName, toast, whileWorking } from "../dialogs.js";
import { button, download, fill, iconButton, make, messageOf } from "../dom.js";
import { importInto } from "../importing.js";
import { fileButton, readOffered } from "../intake.js";
import { nameFault } from "../paths.js";
import { go } from "../route.js";
import { dataAddress, endingOf, freeName, isPicture } from "../text.js";

/** @import { Session } from "../engine/session.js" */
/** @import { Offered } from "../intake.js" */

const inOrder = new Intl.Collator("en", { numeric: true }).compare;

/** The file that was just made, and so is to be typed in as soon as it opens. */
let justMade = "";

/** @param {string} path */
function folderOf(path) {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** @type {import("./desk.js").View} */
export const filesView = {
  label: "Files",
  needsOutline: false,
  list({ book, problems }) {
    const faulty = new Set(problems.filter(({ severity }) => severity === "error").map(({ file }) => file));
    return [...book.files.keys()].sort((a, b) => inOrder(folderOf(a), folderOf(b)) || inOrder(a, b))
      .map((path) => ({ item: path, label: path.slice(path.lastIndexOf("/") + 1), group: folderOf(path), faulty: faulty.has(path) }));
  },
  first: ({ book }) => ["index.md", "book.toml", ...book.files.keys()].find((path) => book.files.has(path)) ?? "",
  actions: (session) => [button("New file", () => addFile(session), { class: "button add" }), fileButton("Add files", (offered) => addAsTheyAre(session, offered))],
  open: (session, path) => (session.book.files.has(path) ? pane(session, path) : null),
};

/** @param {Session} session */
async function addFile({ book }) {
  const complete = (/** @type {string} */ name) => (endingOf(name) ? name : `${name}.md`);
  const name = await askName("A new file", {
    label: "Its name. A page ends in .md, and tables in .toml. A / puts it in a folder.", verb: "Make it",
    fault: (typed) => nameFault(complete(typed), book.files.keys()),
  });
  if (!name) return;
  const path = complete(name);
  book.write(path, endingOf(path) === "md" ? `# ${path.replace(/^.*\/|\.md$/gi, "")}\n\n` : "", { label: `the new file ${path}` });
  justMade = path;
  go(book.record.id, "files", path);
}

/**
 * Adds files under their own names, or under others where those are taken.
 * @param {Session} session
 * @param {Offered} offered
 * @returns {Promise<string[]>} Their paths.
 */
async function addWithoutReplacing({ book }, offered) {
  const read = await whileWorking("Reading your files", () => readOffered(offered));
  /** @type {Changes} */
  const added = new Map();
  const taken = new Set([...book.files.keys()].map((path) => path.toLowerCase()));
  for (const [name, data] of read?.files ?? []) {
    const [, stem, ending] = /^(.*?)(\.[^./]*)?$/s.exec(name) ?? [];
    const path = freeName(stem, (free) => taken.has((free + (ending ?? "")).toLowerCase()), "-") + (ending ?? "");
    taken.add(path.toLowerCase());
    added.set(path, data);
  }
  if (added.size > 0) book.change(added, { label: `the adding of ${[...added.keys()][0]}` });
  return [...added.keys()];
}

/**
 * @param {Session} session
 * @param {Offered} offered
 */
async function addAsTheyAre(session, offered) {
  const [first] = await addWithoutReplacing(session, offered);
  if (first) go(session.book.record.id, "files", first);
}

/**
 * Pictures, fonts and TOML join the book as they are. Anything else is imported.
 * @param {Session} session
 * @param {Offered} offered
 */
export async function takeDropped(session, offered) {
  const asTheyAre = (await offered).every(([path]) => isPicture(path) || /\.(toml|ttf|otf|css)$/i.test(path));
  return asTheyAre ? addAsTheyAre(session, offered) : importInto(session, offered);
}

/**
 * @param {Session} session
 * @param {string} path
 */
function tools({ book }, path) {
  const data = () => book.files.get(path) ?? new Uint8Array();
  const rename = async () => {
    const others = [...book.files.keys()].filter((other) => other !== path);
    const name = await askName(`Rename ${path}`, { label: "Its new name", value: path, verb: "Rename", fault: (typed) => nameFault(typed, others) });
    if (!name || name === path) return;
    book.change(new Map([[path, null], [name, data()]]), { label: `the renaming of ${path}` });
    go(book.record.id, "files", name);
  };
  const remove = () => {
    book.change(new Map([[path, null]]), { label: `the deleting of ${path}` });
    go(book.record.id, "files");
    toast(`Deleted ${path}.`, () => {
      book.undo();
      go(book.record.id, "files", path);
    });
  };
  return [
    iconButton("download", `Download ${path}`, () => download(path.replace(/^.*\//, ""), data())),
    path !== "book.toml" && iconButton("rename", `Rename ${path}`, rename),
    path !== "book.toml" && iconButton("delete", `Delete ${path}`, remove),
  ];
}

/** @param {Bytes} data */
function looksLikeText(data) {
  const utf16 = (data[0] === 0xff && data[1] === 0xfe) || (data[0] === 0xfe && data[1] === 0xff);
  return utf16 || !data.subarray(0, 2000).includes(0);
}

/**
 * @param {Session} session
 * @param {string} path
 * @returns {Pane}
 */
function pane(session, path) {
  const data = session.book.files.get(path) ?? new Uint8Array();
  const [body, buttons] = [make("div", { class: "text" }), make("div", { class: "tools" }, tools(session, path))];
  const element = make("div", { class: "pane" }, make("header", {}, make("h2", { class: "path" }, path), buttons), body);
  const page = endingOf(path) === "md" ? path.slice(0, -3) : undefined;
  const firstTable = () => session.outline.tables.find(({ file }) => file === path)?.id;
  const subject = { page, table: firstTable() };
  if (isPicture(path) || !looksLikeText(data) || endingOf(path) === "pdf") {
    body.className = "form";
    fill(body, isPicture(path)
      ? [make("img", { src: dataAddress(path, data), alt: path }), make("p", {}, "To show it in a page, write ", make("code", {}, `![A caption](/${encodeURI(path)})`))]
      : make("p", {}, `This file is not text. It has ${Math.ceil(data.length / 1024).toLocaleString("en")} KB.`));
    return { element, subject };
  }
  // The editor is large, and is fetched only when it is first wanted.
  const editor = import("./editor.js").then(({ openEditor }) => openEditor(session, path, body, element));
  editor.catch((error) => fill(body, make("p", { class: "problem error" }, `The editor could not be loaded: ${messageOf(error)}`)));
  if (path === justMade) void editor.then((open) => open.focusAtEnd());
  justMade = "";
  if (page !== undefined) {
    buttons.prepend(fileButton("Add a picture", async (offered) => {
      const added = await addWithoutReplacing(session, offered);
      (await editor).insert(added.map((name) => `\n![](/${encodeURI(name)})\n`).join(""));
    }));
  }
  return {
    element, subject,
    changed: () => void editor.then((open) => open.changed()),
    checked() {
      void editor.then((open) => open.checked());
      // The preview turns to the file's first table once that has been typed without mistakes.
      const sound = !session.problems.some(({ file, severity }) => file === path && severity === "error");
      if (!sound || firstTable() === subject.table) return;
      subject.table = firstTable();
      element.dispatchEvent(new Event("subject", { bubbles: true }));
    },
    reveal: (problem) => void editor.then((open) => open.reveal(problem)),
    close: () => void editor.then((open) => open.close()),
  };
}
