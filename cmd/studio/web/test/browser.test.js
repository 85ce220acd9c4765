// The studio as people use it. "RULEPRESS_STUDIO=1 go test ./cmd/studio" builds it, and runs this once in each browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { strToU8, unzipSync, zipSync } from "fflate";
import { host, launch, Tab, until } from "./harness.js";

const { STUDIO_BROWSER: browserName, STUDIO_FOLDER: folder, STUDIO_COMMAND: command } = process.env;
const studio = await host(folder);
const running = await launch(browserName);
after(async () => {
  studio.stop();
  await running.close();
});

// One tab serves most tests, since compiling the engine is the slow part.
const tab = await Tab.open(running, studio.address);
const { page } = tab;

const sky = '# Our weather\n[table.sky]\nroll    = "d6"\ncolumns = ["Roll", "Sky"]\nrows = [\n  ["1-3", "Rain"],   # most days\n  ["4-6", "Fog"],\n]\n';

function zipOf(files) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
}

function workbook(sheets) {
  const xml = (tag, space, inner) => `<${tag} xmlns="http://schemas.openxmlformats.org/${space}" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">${inner}</${tag}>`;
  const names = Object.keys(sheets);
  const relation = (id, type, target) => `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/>`;
  const row = (cells, r) => `<row r="${r + 1}">${cells.map((cell, c) => `<c r="${"ABC"[c]}${r + 1}" t="inlineStr"><is><t>${cell}</t></is></c>`).join("")}</row>`;
  return zipOf({
    "[Content_Types].xml": xml("Types", "package/2006/content-types", ""),
    "_rels/.rels": xml("Relationships", "package/2006/relationships", relation("b", "officeDocument", "xl/workbook.xml")),
    "xl/workbook.xml": xml("workbook", "spreadsheetml/2006/main", `<sheets>${names.map((name, n) => `<sheet name="${name}" sheetId="${n + 1}" r:id="s${n}"/>`).join("")}</sheets>`),
    "xl/_rels/workbook.xml.rels": xml("Relationships", "package/2006/relationships", names.map((_, n) => relation(`s${n}`, "worksheet", `worksheets/sheet${n + 1}.xml`)).join("")),
    ...Object.fromEntries(names.map((name, n) => [`xl/worksheets/sheet${n + 1}.xml`, xml("worksheet", "spreadsheetml/2006/main", `<sheetData>${sheets[name].map(row).join("")}</sheetData>`)])),
  });
}

async function toShelf() {
  await page.evaluate(() => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    location.hash = "#/";
  });
  await tab.find("Paste notes");
}

async function openBook(name, files) {
  await toShelf();
  await tab.drop({ [`${name}.zip`]: zipOf({ "book.toml": `[book]\ntitle = "${name}"\n`, ...files }) });
  await tab.sees("h1", new RegExp(name));
  await tab.settled();
}

async function openFile(name, on = tab) {
  await on.press("Files");
  await on.press(name);
  await (await until(() => on.page.$(`.cm-content[aria-label="${name}"]`))).click();
  await on.keys("End");
}

const printed = (pdf) => execFileSync("pdftotext", ["-", "-"], { input: pdf, encoding: "utf8" });
const siteSays = (want) => until(async () => (await tab.site()).evaluate(() => document.body.innerText), want);

test("a newcomer drops a spreadsheet, ticks tables and downloads a screen", async () => {
  await tab.audit();
  await tab.drop({
    "Moor.xlsx": workbook({
      Weather: [["d6", "Weather"], ["1-3", "Drizzle"], ["4-5", "Fog"], ["6", "Sun"]],
      Prices: [["Item", "Price"], ["Rope", "2"], ["Lantern", "5"]],
      Omens: [["d4", "Omen"], ["1-2", "A dead crow"], ["3-4", "Far bells"]],
    }),
  });
  await tab.sees("dialog", /3 tables[^]*Weather\s+d6 · 3 rows/);
  await tab.press("Make a screen");
  await tab.press("Prices");
  await tab.choose("Paper", "a4 landscape");
  await tab.choose("Panels", "2");
  await tab.sees(".facts", /2 panels/);
  await until(() => page.$(".page canvas"));
  await tab.audit();
  const pdf = await tab.download("Download PDF", "screen-all.pdf");
  assert.match(printed(pdf), /Drizzle[^]*Far bells/);
  assert.doesNotMatch(printed(pdf), /Lantern/);
  assert.match(execFileSync("pdfinfo", ["-"], { input: pdf, encoding: "utf8" }), /Pages: +2\n[^]*841\.\d+ x 595/);
});

