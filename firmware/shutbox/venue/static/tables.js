// A small wooden box for each table, as large as the room allows.

import { drawDice } from "/static/dice.js";
import { el, whenChanged } from "/static/dom.js";
import { fitText } from "/static/fit.js";
import { tableTitle } from "/static/night-parts.js";
import { _, ngettext, pgettext } from "/static/words.js";

const CARD = { width: 20, height: 11.5, widest: 27.5, highest: 13.2 }; // in em
const NARROWEST = 260; // in pixels, where the page scrolls
const STATES = {
  free: pgettext("table", "Free"),
  playing: pgettext("table", "In play"),
  finished: pgettext("table", "Game over"),
  stopped: pgettext("table", "Stopped"),
  offline: pgettext("table", "Off"),
  "out-of-order": pgettext("table", "Out of order"),
};
const SIDES_SHOWN = 2;

const isLong = (score) => score > 9999; // as when tiles are read as digits

export const shownState = (table) => (table.out_of_order && table.state === "free" ? "out-of-order" : table.state);

export function createTables(root) {
  let cards = new Map();

  function cell() {
    const { clientWidth, clientHeight } = root;
    if (getComputedStyle(root).getPropertyValue("--scrolls")) {
      const width = clientWidth / Math.max(Math.floor(clientWidth / NARROWEST), 1);
      return { width, height: (width * CARD.height) / CARD.width, em: width / CARD.width };
    }
    const layouts = Array.from({ length: cards.size || 1 }, (_each, index) => {
      const [width, height] = [clientWidth / (index + 1), clientHeight / Math.ceil(cards.size / (index + 1))];
      return { width, height, em: Math.min(width / CARD.width, height / CARD.height) };
    });
    return layouts.reduce((one, other) => (other.em > one.em ? other : one));
  }

  function fit() {
    const { width, height, em } = cell();
    const sizes = { "--em": em, "--width": Math.min(width - 0.5, CARD.widest * em), "--height": Math.min(height, CARD.highest * em) };
    root.style.flex = getComputedStyle(root).getPropertyValue("--scrolls") ? "none" : "";
    for (const [name, pixels] of Object.entries(sizes)) root.style.setProperty(name, `${pixels}px`);
    fitText(root);
  }

  const arrange = whenChanged((names) => {
    cards = new Map(names.map((name) => [name, cards.get(name) || createCard(name)]));
    root.replaceChildren(...[...cards.values()].map((card) => card.root));
    fit();
  });
  // A frame later, as fitting may change the size that is being watched.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(root);

  return (tables) => {
    arrange(tables.map((table) => table.table));
    for (const table of tables) cards.get(table.table).draw(table);
  };
}

function createCard(name) {
  const root = el("li", { "data-table": name });
  const draw = whenChanged((table) => {
    const [state, faults] = [shownState(table), table.faults.length];
    root.dataset.state = state;
    root.classList.toggle("faulty", faults > 0);
    const mark = faults > 0 && el("span", { class: "fault-count", role: "img", "aria-label": ngettext("{count} fault", "{count} faults", faults) }, "!");
    const heading = el("header", {}, el("h2", { class: "fit" }, tableTitle(name)), mark, el("span", { class: "state" }, STATES[state]));
    root.replaceChildren(el("div", { class: "small-box" }, heading, row(table), el("footer", {}, foot(table))));
    fitText(root);
  });
  return { root, draw };
}

function row({ tiles, open, flipped, labels }) {
  // In digits' widths. The narrow labels of a row shrink too, or they would dwarf the wide ones.
  const widthOf = (number) => labels[number].length * (/[\u4e00-\u9fff]/.test(labels[number]) ? 1.8 : 1);
  const least = Math.min(Math.max(...tiles.map(widthOf)), 2);
  const tile = (number) => {
    const lie = flipped.includes(number) ? "flipped" : open.includes(number) ? "up" : "shut";
    const size = Math.min(2, 25 / Math.max(tiles.length, 9) / Math.max(widthOf(number), least));
    return el("span", { class: lie, "--size": `${size}em` }, el("b", {}, labels[number]));
  };
  const label = open.length ? _("Open tiles: {tiles}", { tiles: open.join(", ") }) : _("No tile is open");
  return el("div", { class: "tiles", role: "img", "aria-label": label }, tiles.map(tile));
}

function foot(table) {
  const aside = (words) => el("p", { class: "aside fit" }, words);
  if (table.state === "offline") return aside(_("Not connected"));
  if (table.state === "stopped" || shownState(table) === "out-of-order") return aside(_("Please use another table"));
  if (!table.names.length) return aside(_("Ready for {game}", { game: table.game }));
  const dice = el("div", { class: "dice", role: "img" });
  const label = (face) => (table.numerals === "arabic" ? null : table.labels[face]);
  drawDice(dice, table.dice.map((face) => ({ face, label: label(face) })), table.open.length, false);
  return [players(table), table.state === "playing" && !table.scores.some(isLong) && dice];
}

// Every winner, or the side that is playing, and as many of the others as there is room for.
function players(table) {
  const { names, signed, scores, player, winners, state, game, shutter } = table;
  const sides = table.sides.length ? table.sides : scores.map((score, index) => [[index + 1], score, 0]);
  const nameOf = (seat) => signed[seat - 1] || names[seat - 1];
  if (names.length === 1) {
    const unsigned = !signed[0] && names[0] === "P1"; // a table of version 1.0 sends no `signed`
    return el("ol", {}, line(unsigned ? game : nameOf(1), scores[0], state === "finished"));
  }
  const isFirst = ([seats]) => seats.some((seat) => (state === "finished" ? winners.includes(seat) : seat === player));
  const first = sides.filter(isFirst);
  if (first.length > 1) {
    const all = first.map(([seats]) => seats.map(nameOf).join(" + ")).join(", ");
    return el("ol", {}, line(all, null, true), line(_("share the win"), first[0][1], false));
  }
  const start = sides.length > SIDES_SHOWN ? Math.max(sides.findIndex(isFirst), 0) : 0;
  const shown = [...sides, ...sides].slice(start, start + SIDES_SHOWN);
  const others = sides.length - shown.length;
  const draw = (side, index) => {
    const [seats, total, handicap] = side;
    const notes = [
      state === "finished" && isFirst(side) && ngettext("wins", "win", seats.length),
      shutter && state === "playing" && (seats[0] === shutter ? _("shuts") : _("opens")),
      others > 0 && index === shown.length - 1 && ngettext("+{count} more", "+{count} more", others),
      // Translators: short for "a handicap of 5 points".
      handicap && _("hcp {points}", { points: handicap }),
    ];
    const order = [...seats].sort((one, other) => (other === player) - (one === player)); // whoever plays now is first
    return line(order.map(nameOf).join(" + "), total === null && !shutter ? "–" : total, isFirst(side), notes.find(Boolean));
  };
  return el("ol", {}, shown.map(draw));
}

function line(name, score, first, note) {
  return el("li", { class: first ? "first" : null }, el("bdi", { class: "fit" }, name), note && el("small", {}, note), el("b", { class: isLong(score) ? "long" : null }, score));
}
