// What the other scripts share. They are joined into one function when a site is
// built, since browsers refuse modules that are opened from disk.

/** The address of the site's top folder, one above this script's. */
const siteRoot = new URL("..", /** @type {HTMLScriptElement} */ (document.currentScript).src);

/**
 * Makes an element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @param {Record<string, string>} attributes
 * @param {() => void} onClick
 * @param {...(Node | string)} children
 */
function makeButton(attributes, onClick, ...children) {
  const button = make("button", { type: "button", ...attributes }, ...children);
  button.addEventListener("click", onClick);
  return button;
}

/**
 * @param {ParentNode} within
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function all(within, selector) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * @param {ParentNode} within
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function one(within, selector) {
  return within.querySelector(selector);
}

/**
 * Returns an element's words as they read, with cells and lines kept apart.
 * @param {Node} node
 * @param {string} skip A selector for what to leave out, besides what scripts added.
 * @returns {string}
 */
function textOf(node, skip = "") {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  if (node.matches("br")) return " ";
  const parts = [...node.childNodes]
    .filter((child) => !(child instanceof Element && child.matches(`.added, .anchor, .mark, .chance${skip && ","}${skip}`)))
    .map((child) => textOf(child, skip));
  return node.matches("tr") ? parts.filter((part) => !/^[\s–-]*$/.test(part)).join(" · ") : parts.join("");
}

/**
 * Returns markup that the site itself shipped as elements that are not yet on the page.
 * @param {string} html
 */
function parseMarkup(html) {
  const template = make("template");
  template.innerHTML = html;
  return template.content;
}

/** @type {Map<string, Promise<unknown>>} */
const dataFiles = new Map();

/**
 * Loads a data file, once. Each is a script that hands over its value in an
 * event, because a page opened from disk may not fetch.
 * @param {string} path From the site's top folder.
 * @returns {Promise<unknown>}
 */
function loadData(path) {
  const loading = dataFiles.get(path) ?? new Promise((resolve, reject) => {
    const script = make("script", { src: new URL(path, siteRoot).href });
    script.addEventListener("data", (event) => resolve(/** @type {CustomEvent} */ (event).detail));
    script.addEventListener("load", () => reject(new Error(`${path} is damaged.`)));
    script.addEventListener("error", () => {
      dataFiles.delete(path);
      reject(new Error(`${path} could not be loaded.`));
    });
    document.head.append(script);
  });
  dataFiles.set(path, loading);
  return loading;
}

/**
 * Reads a kept value. Storage can be switched off, and then nothing is kept.
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
function recall(storage, key) {
  try {
    return window[storage].getItem(`rulepress ${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 * @param {string} value
 */
function keep(storage, key, value) {
  try {
    window[storage].setItem(`rulepress ${key}`, value);
  } catch {
    // The value then lasts as long as the page.
  }
}

/**
 * Reports whether a key press is meant for a field or for the browser.
 * @param {KeyboardEvent} event
 */
function isTyping(event) {
  const inField = event.target instanceof Element && event.target.matches("input, textarea, select, [contenteditable]");
  return inField || event.ctrlKey || event.metaKey || event.altKey;
}

/**
 * Writes a number with a true minus.
 * @param {number} n
 */
function figure(n) {
  return String(n).replace("-", "−");
}
