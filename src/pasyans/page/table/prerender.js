// Work done while the player thinks, so that no frame of a move has to do it.

import { cardFace } from "../art/deck.js";
import { element } from "../browser/dom.js";
import { RELEASE } from "../browser/release.js";
import { SUITS } from "../core/position.js";
import { printStyle } from "../widgets/cards.js";

// After the opening deal, and then with pauses.
const FIRST_WAIT_MS = 1500;
const PAUSE_MS = 25;
// The colour at the edge of back.svg.
const RIM = [0xff, 0xfa, 0xf0, 0xff];
const BACK = `${RELEASE}page/art/back.svg`;

// Not in a style sheet: beside a `var()`, older browsers take a relative address from the document's.
document.documentElement.style.setProperty("--back", `url("${BACK}")`);

let timer = 0;
let back = { width: 0, address: "" };

/** @param {import("../core/layout.js").Frame} frame */
export function prepareCards(frame) {
  paintBack(Math.round(frame.width * (frame.piles.stock.scale ?? 1) * devicePixelRatio));
  const faces = [..."KQJA23456789T"].flatMap((rank) => [...SUITS].map((suit) => rank + suit));
  const next = () => {
    const face = faces.shift();
    if (!face) return;
    cardFace(face, printStyle(frame.face, frame.ratio));
    timer = setTimeout(next, PAUSE_MS);
  };
  clearTimeout(timer);
  timer = setTimeout(next, FIRST_WAIT_MS);
}

/** Fifty backs are much quicker to paint from pixels than from the SVG, which is used until these are ready. @param {number} width */
async function paintBack(width) {
  if (width === back.width || width < 1) return;
  back.width = width;
  try {
    const pixels = await pixelsOf(await loaded(BACK), width);
    if (!pixels) return;
    const { src } = await loaded(URL.createObjectURL(pixels));
    if (width !== back.width) return URL.revokeObjectURL(src);
    document.getElementById("table")?.style.setProperty("--back", `url("${src}")`);
    URL.revokeObjectURL(back.address);
    back = { width, address: src };
  } catch {
    // The SVG stays in use.
  }
}

/** @param {HTMLImageElement} drawing @param {number} width @returns {Promise<Blob | null>} */
async function pixelsOf(drawing, width) {
  const canvas = Object.assign(element("canvas"), { width, height: Math.round(width * 1.4) });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context?.drawImage(drawing, 0, 0, canvas.width, canvas.height);
  // A browser that guards against fingerprinting gives back a blank or noise, and not the back's light rim.
  const rim = context?.getImageData(0, 0, 1, 1).data;
  const isTrue = rim && RIM.every((level, channel) => Math.abs(rim[channel] - level) < 8);
  return isTrue ? new Promise((resolve) => canvas.toBlob(resolve)) : null;
}

/** @param {string} address */
async function loaded(address) {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  return image;
}
