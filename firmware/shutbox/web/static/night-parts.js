// What a league night's pages share: the feed, and how matches, standings and the bracket look.

import { byId, el, sentence, setText, whenChanged } from "./dom.js";
import { live } from "./live.js";
import { dataTable, placeColumn } from "./records.js";
import { _, LANGUAGE, ngettext } from "./words.js";

export const isOn = (night) => night.phase === "signup" || night.phase === "playing";
export const hasStandings = (night) => night.phase === "playing" || (night.phase === "over" && night.winners.length > 0);
export const matchOf = (night, id) => night.matches.find((match) => match.id === id);
export const present = (night) => night.players.filter((player) => !player.left);
export const seated = (match) => match.players.filter((player) => !player.absent);
export const named = (name) => el("bdi", { class: "fit" }, name);
export const figure = (number) => number.toLocaleString(LANGUAGE, { maximumFractionDigits: 1 });
export const countOfPlayers = (count) => ngettext("{count} player", "{count} players", count);
export const card = (title, ...content) => el("section", { class: "card" }, el("h2", {}, title), ...content);

// One box has no name.
export const tableTitle = (name) => (name ? sentence(name.replace(/[-_]+/g, " ").trim() || name) : _("The box"));

export function followNight(draw) {
  const show = (night) => {
    const left = night.minutes_left && ngettext("about {count} minute left", "about {count} minutes left", night.minutes_left);
    setText(byId("about"), [night.format_title, night.game, left].filter(Boolean).join(" · "));
    setText(byId("trouble"), night.phase === "playing" && night.problem ? sentence(night.problem) : "");
    draw(night);
  };
  live("/api/night/live", show, () => setText(byId("trouble"), _("No connection. Trying again…")));
}

// Gives a function that puts `draw(...values)` into the element, when the values have changed.
export const part = (id, draw) => whenChanged((...values) => byId(id).replaceChildren(...[draw(...values)].flat().filter(Boolean)));

export function tableState({ use, state }) {
  if (!use) return _("Not in use");
  return {
    free: _("Waiting for players"),
    called: _("Tap to start"),
    playing: _("Playing now"),
    busy: _("A friendly is on"),
    off: _("Not answering"),
    unfit: _("Can't take a match"),
  }[state];
}

// In the order of play, or once it is over, by place.
export function lineUp(match, me) {
  const line = ({ id, name, place, score, points, absent }) =>
    el(
      "li",
      { class: [absent && "absent", place === 1 && "first", id === me && "me"].filter(Boolean).join(" ") },
      place && el("span", { class: "rank" }, place),
      named(name),
      score !== null && el("small", {}, score),
      points !== null && el("b", {}, `+${figure(points)}`),
    );
  const order = ({ place, absent }, index) => (absent ? 99 : place || 0) + index / 100;
  const players = match.players.map((player, index) => [order(player, index), player]).sort((one, other) => one[0] - other[0]);
  return el("ol", { class: `line-up ${match.state}` }, players.map(([, player]) => line(player)));
}

// A table, what it is doing, and who is at it.
export function atTable(night, table, me, tag = "div", attributes = {}) {
  const match = matchOf(night, table.match);
  const heading = el("header", {}, el("b", { class: "fit" }, tableTitle(table.table)), el("span", { class: "doing" }, tableState(table)));
  return el(tag, { class: `match ${table.state}`, "data-match": table.match, ...attributes }, heading, match && lineUp(match, me));
}

export function matchCard(match, me, tag = "div", attributes = {}) {
  const how = { paper: _("On paper"), walkover: _("Walkover") }[match.how];
  const heading = el("header", { class: "quiet" }, el("span", {}, match.title), how && el("span", {}, how));
  return el(tag, { class: "match", "data-match": match.id, ...attributes }, heading, lineUp(match, me));
}

export function standingsTable(rows, format, me) {
  const name = (row) => el("bdi", { class: ["fit", row.left && "left", row.id === me && "me"].filter(Boolean).join(" ") }, row.name);
  const columns = [
    placeColumn(),
    [_("Name"), name, "words"],
    [_("Played"), (row) => row.played, "minor"],
    [_("Won"), (row) => row.wins, format === "knockout" ? null : "minor wins"],
    format !== "knockout" && [_("Points"), (row) => figure(row.points), "points"],
  ];
  return dataTable(rows, columns.filter(Boolean), { class: "standings", "aria-label": _("Standings") });
}

export function bracket(rounds, me) {
  const seat = (tie, player) => {
    if (!player) return el("li", { class: "quiet" }, tie.bye ? _("bye") : "…");
    const fate = tie.winner && (tie.winner === player.id ? "first" : "out");
    return el("li", { class: [fate, player.id === me && "me"].filter(Boolean).join(" ") }, el("small", {}, player.seed), named(player.name));
  };
  const column = ({ title, ties }) =>
    el("div", {}, el("h3", { class: "fit" }, title), el("div", { class: "ties" }, ties.map((tie) => el("ol", { class: "tie" }, tie.players.map((player) => seat(tie, player))))));
  return el("div", { class: "bracket" }, rounds.map(column));
}

// The bracket and the standings for a phone, where a wide bracket scrolls sideways.
export function standingsCards({ bracket: rounds, standings, format, tie_breaks: tieBreaks }, me) {
  const scrolling = el("div", { class: "sideways", tabindex: 0, role: "group", "aria-label": _("Knockout") }, bracket(rounds, me));
  return [rounds.length > 0 && card(_("Knockout"), scrolling), card(_("Standings"), standingsTable(standings, format, me), el("p", { class: "quiet small" }, tieBreaks))];
}

export function winnerWords(winners) {
  const title = ngettext("Tonight's winner", "Tonight's winners", winners.length);
  return [el("h2", {}, title), el("ul", { class: "winners" }, winners.map(({ name }) => el("li", {}, named(name))))];
}

export function planWords(night) {
  const players = countOfPlayers(present(night).length);
  const games = night.estimate && night.games && ngettext("{count} game each", "{count} games each", night.games);
  const length = night.estimate && ngettext("about {count} minute", "about {count} minutes", night.estimate);
  return [players, games, length].filter(Boolean).join(" · ");
}
