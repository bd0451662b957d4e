// Reads an export from the player's disk, in whatever encoding an editor has left it.

const OPENING_BYTES = 4096;
const READ_BYTES = 256 * 1024;

/** UTF-16 is known by its mark, or else by the zero in its first letter. @param {Blob} file */
async function decoderFor(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (first === 0xfe || first === 0) return new TextDecoder("utf-16be");
  return new TextDecoder(first === 0xff || second === 0 ? "utf-16le" : "utf-8");
}

/** @typedef {"export" | "export_part" | "record" | "foreign"} FileKind */

/** By its opening alone; the server judges the rest. @param {Blob} file @returns {Promise<FileKind>} */
export async function kindOf(file) {
  const opening = (await decoderFor(file)).decode(await file.slice(0, OPENING_BYTES).arrayBuffer());
  if (/^\s*\{[^{]*"pasyans_export"\s*:/.test(opening)) return "export";
  // The games of an export that has lost its first line are no records.
  if (opening.includes('"visited_at"')) return "export_part";
  return /"(game|number|layout|moves)"\s*:/i.test(opening) ? "record" : "foreign";
}

/** Each line that is not blank, with its number and the share of the file read so far. @param {Blob} file */
export async function* linesOf(file) {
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
