// The buttons that roll: on tables, on rows of chance grids, and on dice in running text.

/**
 * @param {HTMLElement} element
 * @param {number} modifier
 */
async function rollAndLog(element, modifier) {
  logRoll(await rollOn(element, modifier, { left: mostRolls }));
}

/** @param {HTMLElement} table */
function addRollControls(table) {
  const title = textOf(one(table, ".title") ?? table);
  const weighted = "weighted" in table.dataset;
  const field = make("input", { type: "number", step: "1", placeholder: "+0", title: "Modifier", "aria-label": `Modifier for ${title}` });
  const modifier = () => Math.trunc(field.valueAsNumber) || 0;
  const roll = () => rollAndLog(table, modifier());
  const label = weighted ? "Roll" : (table.dataset.roll ?? "");
  const rollButton = makeButton({ class: "roll", "aria-label": `Roll ${weighted ? "" : `${label} `}on ${title}` }, roll, label);

  const showing = () => chancesButton.getAttribute("aria-pressed") === "true";
  const refresh = () => showChances(table, showing() ? modifier() : null);
  const chancesButton = makeButton({ title: "Chances", "aria-label": `% chances for ${title}`, "aria-pressed": "false" }, () => {
    chancesButton.setAttribute("aria-pressed", String(!showing()));
    refresh();
  }, "%");
  field.addEventListener("input", refresh);
  field.addEventListener("keydown", (event) => event.key === "Enter" && roll());

  one(table, ".label")?.remove();
  (one(table, ".band") ?? table).append(make("span", { class: "controls added" }, chancesButton, weighted ? "" : field, rollButton));
}

/** @param {HTMLElement} row */
function addRowControl(row) {
  const name = textOf(row.children[0]);
  row.children[0].append(makeButton({ class: "roll added", title: `Roll ${row.dataset.roll}`, "aria-label": `Roll for ${name}` }, () => rollAndLog(row, 0)));
}

/**
 * Makes dice in running text into buttons, and gives each "then roll on" link one.
 * @param {ParentNode} within
 */
function addTextControls(within) {
  for (const dice of all(within, "[data-dice]")) {
    const name = dice.dataset.dice ?? "";
    const odds = knownOdds.get(name);
    if (!odds || dice.closest("a")) continue;
    const roll = () => {
      const beside = dice.closest("tr")?.querySelector(":scope > :not(.key)");
      logRoll({ title: beside?.contains(dice) === false ? textOf(beside) : "Dice", dice: "", total: figure(drawTotal(odds)), pieces: [{ text: name }], then: [] });
    };
    Object.assign(dice, { role: "button", tabIndex: 0, title: `Roll ${name}` });
    dice.addEventListener("click", roll);
    dice.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      roll();
    });
  }
  for (const link of all(within, "[data-then]")) {
    if (link.closest("[data-on]")) continue; // its own table's button rolls it
    const files = Array(Number(link.dataset.times ?? 1)).fill(link.dataset.then);
    const roll = async () => {
      const then = await rollEach(files, { left: mostRolls });
      logRoll(files.length === 1 ? then[0] : { title: textOf(link), dice: "", total: `×${files.length}`, pieces: [], then });
    };
    link.after(makeButton({ class: "roll added", title: "Roll", "aria-label": `Roll ${textOf(link)}` }, roll));
  }
}

function startRolling() {
  learnOdds(JSON.parse(one(document, "script[data-odds]")?.textContent ?? "{}"));
  for (const element of all(document, "[data-roll]")) {
    if (knownOdds.has(element.dataset.roll ?? "")) (element.matches("tr") ? addRowControl : addRollControls)(element);
  }
  addTextControls(document);
}
