// A generator's page: another sheet on each click, from a pool that was rolled when the site was built.

function startSheet() {
  const holder = one(document, "[data-pool]");
  const button = one(document, "[data-action=another]");
  const status = one(document, "[data-pool-status]");
  if (!holder || !button || !status) return;

  /** The sheets not yet shown. None comes twice before all have come once. @type {number[]} */
  let left = [];
  let showing = 0;
  let seen = 1;
  button.addEventListener("click", async () => {
    try {
      const pool = /** @type {{sheets: string[], odds: Record<string, Odds>}} */ (await loadData(holder.dataset.pool ?? ""));
      learnOdds(pool.odds);
      if (left.length === 0) left = pool.sheets.map((_, n) => n).filter((n) => n !== showing);
      showing = left.splice(drawBelow(Math.max(left.length, 1)), 1)[0] ?? showing;
      holder.replaceChildren(parseMarkup(pool.sheets[showing]));
      addTextControls(holder);
      status.textContent = ++seen > pool.sheets.length
        ? `You have seen all ${pool.sheets.length}. The command under the sheet makes more, with any other seed.`
        : `${seen} of ${pool.sheets.length}`;
    } catch (error) {
      status.textContent = String(error);
    }
  });
  one(document, "[data-action=print]")?.addEventListener("click", () => print());
}
