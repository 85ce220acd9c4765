// Starts everything. This runs in the page's head, so that the page is first painted in the right theme.

if (isBeingRead()) {
  document.documentElement.hidden = true;
  addEventListener("DOMContentLoaded", () => parent.postMessage(readPage(document), "*"));
} else {
  document.documentElement.classList.add("scripted");
  applyTheme();
  addEventListener("DOMContentLoaded", () => {
    startTheme();
    startMenu();
    startContents();
    startLog();
    startRolling();
    startTables();
    startPanel();
    startSheet();
    startSearch();
    holdTarget();
  });
}
