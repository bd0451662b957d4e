/** Not `crypto.randomUUID`, which plain HTTP on a home network lacks. @param {number} [bytes] two hex digits each */
export function randomId(bytes = 10) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
