// The game in words, for a screen reader: whatever has changed since it last spoke.

import { byId } from "./dom.js";

const ENDS_A_SENTENCE = /[.!?…。！？]$/;

let said = {};
let rolls;

// Gives the words too.
export function announce(table) {
  if (table.tumbling) return "";
  const parts = { trouble: table.trouble.join(". "), ...table.spoken, item: table.sim?.menu_item };
  if (table.rolls !== rolls) said = { trouble: said.trouble }; // a roll is news even if it is the same again
  // Lifting the last flipped tile must not pass in silence.
  if (said.sum && !parts.sum) said.open = "";
  const news = Object.keys(parts).filter((name) => parts[name] && parts[name] !== said[name]);
  [said, rolls] = [parts, table.rolls];
  const sentences = (names) => names.map((name) => parts[name] + (ENDS_A_SENTENCE.test(parts[name]) ? "" : ".")).join(" ");
  const own = news.filter((name) => name !== "trouble"); // #trouble is a live region itself
  if (own.length) byId("spoken").textContent = sentences(own);
  return sentences(news);
}

export function announceAfresh(table) {
  said = {};
  return announce(table);
}