test("the manual's first hour works as it is written", async () => {
  const manual = readFileSync(new URL("../../../../docs/first-hour.md", import.meta.url), "utf8");
  const [notes, weather, beasts, fen, ours] = [...manual.matchAll(/^```.*\n([^]*?)^```/gm)].map(([, example]) => example);
  const press = async (...buttons) => {
    for (const words of buttons) {
      assert.ok(manual.replaceAll("\n", " ").includes(`**${words}**`), `the manual does not name “${words}”`);
      await tab.press(words);
    }
  };
  const typeNewFile = async (name, text) => {
    await press("Files", "New file");
    await page.keyboard.type(name);
    await press("Make it");
    await until(() => page.$(`.cm-content[aria-label="${name}"]:focus`));
    await tab.keys("a");
    await page.keyboard.type(text);
  };
  await toShelf();
  await press("Paste notes");
  await page.keyboard.type(notes);
  await press("Find the tables", "Make a screen");
  assert.ok((await tab.stored("tables/pasted.toml")).includes(weather));
  await typeNewFile("beasts.toml", beasts);
  await siteSays(/Bog Hound/);
  await typeNewFile("fen.md", fen);
  await siteSays(/follows anyone[^]*4 HP, 1 Armor/);
  await press("Print", "Beasts", "Show secrets");
  await tab.settled();
  assert.match(printed(await tab.download("Download PDF", "screen-all.pdf")), /bells/);
  await tab.press("All books");
  await tab.press("House rules over Lamentations of the Flame Princess");
  await typeNewFile("ours.toml", ours);
  await press("Print", "What Differs at My Table");
  await tab.sees(".pane h2", /What Differs/);
  assert.match(printed(await tab.download("Download PDF", "changes.pdf")), /Brigandine[^]*best three/);
});

test("a booklet, a deck and the site download, and the command builds the copy to the same bytes", async () => {
  await toShelf();
  await tab.press("Open the starter book");
  await tab.settled();
  for (const [kind, title] of [["Booklet", "Rules"], ["Deck of cards", "Cards"]]) {
    await tab.press("New…");
    await tab.press(kind);
    await tab.press("Next");
    await tab.press("Make it");
    await tab.sees(".pane h2", new RegExp(title));
  }
  await tab.press("Website");
  const site = unzipSync(await tab.download("Download the site", "my-book-site.zip"));
  for (const [name, data] of Object.entries(unzipSync(await tab.download("Download a copy of the book", "my-book.zip")))) {
    mkdirSync(dirname(join(running.scratch, name)), { recursive: true });
    writeFileSync(join(running.scratch, name), data);
  }
  await tab.sees(".state", /Last copy taken just now/);
  execFileSync(command, ["build", "my-book"], { cwd: running.scratch });
  for (const kind of ["screen", "pack", "booklet", "cards"]) assert.ok(Object.keys(site).some((name) => name.includes(`downloads/${kind}-`)), kind);
  for (const [name, data] of Object.entries(site)) {
    assert.ok(readFileSync(join(running.scratch, name.replace("my-book-site", "output/my-book/site"))).equals(data), `${name} differs`);
  }
});

test("the grid shows odds and a gap, takes a paste, and keeps the file's comments", async () => {
  await openBook("Grid", { "sky.toml": sky });
  await tab.press("Tables");
  await tab.sees("td.odds", /50%\n50%/);
  await tab.fill("Roll, row 2", "5-6");
  await tab.sees('[data-row="1"] + .fault', /roll of 4/);
  assert.equal(await tab.stored("sky.toml"), sky.replace("4-6", "5-6"));
  await tab.audit();
  await tab.paste("4-5\tHail\r\n6\tSnow\r\n");
  await tab.sees("td.odds", /50%\n33.3%\n16.7%/);
  assert.equal(await tab.stored("sky.toml"), sky.replace('["4-6", "Fog"],', '["4-5", "Hail"],\n  ["6", "Snow"],'));
  await siteSays(/Snow/);
  await tab.keys("z");
  await tab.sees(".grid", /5-6\s+Fog/);
});

test("single entries and sections can be ticked, and a mistake leads to its row", async () => {
  const beasts = '[table.beasts]\nas = "entries"\n[[table.beasts.entry]]\nname = "Heron"\nhp = 2\n[[table.beasts.entry]]\nname = "Otter"\nhp = 3\n';
  await openBook("Parts", { "sky.toml": sky.replace("4-6", "5-6"), "beasts.toml": beasts, "rules.md": "# Rules\n\n## Rest\n\nSleep well.\n\n## Flight\n\nRun fast.\n" });
  for (const name of ["Otter", "Rest"]) {
    await tab.fill("Find a table or page", name);
    await tab.press(name);
  }
  const text = printed(await tab.download("Download PDF", "screen-all.pdf"));
  assert.deepEqual(["Otter", "Sleep well", "Heron", "Run fast"].map((words) => new RegExp(words, "i").test(text)), [true, true, false, false]);
  await tab.settled();
  await page.click(".problems summary");
  await page.click(".problems button");
  await tab.sees(".grid :focus", /5-6/);
});

