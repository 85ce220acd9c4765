// From a query to hits, best first.

/** @typedef {{entry: Entry, anchor: string, excerpt: string, isRow: boolean, score: number}} Hit */

const pagesAtOnce = 8;
const hitsAtOnce = 12;
const rowsPerEntry = 6;

/**
 * Scores a title or a row's name: the more of it the terms are, the higher.
 * @param {string} name
 * @param {string[]} terms
 */
function nameScore(name, terms) {
  const found = termsIn(name, terms).length;
  if (found < terms.length) return found / terms.length;
  return 2 + (2 * terms.join("").length) / Math.max(terms.join("").length, wordsOf(name).join("").length);
}

/**
 * Cuts a long line down to the stretch around its first term.
 * @param {string} text
 * @param {string[]} terms
 */
function excerptOf(text, terms) {
  const at = placesOf(text, terms)[0]?.[0] ?? 0;
  let rest = text;
  if (text.length > 170 && at > 70) rest = `… ${text.slice(at - 50, at).replace(/^\S*\s|^[\udc00-\udfff]/, "")}${text.slice(at)}`;
  return rest.length > 170 ? `${rest.slice(0, 170).replace(/\s\S{0,20}$|[\ud800-\udbff]$/, "")} …` : rest;
}

/**
 * Returns an entry's hits: its rows that match, or itself, or none if the index only suspected it.
 * @param {Entry} entry
 * @param {Line[] | undefined} lines Left out if the page could not be read.
 * @param {string[]} terms
 * @returns {Hit[]}
 */
function hitsIn(entry, lines, terms) {
  const whole = { entry, anchor: entry.anchor, excerpt: "", isRow: false, score: nameScore(entry.title, terms) + 0.1 };
  if (!lines) return [whole];
  const inTitle = termsIn(entry.title, terms);
  const wanted = terms.filter((term) => !inTitle.includes(term));
  const body = lines.slice(1).map((line) => ({ ...line, found: termsIn(line.text, wanted) }));
  if (wanted.length === 0) return [{ ...whole, excerpt: entry.isTable ? "" : excerptOf(body[0]?.text ?? "", terms) }];
  if (termsIn(lines.map((line) => line.text).join(" "), wanted).length < wanted.length) return [];

  const rows = body.filter((line) => line.id && line.found.length === wanted.length)
    .map((row) => ({ entry, anchor: row.id ?? "", excerpt: excerptOf(row.text, terms), isRow: true, score: 0.5 + nameScore(row.name ?? "", wanted) * 0.8 }))
    .sort((a, b) => b.score - a.score);
  if (rows.length > rowsPerEntry + 1) {
    const more = `${rows.length - rowsPerEntry} more rows`;
    return [...rows.slice(0, rowsPerEntry), { ...rows[rowsPerEntry], excerpt: more, isRow: false }];
  }
  if (rows.length > 0) return rows;
  const best = body.sort((a, b) => b.found.length - a.found.length)[0];
  const together = best?.found.length === wanted.length ? 0.3 : 0;
  return [{ ...whole, excerpt: excerptOf(best?.text ?? "", wanted), score: whole.score + together }];
}

/**
 * Yields hits a screenful at a time, reading only the pages that those need.
 * @param {string[]} terms
 * @param {() => boolean} wanted False once the query has changed.
 * @returns {AsyncGenerator<{hits: Hit[], more: boolean}, void>}
 */
async function* findHits(terms, wanted) {
  const waiting = candidatesFor(await loadIndex(), terms)
    .map((entry) => ({ entry, score: nameScore(entry.title, terms) + (entry.isTable ? 0.01 : 0) }))
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
  /** @param {Entry} entry */
  const read = async (entry) => hitsIn(entry, (await textOfPage(entry.path))?.get(entry.anchor), terms);
  do {
    /** @type {Hit[]} */
    const hits = [];
    while (waiting.length > 0 && hits.length < hitsAtOnce && wanted()) {
      const pages = new Set();
      const end = waiting.findIndex((entry, n) => pages.add(entry.path).size > pagesAtOnce || n >= 2 * hitsAtOnce);
      hits.push(...(await Promise.all(waiting.splice(0, end < 0 ? waiting.length : end).map(read))).flat());
    }
    yield { hits: hits.sort((a, b) => b.score - a.score), more: waiting.length > 0 };
  } while (waiting.length > 0);
}
