// Reading other pages, for the rows and sentences that search shows.

/**
 * A paragraph or a row. Only a row has an id, and a name: its first cell that is not a roll.
 * @typedef {{text: string, id?: string, name?: string}} Line
 */

/** A page's lines, by the anchor of the section or table that holds them. @typedef {Map<string, Line[]>} PageText */

/** The name of a hidden frame that is open only to be read. */
const readerName = "rulepress-reader";

/**
 * @param {Document} page
 * @returns {PageText}
 */
function readPage(page) {
  /** @type {PageText} */
  const text = new Map();
  let section = "";
  for (const element of all(page, "main :is(h1, h2, h3, h4, h5, h6, p, li, pre, tr, figcaption)")) {
    if (element.closest("nav, footer, .added, .group")) continue;
    if (element.matches(":is(h2, h3, h4, h5, h6)[id]")) section = element.id;
    const anchor = element.closest(".footnotes") ? "" : (element.closest("[data-table]")?.id ?? section);
    /** @type {Line} */
    const line = { text: textOf(element, "p, ul, ol, pre, figure, blockquote, aside").trim() };
    if (element.matches("tr[id]")) {
      const group = element.parentElement?.querySelector(".group");
      if (group) line.text += ` · ${textOf(group)}`;
      line.id = element.id;
      line.name = textOf(one(element, ":scope > :not(.key)") ?? element);
    }
    if (!text.has(anchor)) text.set(anchor, []);
    text.get(anchor)?.push(line);
  }
  return text;
}

/** Reports whether this page was opened by readFromDisk. Only another file can frame a file. */
function isBeingRead() {
  return window.name === readerName && location.protocol === "file:" && window.parent !== window;
}

/**
 * A page on disk may not fetch another, but it may frame it and be sent its text.
 * @param {URL} address
 * @returns {Promise<PageText | null>}
 */
function readFromDisk(address) {
  return new Promise((resolve) => {
    const frame = make("iframe", { name: readerName, src: address.href, hidden: "" });
    /** @param {PageText | null} text */
    const finish = (text) => {
      removeEventListener("message", listen);
      frame.remove();
      resolve(text);
    };
    /** @param {MessageEvent} event */
    const listen = (event) => event.source === frame.contentWindow && finish(event.data);
    addEventListener("message", listen);
    frame.addEventListener("load", () => setTimeout(finish, 2000, null));
    document.body.append(frame);
  });
}

/** @param {URL} address */
async function readFromHost(address) {
  const response = await fetch(address);
  return response.ok ? readPage(new DOMParser().parseFromString(await response.text(), "text/html")) : null;
}

/** @type {Map<string, Promise<PageText | null>>} */
const pageTexts = new Map();

/**
 * Returns a page's text, or null if it cannot be had.
 * @param {string} path From the site's top folder.
 */
function textOfPage(path) {
  const read = location.protocol === "file:" ? readFromDisk : readFromHost;
  const text = pageTexts.get(path) ?? read(new URL(path, siteRoot)).catch(() => null);
  pageTexts.set(path, text);
  return text;
}
