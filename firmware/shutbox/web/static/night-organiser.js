// The organiser's phone: setting a night up, and seeing it through.

import { byId, el, sentence, setText } from "./dom.js";
import { fitText } from "./fit.js";
import { act, button, doing, onView, openMatch, openPlayer } from "./night-fixes.js";
import { atTable, card, countOfPlayers, followNight, hasStandings, isOn, matchCard, matchOf, part, planWords, present, standingsCards, tableState, tableTitle, winnerWords } from "./night-parts.js";
import { action, ask, begin, onSignIn, signedIn } from "./operator-session.js";
import { when } from "./records.js";
import { _, ngettext } from "./words.js";

const FIRST_ROWS = 4;
const ALL_ROWS = 9999;
const REGULARS_OFFERED = 24;
const TABS = ["matches", "players", "standings", "corrections"];

let night;
let choices;
let tab = "matches";
let planning = false; // the form is open, although there is a night
let rows = FIRST_ROWS;

const drawWinner = part("winner", winnerWords);

const drawEstimate = part("estimate", (words, tables, problem) => [
  el("p", { class: "headline" }, words),
  el("p", {}, ngettext("On {count} table.", "On {count} tables.", tables), " ", _("Players can join by the code on the TV, or you can add them below.")),
  problem && el("p", { class: "notice" }, sentence(problem)),
]);

const drawMatches = part("matches", (now, most) => {
  const opens = (id) => ["button", { onclick: () => openMatch(night, id) }];
  const list = (matches) => [
    ...matches.slice(0, most).map((match) => matchCard(match, null, ...opens(match.id))),
    matches.length > most && button(_("Show more"), () => draw(night, (rows = ALL_ROWS))),
  ];
  const busy = now.tables.filter((table) => table.match);
  const done = now.matches.filter((match) => match.state === "done").reverse();
  return [
    el("p", {}, _("Results count by themselves. Tap a match to put it right.")),
    busy.length > 0 && card(_("On now"), busy.map((table) => atTable(now, table, null, ...opens(table.match)))),
    now.next.length > 0 && card(_("Up next"), list(now.next.map((id) => matchOf(now, id)))),
    done.length > 0 && card(_("Latest results"), list(done)),
  ];
});

const drawRegulars = part("regulars", (names) => {
  const add = (name) => el("button", { class: "button", "aria-label": _("Add {name}", { name }), onclick: doing(() => addPlayer(name)) }, "+ ", el("bdi", {}, name));
  return names.length > 0 && [el("h3", { class: "small" }, _("From the roster")), el("div", { class: "chips" }, names.map(add))];
});

const drawEntrants = part("entrants", (players) => {
  const chip = ([id, name, left]) => el("button", { class: `button ${left ? "left" : "in"}`, onclick: () => openPlayer(night, id) }, el("bdi", {}, name));
  return players.length > 0 && [el("h3", { class: "small" }, _("Tap a name if they leave, or to correct it")), el("div", { class: "chips" }, players.map(chip))];
});

const drawStandings = part("standings", standingsCards);

const drawCorrections = part("corrections", (corrections) => {
  const line = ({ number, text, at, undone, can_undo: canUndo }) => {
    const undo = el("button", { class: "button", "aria-label": _("Undo: {correction}", { correction: text }), onclick: doing(() => act({ action: "undo", number })) }, _("Undo"));
    const words = el("span", {}, el(undone ? "s" : "span", {}, text), el("small", { class: "quiet" }, when(at), undone && [" ", _("Undone")]));
    return el("li", {}, words, canUndo && undo);
  };
  const lines = corrections.length ? [...corrections].reverse().map(line) : el("li", { class: "quiet" }, _("None yet."));
  return [el("h2", {}, _("Corrections")), el("ul", { class: "lines" }, lines)];
});

const drawRoom = part("room", (tables, phase, games) => {
  const line = (table) => {
    // Closing a table drops the match in play there, so that is left to the match's own sheet.
    const use = table.state !== "playing" && button(table.use ? _("Don't use") : _("Use"), doing(() => act({ action: "table", table: table.table, use: !table.use })));
    return el("li", { "data-table": table.table }, el("span", {}, tableTitle(table.table), el("small", { class: "quiet" }, tableState(table))), use);
  };
  const setGames = (count) => doing(() => act({ action: "games", games: count }));
  const end = doing(() => confirm(phase === "signup" ? _("Cancel the night, and forget who has signed up?") : _("End the night now, with the standings as they are?")) && act({ action: "finish" }));
  return [
    el("h2", {}, _("Tables and time")),
    el("ul", { class: "lines" }, tables.length ? tables.map(line) : el("li", {}, _("Tables appear here as they are switched on."))),
    games && el("p", {}, ngettext("{count} game each", "{count} games each", games)),
    el("div", { class: "chips" }, games > 1 && button(_("A game fewer"), setGames(games - 1)), games && button(_("A game more"), setGames(games + 1)), button(phase === "signup" ? _("Cancel the night") : _("End the night"), end)),
  ];
});

