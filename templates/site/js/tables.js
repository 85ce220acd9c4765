// Using big tables: sorting, filtering, scrolling, and finding a cell of a matrix.

const rowsToSort = 8;
const rowsToFilter = 16;

/**
 * Returns what a cell sorts by: its value if it has one, else its words. An empty cell has neither.
 * @param {HTMLElement} cell
 * @returns {number | string | null}
 */
function sortKey(cell) {
  if (cell.dataset.value) return Number(cell.dataset.value);
  const text = textOf(cell).trim();
  const number = /^[+−-]?[\d,]*\.?\d+/.exec(text);
  if (number) return Number(number[0].replace("−", "-").replaceAll(",", ""));
  return /^[–-]?$/.test(text) ? null : text;
}

/** @param {HTMLTableElement} table */
function addSorting(table) {
  const heads = all(table, "thead th");
  const bodies = [...table.tBodies].map((body) => ({ body, rows: all(body, "tr[id]") }));
  const collator = new Intl.Collator(undefined, { numeric: true });
  /**
   * @param {number | string} a
   * @param {number | string} b
   */
  const compare = (a, b) => (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b)));
  heads.forEach((head, column) => {
    if (!head.textContent || one(head, "a, [data-dice]")) return;
    // Each press goes on to the next of: rising, falling, the author's order.
    const sort = () => {
      const direction = { ascending: -1, descending: 0 }[head.getAttribute("aria-sort") ?? ""] ?? 1;
      for (const other of heads) other.removeAttribute("aria-sort");
      if (direction !== 0) head.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
      for (const { body, rows } of bodies) {
        const keyed = rows.map((row) => ({ row, key: sortKey(/** @type {HTMLElement} */ (row.children[column])) }));
        if (direction !== 0) keyed.sort(({ key: a }, { key: b }) => (a === null || b === null ? Number(a === null) - Number(b === null) : direction * compare(a, b)));
        for (const { row } of keyed) body.append(row);
      }
    };
    head.replaceChildren(makeButton({ class: "sort", title: "Sort" }, sort, ...head.childNodes));
  });
}

/**
 * @param {HTMLElement} scroller
 * @param {HTMLElement[]} rows
 * @param {string} title
 */
function addFilter(scroller, rows, title) {
  const field = make("input", { type: "search", placeholder: "Filter", "aria-label": `Filter ${title}` });
  const count = make("span", { role: "status" }, `${rows.length} rows`);
  field.addEventListener("input", () => {
    const terms = wordsOf(field.value);
    for (const row of rows) {
      const group = row.parentElement?.querySelector(".group")?.textContent ?? "";
      row.classList.toggle("filtered", termsIn(`${group} ${textOf(row)}`, terms).length < terms.length);
    }
    const shown = rows.filter((row) => !row.matches(".filtered")).length;
    count.textContent = shown < rows.length ? `${shown} of ${rows.length} rows` : `${rows.length} rows`;
  });
  scroller.before(make("div", { class: "filter added" }, field, count));
}

/**
 * Marks the row and column of the cell that was last pressed.
 * @param {HTMLTableElement} table
 */
function addCrosshair(table) {
  table.addEventListener("click", ({ target }) => {
    const cell = target instanceof Element ? target.closest("td") : null;
    const again = cell?.matches(".lit");
    for (const old of all(table, ".cross, .lit")) old.classList.remove("cross", "lit");
    if (!cell || again) return;
    for (const row of table.rows) row.cells[cell.cellIndex]?.classList.add("cross");
    for (const other of cell.parentElement?.children ?? []) other.classList.add("cross");
    cell.classList.add("lit");
  });
}

/**
 * A table that fits scrolls with the page, and keeps its heads under the top bar.
 * One that does not scrolls in its own box, which the keyboard must be able to reach.
 * @param {HTMLElement[]} scrollers
 */
function settleScrolling(scrollers) {
  const fitting = scrollers.map((box) => (one(box, "table")?.offsetWidth ?? 0) <= box.offsetWidth + 1);
  scrollers.forEach((box, n) => {
    box.classList.toggle("fits", fitting[n]);
    if (fitting[n]) box.removeAttribute("tabindex");
    else box.tabIndex = 0;
  });
}

function startTables() {
  const scrollers = all(document, "figure .scroll");
  const watcher = new ResizeObserver(() => requestAnimationFrame(() => settleScrolling(scrollers)));
  for (const scroller of scrollers) {
    const table = scroller.querySelector("table");
    const figure = scroller.closest("figure");
    if (!table || !figure) continue;
    const rows = all(table, "tr[id]");
    watcher.observe(scroller);
    watcher.observe(table);
    if (figure.matches(".matrix")) addCrosshair(table);
    if (figure.closest(".panel")) continue;
    if (figure.matches(".list") && rows.length >= rowsToSort) addSorting(table);
    if (figure.matches(".list, .roll-table") && rows.length >= rowsToFilter) addFilter(scroller, rows, table.ariaLabel ?? "table");
  }
  settleScrolling(scrollers);
}
