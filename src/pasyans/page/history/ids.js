/** Not `crypto.randomUUID`, which plain HTTP on a home network lacks. @param {number} [bytes] two hex digits each */
export function randomId(bytes = 10) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The same id for the same text, by FNV-1a, as plain HTTP lacks `crypto.subtle` too. @param {string} text */
export function idFor(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(20, "0");
}
