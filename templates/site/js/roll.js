// Rolling tables and dice. What can be rolled says so in its markup:
//   data-roll   names its odds, on a table or on a row of a chance grid
//   data-on     lists the totals that a row or cell answers to, as pairs of low and high
//   data-dice   names the odds of dice in running text
//   data-then   names the data file of a table to roll next, data-times how often

/** The most rolls that one click may lead to. Tables may call for each other by chance. */
const mostRolls = 200;

/**
 * @param {HTMLElement} outcome
 * @returns {[number, number][]}
 */
function spansOf(outcome) {
  const ends = (outcome.dataset.on ?? "").split(" ").map(Number);
  return ends.flatMap((low, i) => (i % 2 === 0 ? [/** @type {[number, number]} */ ([low, ends[i + 1]])] : []));
}

/**
 * A roll as the page describes it. Its outcomes are in the author's order.
 * @typedef {{odds: Odds, outcomes: {element: HTMLElement, spans: [number, number][]}[], low: number, high: number}} Roller
 */

/**
 * @param {HTMLElement} element
 * @returns {Roller}
 */
function rollerOf(element) {
  const outcomes = all(element, "[data-on]").map((element) => ({ element, spans: spansOf(element) }));
  const ends = outcomes.flatMap((outcome) => outcome.spans.flat());
  return {
    odds: /** @type {Odds} */ (knownOdds.get(element.dataset.roll ?? "")),
    outcomes,
    low: ends.reduce((a, b) => Math.min(a, b), Infinity),
    high: ends.reduce((a, b) => Math.max(a, b), -Infinity),
  };
}

/**
 * Draws a total and finds where it lands. One that only a modifier can reach, past
 * either end of the table, takes the end. One that lands nowhere is drawn again.
 * @param {Roller} roller
 * @param {number} modifier
 */
function land({ odds, outcomes, low, high }, modifier) {
  const [least, greatest] = reachOf(odds);
  for (let tries = 1; ; tries++) {
    const total = drawTotal(odds) + modifier;
    const key = least <= total && total <= greatest ? total : Math.min(Math.max(total, low), high);
    const landed = outcomes.filter(({ spans }) => spans.some(([from, to]) => from <= key && key <= to));
    if (landed.length > 0 || tries === 100000) return { total, landed: landed.map(({ element }) => element) };
  }
}

/** What reading a result gathers. @typedef {{pieces: Piece[], then: string[]}} Reading */

/**
 * Reads a cell, rolling the dice in it and noting the tables that it calls for.
 * @param {Node} node
 * @param {Reading} reading
 */
function readCell(node, reading) {
  const { dice, then, times } = node instanceof HTMLElement ? node.dataset : {};
  const odds = knownOdds.get(dice ?? "");
  if (odds) {
    reading.pieces.push({ text: figure(drawTotal(odds)), dice });
  } else if (node instanceof HTMLElement && node.hasChildNodes()) {
    for (const child of node.childNodes) readCell(child, reading);
  } else {
    reading.pieces.push({ text: textOf(node) });
  }
  if (then) reading.then.push(...Array(Number(times ?? 1)).fill(then));
}

/** @param {HTMLElement} row */
function resultCells(row) {
  return all(row, ":scope > :not(.key, .chance)");
}

/**
 * @param {HTMLElement} cell
 * @returns {string} The head of the cell's column.
 */
function headOf(cell) {
  const head = cell.closest("table")?.tHead?.rows[0].cells[/** @type {HTMLTableCellElement} */ (cell).cellIndex];
  return head ? textOf(head) : "";
}

/**
 * Rolls a table, or a row of a chance grid, and then whatever the result calls for.
 * @param {HTMLElement} element
 * @param {number} modifier
 * @param {{left: number}} allowance
 * @returns {Promise<Rolled>}
 */
async function rollOn(element, modifier, allowance) {
  const table = /** @type {HTMLElement} */ (element.closest("[data-table]"));
  const roller = rollerOf(element);
  /** @type {Reading} */
  const reading = { pieces: [], then: [] };
  const totals = [];
  const lit = [];
  const columns = "eachColumn" in table.dataset ? resultCells(roller.outcomes[0].element).map((_, n) => n) : [-1];
  for (const column of columns) {
    const { total, landed } = land(roller, modifier);
    totals.push(figure(total));
    for (const outcome of landed) {
      const every = outcome.matches("tr") ? resultCells(outcome) : [];
      const cells = column < 0 ? every : [every[column]];
      lit.push(column < 0 ? outcome : every[column]);
      if (element !== table) reading.pieces.push({ text: (reading.pieces.length > 0 ? "; " : "") + headOf(outcome) });
      const group = outcome.parentElement?.querySelector(".group");
      if (group && column < 0) reading.pieces.push({ text: (reading.pieces.length > 0 ? " · " : "") + textOf(group) });
      for (const cell of cells.filter((cell) => !/^[\s–]*$/.test(textOf(cell)))) {
        const bare = every.length > 1 && !/\p{L}{2}|\p{Lo}/u.test(textOf(cell));
        reading.pieces.push({ text: (reading.pieces.length > 0 ? " · " : "") + (bare ? `${headOf(cell)} ` : "") });
        readCell(cell, reading);
      }
    }
  }
  light(table, lit);
  const title = textOf(one(table, ".title") ?? table) + (element === table ? "" : `: ${textOf(element.children[0])}`);
  const weighted = "weighted" in table.dataset;
  return {
    title,
    dice: weighted ? "" : element.dataset.roll + (modifier === 0 ? "" : ` ${modifier > 0 ? "+" : ""}${figure(modifier)}`),
    total: weighted || totals.length > 1 ? "•" : totals[0],
    pieces: reading.pieces.length > 0 ? reading.pieces : [{ text: "Nothing" }],
    then: await rollEach(reading.then, allowance),
  };
}

/**
 * @param {string} title
 * @param {string} text
 * @returns {Rolled}
 */
function notRolled(title, text) {
  return { title, dice: "", total: "!", pieces: [{ text }], then: [] };
}

/**
 * @param {string[]} files The data files of the tables to roll.
 * @param {{left: number}} allowance
 * @returns {Promise<Rolled[]>}
 */
async function rollEach(files, allowance) {
  const rolls = [];
  for (const file of files) {
    if (--allowance.left === 0) rolls.push(notRolled("Stopped", `The tables called for more than ${mostRolls} rolls.`));
    if (allowance.left <= 0) break;
    try {
      const data = /** @type {{id: string, html: string, odds: Record<string, Odds>}} */ (await loadData(file));
      learnOdds(data.odds);
      const table = all(document, "[data-table][data-roll]").find((table) => table.dataset.table === data.id) ?? one(parseMarkup(data.html), "[data-table]");
      rolls.push(await rollOn(/** @type {HTMLElement} */ (table), 0, allowance));
    } catch (error) {
      rolls.push(notRolled("Not rolled", String(error)));
    }
  }
  return rolls;
}

/**
 * @param {HTMLElement} table
 * @param {HTMLElement[]} lit
 */
function light(table, lit) {
  for (const old of all(table, ".lit")) old.classList.remove("lit");
  void table.offsetWidth; // so that the same row twice running flashes twice
  for (const element of lit) element.classList.add("lit");
}