test("house rules take a copy of the base's table at the first edit", async () => {
  await openBook("core", { "sky.toml": sky });
  await openBook("House", { "book.toml": '[book]\ntitle = "House"\nbase = "../core"\n' });
  await tab.press("Tables");
  await tab.fill("Sky, row 2", "Sleet");
  await siteSays(/Sleet/);
  assert.match(await tab.stored("changes.toml"), /^\[replace\.table\.sky\][^]*# most days[^]*"Sleet"/);
  await tab.sees(".problems", /No mistakes/);
});

test("text is completed and underlined, the preview keeps its place, and files come back with undo", async () => {
  await openBook("Text", { "sky.toml": sky, "index.md": `# Long\n\n![](table:sky)\n\n${"A line.\n\n".repeat(80)}` });
  await openFile("index.md");
  await (await tab.site()).evaluate(() => new Promise((resolve) => {
    addEventListener("scroll", resolve);
    scrollTo(0, 900);
  }));
  await page.keyboard.type("The end.");
  await siteSays(/The end/);
  await until(async () => String(await (await tab.site()).evaluate(() => scrollY)), /^900$/);

  await openFile("sky.toml");
  await page.keyboard.type("not");
  await tab.sees(".cm-tooltip-autocomplete", /note/);
  await page.keyboard.type("t = 1");
  await tab.sees(".cm-lintRange-error", /^nott$/);
  await tab.sees(".problems", /1 mistake/);
  await page.keyboard.press("Escape");
  await tab.audit();

  await tab.press("Rename sky.toml");
  await page.keyboard.type("weather\n");
  await tab.press("Delete weather.toml");
  await until(async () => await tab.stored("weather.toml") === "");
  await tab.keys("z");
  await tab.keys("z");
  await until(() => tab.stored("sky.toml"), /nott = 1/);
});

test("the site's own scripts roll and search in the preview, and a book's cannot reach the studio or the network", async () => {
  const tries = [
    "localStorage.length", "indexedDB.open('rulepress-studio')", "parent.document.title",
    `await new Promise((yes, no) => Object.assign(new Image(), { onload: yes, onerror: no, src: "${studio.address}sent" }))`,
  ].map((act) => `try { ${act}; told.push("reached") } catch { told.push("refused") }`).join("\n");
  const layout = readFileSync(new URL("../../../../templates/site/page.html", import.meta.url), "utf8");
  const script = `<script>(async () => { const told = [];\n${tries}\ndocument.body.append(told.join()) })()</script>`;
  await openBook("Scripts", { "sky.toml": sky, "index.md": "# Moor\n\n![](table:sky)\n", "bog.md": "# Bog\n\nQuicksand waits.\n", "templates/site/page.html": layout.replace("</body>", `${script}</body>`) });
  await tab.press("Tables");
  await siteSays(/refused,refused,refused,refused/);
  assert.deepEqual(studio.requests.filter((request) => request.includes("sent")), []);
  const frame = await tab.site();
  await until(() => frame.evaluate(() => [...document.fonts].some(({ status }) => status === "loaded")));
  await frame.$eval("[data-table] button.roll", (die) => die.click());
  await until(() => frame.$(".lit"));
  await frame.evaluate(() => {
    document.querySelector("[data-action=search]").click();
    Object.assign(document.querySelector("dialog input"), { value: "quicksand" }).dispatchEvent(new Event("input", { bubbles: true }));
  });
  await (await until(() => frame.$("dialog a[href*=bog]"))).evaluate((hit) => hit.click());
  await until(async () => (await tab.site()).title(), /^Bog/);
});

test("a zip may not lead outside itself or swell past the limits", async () => {
  await toShelf();
  for (const [files, refusal] of [[{ "book.toml": "", "../loose.md": "x" }, /not a path inside/], [{ "book.toml": "", "big.md": "a".repeat(65 << 20) }, /64 MB/]]) {
    await tab.drop({ "bad.zip": zipOf(files) });
    await tab.sees("dialog", refusal);
    await tab.press("Close");
  }
});

test("two tabs show each other's edits, and keep both versions when they cross", async () => {
  await openBook("Tabs", { "index.md": "# Tabs\n\n" });
  await openFile("index.md");
  const other = await Tab.open(running, page.url());
  await openFile("index.md", other);
  await other.page.keyboard.type("First. ");
  await tab.sees(".cm-content", /First\./);
  // The browser has frozen the first tab, so that it hears nothing.
  await other.page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => {}));
  await other.page.keyboard.type("Theirs.");
  await until(() => other.stored("index.md"), /Theirs\./);
  await other.page.close();
  await page.bringToFront();
  await openFile("index.md");
  await page.keyboard.type("Ours.");
  await until(() => tab.stored("index.md"), /Ours\./);
  await tab.press("See the other");
  await tab.sees(".cm-content", /First\. Theirs\./);
});

