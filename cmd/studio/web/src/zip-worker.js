// Packs or unpacks one zip, away from the page. It needs no engine, so a copy of a book can always be taken.

import { unzipSync, zipSync } from "fflate";
import { isClutter, tally } from "./paths.js";

/** @param {Files} files */
function pack(files) {
  // A fixed date gives the same zip for the same book.
  return zipSync(Object.fromEntries(files), { mtime: new Date(2000, 0, 1) });
}

const damaged = "The zip is damaged, or is locked with a password.";

/** The letters of code page 437, from byte 128 on. */
const dosLetters = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ";

/**
 * Reads a name that is not marked as UTF-8. From macOS and Linux it is that all the same, and from Windows it is code page 437.
 * @param {Uint8Array} bytes
 */
function unmarkedName(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return Array.from(bytes, (byte) => byte < 128 ? String.fromCharCode(byte) : dosLetters[byte - 128] ?? (byte === 225 ? "ß" : "_")).join("");
  }
}

/** @param {Bytes} zip */
function unpack(zip) {
  const admit = tally();
  const seen = new Set();
  const slashed = (/** @type {string} */ name) => name.replaceAll("\\", "/").replace(/^\.\//, "").normalize();
  const files = unzipSync(zip, {
    filenameDecoder: unmarkedName,
    // No file is unpacked to more than the size that it claims, so the claims can be checked first.
    filter({ name, originalSize, size, compression }) {
      const path = slashed(name);
      if (path.endsWith("/") || path === "" || isClutter(path)) return false;
      if (compression === 0 && size !== originalSize) throw new Error(damaged); // a lock makes it longer
      admit(path, Math.max(size, originalSize));
      if (seen.has(path)) throw new Error(`The zip has two files called “${path}”.`);
      seen.add(path);
      return true;
    },
  });
  return new Map(Object.entries(files).map(([name, data]) => [slashed(name), data]));
}

addEventListener("message", ({ data }) => {
  try {
    postMessage({ result: data instanceof Map ? pack(data) : unpack(data) });
  } catch (error) {
    const ours = error instanceof Error && !("code" in error) && !(error instanceof RangeError);
    postMessage({ error: ours ? error.message : damaged });
  }
});
