// The search box, and the marking of what was searched for on the page that a hit opens.

const searchField = make("input", {
  type: "search", "aria-label": "Search", placeholder: "Search rules, tables and rows",
  autocomplete: "off", autocapitalize: "off", spellcheck: "false", enterkeyhint: "go",
});
const searchStatus = make("p", { class: "status", role: "status" });
const searchHits = make("ol", { class: "hits" });
const searchMore = makeButton({ class: "button", hidden: "" }, () => (searching = showMoreHits()), "More results");
const searchForm = make("form", { role: "search" }, searchField, makeButton({}, () => searchBox.close(), "Close"));
const searchBox = make("dialog", { class: "search", "aria-label": "Search" },
  searchForm, make("div", { class: "found" }, searchStatus, searchHits, searchMore));

/** Adds the next screenful of the present query's hits. @type {() => Promise<void>} */
let showMoreHits = async () => {};
/** Settles when the hits asked for last are showing. */
let searching = Promise.resolve();

/**
 * @param {Hit} hit
 * @param {string[]} terms
 */
function drawHit({ entry, anchor, excerpt, isRow }, terms) {
  const address = new URL(entry.path, siteRoot);
  address.searchParams.set("find", terms.join(" "));
  address.hash = encodeURIComponent(anchor);
  const where = isRow ? [entry.where, entry.title].filter(Boolean).join(" › ") : entry.where;
  return make("li", {}, make("a", { href: address.href, class: isRow ? "row" : entry.isTable ? "whole" : "" },
    make("b", {}, ...marked(isRow ? excerpt : entry.title, terms)), " ",
    make("small", {}, where), " ",
    make("span", {}, ...marked(isRow ? "" : excerpt, terms))));
}

async function search() {
  const query = searchField.value;
  const terms = [...new Set(wordsOf(query))].sort((a, b) => b.length - a.length);
  const wanted = () => searchField.value === query;
  if (terms.length === 0) {
    searchHits.replaceChildren();
    searchStatus.textContent = "";
    searchMore.hidden = true;
    return;
  }
  await new Promise((resolve) => setTimeout(resolve, 70));
  if (!wanted()) return;
  const batches = findHits(terms, wanted);
  let shown = 0;
  showMoreHits = async () => {
    const slow = setTimeout(() => wanted() && (searchStatus.textContent = "Searching…"), 500);
    try {
      const { value } = await batches.next();
      if (!value || !wanted()) return;
      if (shown === 0) searchHits.replaceChildren();
      searchHits.append(...value.hits.map((hit) => drawHit(hit, terms)));
      if (shown > 0) all(searchHits, "a")[shown]?.focus();
      shown += value.hits.length;
      searchMore.hidden = !value.more;
      searchStatus.textContent = shown === 0 ? `Nothing found for “${query.trim()}”.`
        : `${value.more ? "First " : ""}${shown} ${shown === 1 ? "result" : "results"}`;
    } catch (error) {
      searchStatus.textContent = `Search is not working. ${error}`;
    } finally {
      clearTimeout(slow);
    }
  };
  await showMoreHits();
}

function openSearch() {
  if (!searchBox.open) searchBox.showModal();
  searchField.focus();
  searchField.select();
  loadIndex().catch(() => {}); // a failure is shown when a query needs the index
}

/** @param {KeyboardEvent} event */
function moveThroughHits(event) {
  if (event.isComposing) return;
  if (event.key === "Escape") searchBox.close();
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = all(searchBox, "input, .hits a, .button:not([hidden])");
  stops[stops.findIndex((stop) => stop === document.activeElement) + step]?.focus();
}

/** Marks the terms in the section, table or row that a hit led to. */
function markFound() {
  const terms = wordsOf(new URLSearchParams(location.search).get("find") ?? "");
  if (terms.length === 0) return;
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1))) ?? one(document, ".prose > *");
  for (let part = /** @type {Element | null} */ (target); part; part = part.nextElementSibling) {
    if (part !== target && part.matches("h2, h3, h4, h5, h6")) break;
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
    for (const text of texts) {
      if (termsIn(text.data, terms).length > 0) text.replaceWith(make("span", {}, ...marked(text.data, terms)));
    }
    if (target?.matches("tr, figure")) break;
  }
}

function startSearch() {
  document.body.append(searchBox);
  markFound();
  for (const button of all(document, "[data-action=search]")) button.addEventListener("click", openSearch);
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || isTyping(event)) return;
    event.preventDefault();
    openSearch();
  });
  searchField.addEventListener("input", () => (searching = search()));
  searchForm.addEventListener("submit", async (event) => {
    event.preventDefault();
    await searching;
    one(searchHits, "a")?.click();
  });
  searchBox.addEventListener("keydown", moveThroughHits);
  searchBox.addEventListener("click", ({ target }) => {
    if (target === searchBox || (target instanceof Element && target.closest("a"))) searchBox.close();
  });
}
