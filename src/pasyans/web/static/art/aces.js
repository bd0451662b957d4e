import { pip } from "./suits.js";

export const aceDefs = "";

/** @param {string} suit */
export const ace = (suit) => pip(suit, 50, 70, 50);
