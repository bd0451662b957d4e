// Saves a file, and picks a file to open.

import { byId, element } from "./dom.js";

/** @param {Blob} content @param {string} name */
export function download(content, name) {
  const link = Object.assign(element("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  // A phone reads it only once the player has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}

/** @param {(file: File) => void} use */
export function pickFile(use) {
  const input = byId("file", HTMLInputElement);
  input.value = "";
  input.onchange = () => input.files?.[0] && use(input.files[0]);
  input.click();
}
