import { pip } from "./suits.js";

export const courtDefs = "";

/** @param {string} card */
export const court = (card) => pip(card[1], 50, 70, 40);

/** @param {string} card */
export const bust = (card) => pip(card[1], 50, 90, 60);
