// The dice in the tray. They tumble when a roll is new, and come to rest on the faces rolled.

import { el } from "./dom.js";
import { _ } from "./words.js";

// The cells of a three-by-three grid that hold each face's pips.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const UNROLLED = { face: 1, label: "?" };

export function drawDice(root, dice, rolls, thrown) {
  const shown = dice.length ? dice : [UNROLLED, UNROLLED];
  root.replaceChildren(...shown.map((each, index) => die(each, 2 * rolls + index)));
  root.classList.toggle("unrolled", !dice.length);
  root.classList.toggle("thrown", thrown);
  const [first, second] = dice.map((each) => each.face);
  const faces = second ? _("Dice: {first} and {second}", { first, second }) : first && _("Die: {first}", { first });
  root.setAttribute("aria-label", faces || _("The dice are not rolled yet"));
}

function die({ face, label }, seed) {
  const [side, top] = [1, 2, 3].filter((other) => other !== face && other !== 7 - face);
  const others = [side, top, 7 - top, 7 - side, 7 - face];
  const lie = { "--turn": `${((seed * 37) % 31) - 15}deg`, "--drop": `calc(${((seed * 5) % 7) * 0.6 - 1.8} * var(--u, 0px))` };
  const cube = el(
    "span",
    { class: "cube" },
    el("span", { class: "face" }, label ? el("b", {}, label) : pips(face)),
    others.map((other) => el("span", { class: "face" }, !label && pips(other))),
    [1, 2, 3].map(() => el("span", { class: "core" })),
  );
  return el("span", { class: "die", ...lie }, cube);
}

function pips(face) {
  return PIPS[face - 1].map((cell) => {
    const pip = el("i");
    pip.style.gridArea = `${Math.floor(cell / 3) + 1} / ${(cell % 3) + 1}`;
    return pip;
  });
}
