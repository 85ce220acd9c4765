// The short log of rolls, which follows the reader from page to page.

/**
 * A stretch of a result: plain text, or a number with the dice that gave it.
 * @typedef {{text: string, dice?: string}} Piece
 */

/**
 * One roll, with the rolls that it called for.
 * @typedef {{title: string, dice: string, total: string, pieces: Piece[], then: Rolled[]}} Rolled
 */

const logLength = 12;
const logKey = `log ${siteRoot.pathname}`;

/** Newest first. @type {Rolled[]} */
let logged = [];

const logList = make("ol", { tabindex: "0", "aria-label": "Rolls, newest first" });
const logVoice = make("p", { class: "unseen", role: "status" });
const logToggle = makeButton({ "aria-expanded": "false" }, () => openLog(logToggle.getAttribute("aria-expanded") !== "true"));
const logBox = make("aside", { class: "log", "aria-label": "Roll log", hidden: "" },
  make("div", { class: "band" }, make("b", {}, "Rolls"), logToggle, makeButton({}, () => setLog([]), "Clear")),
  logList);

/**
 * @param {Rolled} rolled
 * @returns {HTMLLIElement}
 */
function drawRolled(rolled) {
  const pieces = rolled.pieces.map(({ text, dice }) => (dice ? make("span", {}, make("b", {}, text), " ", make("small", {}, `(${dice})`)) : text));
  return make("li", {},
    make("b", { class: "total" }, rolled.total), " ",
    make("div", {},
      make("p", { class: "what" }, make("span", {}, rolled.title), " ", make("span", {}, rolled.dice)), " ",
      make("p", { class: "result" }, ...pieces), " ",
      ...(rolled.then.length > 0 ? [make("ul", {}, ...rolled.then.map(drawRolled))] : [])));
}

/** @param {boolean} open Whether to show earlier rolls too. */
function openLog(open) {
  logToggle.setAttribute("aria-expanded", String(open));
  logBox.classList.toggle("open", open);
}

/** @param {Rolled[]} rolls */
function setLog(rolls) {
  logged = rolls.slice(0, logLength);
  keep("sessionStorage", logKey, JSON.stringify(logged));
  logList.replaceChildren(...logged.map(drawRolled));
  logList.scrollTop = 0;
  logToggle.textContent = `Earlier (${logged.length - 1})`;
  logToggle.hidden = logged.length < 2;
  logBox.hidden = logged.length === 0;
}

/** @param {Rolled} rolled */
function logRoll(rolled) {
  logBox.classList.remove("old");
  setLog([rolled, ...logged]);
  logVoice.textContent = logList.children[0].textContent;
}

function startLog() {
  document.body.append(logBox, logVoice);
  // Rolls from another page wait, folded away, until they are asked for.
  logBox.classList.add("old");
  setLog(JSON.parse(recall("sessionStorage", logKey) ?? "[]"));
  if (logged.length > 0) {
    logToggle.textContent = `Earlier (${logged.length})`;
    logToggle.hidden = false;
  }
}
