// Reads a file from the player's disk, however an editor has left it.

import { depthChange, punctuationIn } from "./json.js";

const OPENING_BYTES = 4096;
const READ_BYTES = 256 * 1024;

/** `TextDecoder` must be told the encoding. JSON starts in ASCII, so two bytes show it. @param {Blob} file */
async function decoderFor(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (first === 0xfe || first === 0) return new TextDecoder("utf-16be");
  return new TextDecoder(first === 0xff || second === 0 ? "utf-16le" : "utf-8");
}

/** @typedef {"export" | "export_part" | "record" | "foreign"} FileKind */

/** By its opening alone; the rest is judged later. @param {Blob} file @returns {Promise<FileKind>} */
export async function kindOf(file) {
  const opening = (await decoderFor(file)).decode(await file.slice(0, OPENING_BYTES).arrayBuffer());
  if (/^[\s[]*\{[^{]*"pasyans_export"\s*:/.test(opening)) return "export";
  // The games of an export that has lost its first line are no records.
  if (opening.includes('"visited_at"')) return "export_part";
  return /"(game|number|layout|moves)"\s*:/i.test(opening) ? "record" : "foreign";
}

/** Each line that is not blank, with its number and the share of the file read so far. @param {Blob} file */
async function* linesOf(file) {
  const decoder = await decoderFor(file);
  let [number, rest] = [0, ""];
  for (let start = 0; start < file.size; start += READ_BYTES) {
    const stream = start + READ_BYTES < file.size;
    const lines = decoder.decode(await file.slice(start, start + READ_BYTES).arrayBuffer(), { stream }).split("\n");
    lines[0] = rest + lines[0];
    rest = stream ? String(lines.pop()) : "";
    for (const [index, line] of lines.entries()) {
      const share = (start + (Math.min(READ_BYTES, file.size - start) * index) / lines.length) / file.size;
      number++;
      if (line.trim()) yield { text: line.trim(), number, share };
    }
  }
}

/**
 * Each object of the file, on one line, with the number of its first. They may lie one to a line, in a list, or spread
 * over many lines. What is damaged comes as it is, and where each has a line to itself it spoils no other.
 * @param {Blob} file
 */
export async function* entriesOf(file) {
  /** @type {string[]} */
  let parts = [];
  let [depth, number, share] = [0, 0, 0];
  const take = () => {
    const entry = { text: parts.join(" "), number, share };
    [parts, depth] = [[], 0];
    return entry;
  };
  for await (const line of linesOf(file)) {
    const { text } = line;
    share = line.share;
    if (parts.length && parts[0].length > 1 && text.startsWith("{")) yield take();
    let start = 0;
    for (const [mark, place] of punctuationIn(text)) {
      if (!depth) {
        // Between two objects there are only the signs of a list.
        if (text.slice(start, place).trim() || !"{[],".includes(mark)) break;
        [start, number] = [mark === "{" ? place : place + 1, line.number];
        if (mark !== "{") continue;
      }
      depth += depthChange(mark);
      if (depth) continue;
      parts.push(text.slice(start, place + 1));
      start = place + 1;
      yield take();
    }
    if (start === text.length) continue;
    parts.push(text.slice(start));
    if (depth) continue;
    number = line.number;
    yield take();
  }
  if (parts.length) yield take();
}