test("a book and a real folder are kept the same", async () => {
  await toShelf();
  const inFolder = (name, text) => page.evaluate(async (file, written) => {
    const top = await (await navigator.storage.getDirectory()).getDirectoryHandle("moor", { create: true });
    window.showDirectoryPicker = async () => top;
    const handle = await top.getFileHandle(file, { create: Boolean(written) });
    if (written) await new Blob([written]).stream().pipeTo(await handle.createWritable());
    return (await handle.getFile()).text();
  }, name, text);
  await inFolder("book.toml", "# Mine\n");
  await inFolder("index.md", "# Moor\n\n");
  await page.evaluate(() => (location.hash = "#/none"));
  await tab.press("Work in that folder");
  await openFile("index.md");
  await page.keyboard.type("From the studio.");
  await until(() => inFolder("index.md"), /From the studio\./);
  await inFolder("index.md", "# Moor\n\nFrom an editor.");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await tab.sees(".cm-content", /From an editor\./);
});

test("nothing typed is lost to a worker that dies, to full storage or to a reload", async () => {
  await openBook("Safe", { "index.md": "# Safe\n\n" });
  await openFile("index.md");
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function () {
      Worker.prototype.postMessage = postMessage;
      this.postMessage({ ask: "a request with no files, which the engine does not survive" });
    };
  });
  await page.keyboard.type("Crash. ");
  await siteSays(/Crash\./);

  await page.evaluate(() => (IDBObjectStore.prototype.put = () => {
    throw new DOMException("", "QuotaExceededError");
  }));
  await page.keyboard.type("Full. ");
  await tab.sees(".notices", /not saved[^]*no room/);
  assert.match(Buffer.from(unzipSync(await tab.download("Download a copy", "Safe.zip"))["Safe/index.md"]).toString(), /Full\./);
  await page.reload();
  await openFile("index.md");
  await page.keyboard.type("Reload.");
  await page.reload();
  await tab.sees(".cm-content", /Crash\. Full\. Reload\./);
  await tab.sees(".items", /^book\.toml\s+index\.md$/);
});

test("a book stored in version 1 opens", async () => {
  await page.evaluate((text) => new Promise((resolve) => {
    indexedDB.open("rulepress-studio", 1).onsuccess = ({ target: { result: database } }) => {
      const writing = database.transaction(["books", "files"], "readwrite");
      writing.objectStore("books").put({ id: "old", name: "old", title: "Old", changed: 1, copied: 0 });
      writing.objectStore("files").put({ book: "old", path: "book.toml", data: new TextEncoder().encode(text), stamp: "tab 1" });
      writing.oncomplete = () => resolve(database.close());
    };
  }), sky);
  await page.evaluate(() => (location.hash = "#/old/tables/sky"));
  await tab.sees(".grid", /1-3\s+Rain/);
});

test("it works on a tablet, by keyboard, and offline, and has asked the host for nothing but itself", async () => {
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => true));
  assert.deepEqual(studio.requests.filter((request) => !/^GET \/(favicon\.ico|studio\/(offline\.js|assets-\w+\/[\w.-]+)?)$/.test(request)), []);
  studio.stop();
  await page.setViewport({ width: 820, height: 1180 });
  await page.goto(studio.address);
  const reach = async (words) => {
    await tab.find(words);
    await until(async () => {
      await page.keyboard.press("Tab");
      return page.evaluate((wanted) => (document.activeElement.ariaLabel ?? document.activeElement.textContent) === wanted, words);
    });
    await page.keyboard.press("Enter");
  };
  await reach("Open the starter book");
  await tab.settled();
  await reach("Contents");
  await reach("Guides pack");
  await tab.sees(".pane h2", /Guides/);
  await until(() => page.$(".page canvas"));
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  // Firefox also reports the picture that a book's script was refused, and fonts that were still coming when their page was replaced.
  const aborted = 0x804b0002;
  assert.deepEqual(tab.errors.filter((error) => !error.includes("/studio/sent") && !error.includes(`status=${aborted}`)), []);
});
