import assert from "node:assert/strict";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { limits, pathFault, tally } from "../src/paths.js";

let receive, answer;
globalThis.addEventListener = (_, listener) => (receive = listener);
globalThis.postMessage = (message) => (answer = message);
await import("../src/zip-worker.js");

function unzip(data) {
  receive({ data });
  return answer;
}

/** A zip of one file, whose name is the given bytes and is not marked as UTF-8. */
function named(bytes) {
  const stand = "X".repeat(bytes.length);
  const zip = Buffer.from(zipSync({ [stand]: strToU8("hi") })).toString("latin1");
  return Buffer.from(zip.replaceAll(stand, Buffer.from(bytes).toString("latin1")), "latin1");
}

test("names are read as macOS, Linux and Windows write them", () => {
  for (const bytes of [Buffer.from("a/cafe\u0301.md"), Buffer.from("a/café.md"), Buffer.from("a\\caf\x82.md", "latin1")]) {
    assert.deepEqual([...unzip(named(bytes)).result.keys()], ["a/café.md"]);
  }
});

test("a locked file that is not packed is refused", () => {
  const zip = Buffer.from(zipSync({ "a.md": new Uint8Array(14) }, { level: 0 }));
  zip.writeUInt32LE(2, zip.indexOf("PK\x01\x02") + 24); // its own size, less the lock's twelve bytes
  assert.match(unzip(zip).error, /locked/);
});

test("sizes at the limits are taken, and a byte more is not", () => {
  const admit = tally();
  for (let n = 0; n < limits.totalSize / limits.fileSize; n++) admit("a", limits.fileSize);
  assert.throws(() => admit("a", 1), /256 MB/);
  assert.throws(() => tally()("a", limits.fileSize + 1), /64 MB/);
});

// ZIP_RUNS=5000000 makes a long fuzz of this.
test("a spoiled zip gives our own message, or files inside the book", () => {
  const sound = zipSync({ "book.toml": strToU8("[book]\n".repeat(9)), "é/a.md": [strToU8("x"), { level: 0 }] }, { mtime: new Date(2000, 0, 1) });
  let state = 1;
  const below = (n) => (state = state * 48271 % 2147483647) % n;
  for (let run = 0; run < Number(process.env.ZIP_RUNS ?? 2000); run++) {
    const zip = sound.slice();
    for (let n = below(6); n >= 0; n--) zip[below(zip.length)] = [0, 255, 46, 47, below(256)][below(5)];
    const { error, result } = unzip(zip);
    if (error) assert.match(error, /^(The zip|That is|“)/, `run ${run}`);
    for (const [path, data] of result ?? []) assert.ok(!pathFault(path) && data.length <= limits.fileSize, `run ${run}`);
  }
});
