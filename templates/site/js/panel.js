// A panel of a screen: its boxes packed into columns, and arrow keys to turn to the next.

/**
 * Gives each box as many columns as its table needs and as many of the grid's
 * thin rows as it is tall, so that the grid closes the holes between them.
 * @param {HTMLElement} panel
 */
function packPanel(panel) {
  const boxes = all(panel, ":scope > *");
  for (const box of boxes) box.style.gridColumn = "";
  const style = getComputedStyle(panel);
  const tracks = style.gridTemplateColumns.split(" ").map(parseFloat);
  const gap = parseFloat(style.columnGap);
  const spans = boxes.map((box) => {
    const table = one(box, "table");
    if (!table) return 1;
    const least = table.offsetWidth;
    table.style.width = "max-content";
    const wanted = Math.max(least, Math.min(table.offsetWidth / 1.8, 2 * tracks[0]));
    table.style.width = "";
    return Math.min(tracks.length, Math.ceil((wanted + gap - 1) / (tracks[0] + gap)));
  });
  boxes.forEach((box, n) => (box.style.gridColumn = `span ${spans[n]}`));
}

function startPanel() {
  const panel = one(document, ".panel");
  if (!panel) return;
  panel.classList.add("packed");
  const heights = new ResizeObserver((changes) => requestAnimationFrame(() => {
    for (const { target, borderBoxSize } of changes) {
      /** @type {HTMLElement} */ (target).style.gridRowEnd = `span ${Math.ceil(borderBoxSize[0].blockSize / 2) + 8}`;
    }
  }));
  for (const box of panel.children) heights.observe(box);
  packPanel(panel);
  document.fonts.ready.then(() => packPanel(panel));
  addEventListener("resize", () => packPanel(panel));

  addEventListener("keydown", (event) => {
    const relation = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
    if (relation && event.target === document.body && !isTyping(event)) one(document, `a[rel=${relation}]`)?.click();
  });
}
