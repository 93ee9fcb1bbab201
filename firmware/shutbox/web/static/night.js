// A player's phone: joining, their own next match, and how the night stands.

import { api, byId, el, sentence, setText, whenChanged } from "./dom.js";
import { fitText } from "./fit.js";
import { atTable, card, followNight, hasStandings, isOn, lineUp, matchCard, matchOf, part, planWords, present, standingsCards, tableTitle, winnerWords } from "./night-parts.js";
import { _, ngettext } from "./words.js";

const REMEMBERED = "shutbox-night";
const REGULARS_OFFERED = 12;
const NEXT_SHOWN = 3;

let night;
let roster = [];
let known = recall(); // which night's code, and which player, this phone belongs to

// A browser may refuse to store anything. The phone then forgets only at a reload.
function recall() {
  try {
    return JSON.parse(localStorage.getItem(REMEMBERED)) || {};
  } catch (error) {
    return {};
  }
}

function remember(player) {
  known = { code: night.code, player };
  draw(night);
  scrollTo(0, 0);
  try {
    localStorage.setItem(REMEMBERED, JSON.stringify(known));
  } catch (error) {
    // See recall.
  }
}

function news(me) {
  const match = matchOf(night, me.match);
  const row = night.standings.find(({ id }) => id === me.id);
  if (night.phase === "signup") return [_("You are in"), _("Your first match will show here when the night starts.")];
  if (night.phase === "over") return [row ? _("Your place: {place} of {count}", { place: row.place, count: night.standings.length }) : _("The night is over")];
  if (me.left) return [_("You have left"), _("To play on, ask the organiser.")];
  if (!match) {
    const ties = night.bracket.flatMap((round) => round.ties).filter((tie) => tie.players.some((each) => each && each.id === me.id));
    const isThrough = ties.length > 0 && ties.every((tie) => !tie.winner || tie.winner === me.id);
    if (isThrough) return [_("You are through"), _("Your next opponent is not decided yet.")];
    const mayQualify = night.format === "groups-knockout" && !night.bracket.length;
    return [_("No match to play now"), mayQualify ? _("The best go on to the knockout.") : _("That was your last match tonight.")];
  }
  const table = tableTitle(match.table);
  if (match.state === "playing") return [_("You are playing"), table];
  if (match.state === "called") return [match.table ? _("You are on: {table}", { table }) : _("You are on"), _("Tap the button when everyone is there.")];
  return [me.before ? ngettext("{count} match before yours", "{count} matches before yours", me.before) : _("You are next"), match.title];
}

const drawMine = part("mine", (me, [headline, detail], match) => {
  const isCalled = Boolean(match) && match.state === "called";
  if (isCalled && !byId("mine").classList.contains("called") && navigator.vibrate && touched) navigator.vibrate([200, 100, 200]);
  byId("mine").classList.toggle("called", isCalled);
  return [
    el("header", {}, el("bdi", {}, me.name), el("button", { class: "button", onclick: () => remember(null) }, _("Not me"))),
    el("p", { class: "headline" }, headline),
    detail && el("p", {}, detail),
    match && el("h3", { class: "small" }, _("In the order of play")),
    match && lineUp(match, me.id),
  ];
});

const drawWho = part("who", (players) => [
  el("h2", {}, _("Already in? Tap your name")),
  el("div", { class: "chips" }, players.map(([id, name]) => el("button", { class: "button", onclick: () => remember(id) }, el("bdi", {}, name)))),
]);

const drawRegulars = part("regulars", (names) =>
  names.map((name) => el("button", { class: "button", type: "button", onclick: () => join(name) }, el("bdi", {}, name))),
);

const drawRest = part("rest", (now, me) => {
  if (now.phase === "signup") return card(planWords(now), me && el("p", {}, present(now).flatMap(({ name }, index) => [index > 0 && ", ", el("bdi", {}, name)])));
  if (!hasStandings(now)) return card(_("No night is on"), el("p", {}, _("Players sign up, the screen calls each match, and the box keeps the score.")));
  const mine = now.matches.filter((match) => match.state === "done" && match.players.some(({ id }) => id === me));
  const busy = now.tables.filter((table) => table.match);
  return [
    now.phase === "over" && el("section", { class: "card" }, winnerWords(now.winners)),
    busy.length > 0 && card(_("On now"), busy.map((table) => atTable(now, table, me))),
    now.next.length > 0 && card(_("Up next"), now.next.slice(0, NEXT_SHOWN).map((id) => matchCard(matchOf(now, id), me))),
    ...standingsCards(now, me),
    mine.length > 0 && card(_("Your matches"), mine.map((match) => matchCard(match, me))),
  ];
});

const readRoster = whenChanged(async () => {
  roster = (await api("/api/night/invitation").catch(() => ({ roster: [] }))).roster;
  draw(night);
});

function draw(now) {
  night = now;
  const me = (isOn(night) || hasStandings(night)) && known.code === night.code && night.players.find(({ id }) => id === known.player);
  const hasCode = byId("code").defaultValue.toUpperCase() === night.code;
  byId("mine").hidden = !me;
  byId("join").hidden = Boolean(me) || !isOn(night);
  byId("who").hidden = byId("join").hidden || !night.players.length;
  byId("code-line").hidden = hasCode;
  if (me) drawMine(me, news(me), matchOf(night, me.match));
  if (!byId("join").hidden) {
    readRoster(night.code);
    const typed = byId("name").value.trim().toLowerCase();
    const fits = (name) => name.toLowerCase().includes(typed);
    drawRegulars(roster.filter((name) => fits(name) && !night.players.some((player) => player.name === name)).slice(0, REGULARS_OFFERED));
    drawWho(night.players.map(({ id, name }) => [id, name]).sort((one, other) => one[1].localeCompare(other[1])));
  }
  drawRest(night, me ? me.id : null);
  fitText(document.body);
}

async function join(name) {
  byId("name").value = name;
  setText(byId("join-problem"), "");
  if (!byId("join").reportValidity()) return;
  try {
    const { player } = await api("/api/night/join", { name, code: byId("code").value });
    byId("name").value = "";
    remember(player);
  } catch (error) {
    setText(byId("join-problem"), sentence(error.message));
  }
}

let touched = false; // a browser lets a page vibrate only after that
addEventListener("click", () => (touched = true));
addEventListener("resize", () => fitText(document.body));
byId("code").defaultValue = new URLSearchParams(location.search).get("code") || "";
byId("name").oninput = () => draw(night);
byId("join").onsubmit = (event) => {
  event.preventDefault();
  join(byId("name").value);
};
followNight(draw);
