// The board over the bar: every table, every fault, and the standings of each game in turn.

import { byId, el, sentence, setText, whenChanged } from "/static/dom.js";
import { fitText } from "/static/fit.js";
import { live } from "/static/live.js";
import { turnToNights } from "/static/night-follow.js";
import { tableTitle } from "/static/night-parts.js";
import { boardTable } from "/static/records.js";
import { _, ngettext } from "/static/words.js";
import { createTables, shownState } from "./tables.js";

const GAME_FOR = 15000;
const FAULTS_AT_ONCE = 4;
const SIDE_GAME = 0.25; // one that was played less than this share of the main game has no season of its own
const NO_GAME = { tonight: { title: _("Tonight"), records: [] }, season: { title: _("Season"), records: [] } };

const drawTables = createTables(byId("tables"));
let games = [];
let tableFaults = [];
let turn = 0;
const asked = new URLSearchParams(location.search);
let held = asked.get("game");

const drawBoards = whenChanged((boards) => {
  for (const [period, game] of Object.entries(boards)) {
    const card = byId(period);
    const title = el("h2", {}, el("b", { class: "fit" }, game[period].title), el("span", { class: "fit" }, game.game));
    card.replaceChildren(title, boardTable(game[period], Infinity, { links: false }));
    for (const name of card.querySelectorAll("bdi")) name.className = "fit";
    fitText(card);
  }
});

const drawButtons = whenChanged((choices, pressed) => {
  const button = ([key, title]) => el("button", { class: "button", "aria-pressed": key === pressed, onclick: () => hold(key) }, title);
  byId("games").replaceChildren(...(choices.length > 1 ? [[null, _("In turn")], ...choices].map(button) : []));
});

// It is kept in the address, so that a TV holds the same game after a reload.
function hold(key) {
  held = key;
  if (key) asked.set("game", key);
  else asked.delete("game");
  history.replaceState(null, "", `/?${asked}`);
  showGame();
  byId("games").querySelector("[aria-pressed=true]").focus();
}

function showGame() {
  const chosen = games.find((game) => game.rule_set === held);
  const ofTonight = games.filter((game) => game.tonight.records.length);
  const turning = ofTonight.length ? ofTonight : games;
  const game = chosen || turning[turn % turning.length] || NO_GAME;
  const isSideGame = !chosen && ofTonight.length && game.matches < SIDE_GAME * games[0].matches;
  drawBoards({ tonight: game, season: isSideGame ? games[0] : game });
  drawButtons(games.map((each) => [each.rule_set, each.game]), chosen ? held : null);
}

const drawFaults = whenChanged((lines, others) => {
  const more = others ? [el("li", {}, ngettext("+{count} more", "+{count} more", others))] : [];
  byId("faults").replaceChildren(...lines.map(([table, fault]) => el("li", {}, el("b", {}, table), " · ", sentence(fault))), ...more);
});

// A TV can't scroll, so a long list takes turns.
function showFaults() {
  const atOnce = getComputedStyle(byId("faults")).getPropertyValue("--scrolls") ? tableFaults.length : FAULTS_AT_ONCE;
  const start = (turn % Math.ceil(tableFaults.length / atOnce)) * atOnce;
  const lines = tableFaults.slice(start, start + atOnce);
  drawFaults(lines, tableFaults.length - lines.length);
}

function count(tables) {
  const number = (state) => tables.filter((table) => shownState(table) === state).length;
  const parts = [
    [number("playing"), (n) => ngettext("{count} in play", "{count} in play", n)],
    [number("finished"), (n) => ngettext("{count} just finished", "{count} just finished", n)],
    [number("free"), (n) => ngettext("{count} free", "{count} free", n)],
    [tableFaults.length, (n) => ngettext("{count} fault", "{count} faults", n)],
    [number("offline"), (n) => ngettext("{count} off", "{count} off", n)],
  ];
  return parts.filter(([n]) => n).map(([n, say]) => say(n)).join(" · ");
}

function show({ tables, standings, faults }) {
  games = standings;
  tableFaults = tables.flatMap((table) => table.faults.map((fault) => [tableTitle(table.table), fault]));
  byId("tables").classList.remove("stale");
  byId("tables").hidden = !tables.length;
  byId("nobody").hidden = tables.length > 0;
  setText(byId("trouble"), faults.map(sentence).join(" · "));
  setText(byId("count"), count(tables));
  showFaults();
  showGame();
  drawTables(tables);
}

function lost() {
  byId("tables").classList.add("stale");
  setText(byId("trouble"), _("No connection to the league. Trying again…"));
}

setInterval(() => {
  turn += 1;
  showFaults();
  showGame();
}, GAME_FOR);
addEventListener("resize", () => {
  showFaults();
  for (const id of ["tonight", "season"]) fitText(byId(id));
});
showGame();
live("/api/league/live", show, lost);
turnToNights();