function draw(now) {
  night = now;
  if (!night || !choices) return;
  const [signUp, started] = [night.phase === "signup", hasStandings(night)];
  const over = started && !isOn(night);
  const form = (planning && night.phase !== "playing") || !(signUp || started);
  const shown = {
    open: form,
    plan: signUp && !form,
    winner: over,
    another: over && !form,
    tabs: started && !form,
    ...Object.assign({}, ...TABS.map((name) => ({ [name]: !form && (signUp ? name === "players" : started && name === tab) }))),
    room: !form && isOn(night) && (signUp || tab === "matches"),
    add: isOn(night),
    regulars: isOn(night),
  };
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
  for (const each of byId("tabs").children) each.setAttribute("aria-pressed", each.dataset.tab === tab);
  setText(byId("open-button"), signUp ? _("Save the plan") : _("Open the sign-up"));
  if (night.phase !== "none") drawNight();
  fitText(byId("desk"));
}

function drawNight() {
  const typed = byId("name").value.trim().toLowerCase();
  const isOffered = (name) => name.toLowerCase().includes(typed) && !night.players.some((player) => player.name === name);
  const working = night.tables.filter(({ use, state }) => use && state !== "off" && state !== "unfit");
  setText(byId("players-title"), night.phase === "playing" ? _("Players, and late arrivals") : countOfPlayers(present(night).length));
  drawWinner(night.winners);
  drawEstimate(planWords(night), working.length, night.players.length > 1 && night.problem);
  drawMatches(night, rows);
  drawRegulars(choices.roster.filter(isOffered).slice(0, REGULARS_OFFERED));
  drawEntrants(night.players.map(({ id, name, left }) => [id, name, left]).sort((one, other) => one[1].localeCompare(other[1])));
  drawStandings(night);
  drawCorrections(night.corrections);
  drawRoom(night.tables, night.phase, night.phase === "playing" && night.stage === "groups" && night.games);
}

async function addPlayer(name) {
  const typed = byId("name").value;
  await act({ action: "join", name });
  if (byId("name").value === typed) byId("name").value = "";
  draw(night);
}

// A second sign-in keeps what was chosen.
async function readChoices() {
  const first = !choices;
  choices = await ask("night");
  if (first) {
    const format = ({ format: value, title, help }, index) =>
      el("label", {}, el("input", { type: "radio", name: "format", value, checked: index ? null : "" }), el("span", {}, el("b", {}, title), el("small", {}, help)));
    byId("formats").replaceChildren(...choices.formats.map(format));
    byId("game").replaceChildren(...choices.games.map(({ game, title }) => new Option(title, game)));
    byId("dice").replaceChildren(new Option(_("Usual"), ""), ...choices.dice.map(({ dice, title }) => new Option(sentence(title), dice)));
  }
  draw(night);
}

function showForm() {
  planning = true;
  byId("open").elements.format.value = night.format;
  byId("minutes").value = night.minutes;
  byId("game").value = (choices.games.find(({ title }) => title === night.game) || { game: byId("game").value }).game;
  draw(night);
}

byId("open").onsubmit = doing(async () => {
  const [format, game, dice] = [byId("open").elements.format.value, byId("game").value, byId("dice").value || null];
  const [minutes, games, pause] = ["minutes", "games", "pause"].map((id) => (byId(id).value === "" ? null : byId(id).valueAsNumber));
  await act({ action: "open", format, game, dice, minutes, games, pause });
  [planning, tab] = [false, "matches"];
  await readChoices();
});
byId("change").onclick = byId("another").onclick = showForm;
byId("start").onclick = doing(() => act({ action: "start" }));
byId("add").onsubmit = doing(() => addPlayer(byId("name").value));
byId("name").oninput = () => draw(night);
for (const each of byId("tabs").children) each.onclick = () => draw(night, (tab = each.dataset.tab));
addEventListener("resize", () => signedIn() && fitText(byId("desk")));
onSignIn(action(byId("outcome"), readChoices));
onView(draw);
followNight(draw);
begin();
