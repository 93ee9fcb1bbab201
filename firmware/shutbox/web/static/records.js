// Leaderboards, lists of matches, and the chart of the dice.

import { el, svg } from "./dom.js";
import { _, LANGUAGE } from "./words.js";

const RETRY_AFTER = 4000;

// A name goes in the query, where "/" and ".." mean nothing special.
export const playerLink = (name) => el("a", { href: `/players?${new URLSearchParams({ name })}` }, el("bdi", {}, name));

// For plain text: keeps a right-to-left name from pulling the words beside it along.
export const isolated = (name) => `\u2068${name}\u2069`;

const missing = (value) => value === null || value === undefined;
export const orDash = (value) => (missing(value) ? "–" : value);

// Scores that are read as digits run to millions, where a tenth is only clutter.
export function tenths(value) {
  const places = Math.abs(value) < 1000 ? 1 : 0;
  return missing(value) ? "–" : value.toLocaleString(LANGUAGE, { minimumFractionDigits: places, maximumFractionDigits: places });
}

// Gives a function that reads and then draws, but drops an answer that a later one has overtaken.
// After a failure that may pass, such as a lost connection, it reads again by itself.
export function loader(read, draw, onFailure) {
  let latest = 0;
  return async function load() {
    const turn = ++latest;
    const answer = await read().catch((error) => error);
    if (turn !== latest) return;
    if (!(answer instanceof Error)) return draw(answer);
    onFailure(answer);
    if (![400, 401, 404].includes(answer.status)) setTimeout(() => turn === latest && load(), RETRY_AFTER);
  };
}

export const moreButton = (onclick) => el("button", { class: "button", onclick }, _("Show more"));

// Each column is [heading, cell(row), class].
export function dataTable(rows, columns, attributes = {}) {
  const heading = el("tr", {}, columns.map(([title, , kind]) => el("th", { scope: "col", class: kind }, title)));
  const lines = rows.map((row) => el("tr", {}, columns.map(([, cell, kind]) => el("td", { class: kind }, cell(row)))));
  return el("table", attributes, el("thead", {}, heading), el("tbody", {}, lines));
}

export const placeColumn = () => [
  el("span", { class: "unseen" }, _("Place")),
  ({ place }) => el("span", { class: place === 1 ? "first" : null }, place),
  "place",
];

export function boardTable(board, most = Infinity, { links = true } = {}) {
  if (!board.records.length) return el("p", { class: "quiet" }, _("No ranked match yet."));
  const named = (name) => (links ? playerLink(name) : el("bdi", {}, name));
  const columns = [
    placeColumn(),
    [_("Name"), ({ name }) => (name ? named(name) : el("i", {}, _("Unsigned"))), "words"],
    [_("Played"), (record) => record.matches],
    board.by_wins ? [_("Won"), (record) => record.wins] : [_("Shut"), (record) => record.shut_boxes],
    board.scored && [_("Average"), (record) => tenths(record.average)],
    board.scored && [_("Slips"), (record) => tenths(record.skill)],
  ];
  return dataTable(board.records.slice(0, most), columns.filter(Boolean), { class: "board", "aria-label": board.title });
}

// Each seat and its score, with the winners in bold, and a team's seats together.
export function scoreline(match, { links = true } = {}) {
  const seat = ({ name, label, score, winner, unranked }) => {
    const who = links && name ? playerLink(name) : el("bdi", {}, label);
    const mark = unranked && el("abbr", { title: unranked }, "*");
    return el(winner ? "b" : "span", { class: "scored" }, who, match.scored && `:\u00a0${orDash(score)}`, mark);
  };
  const joined = (parts, between) => parts.flatMap((part, index) => (index ? [between, part] : [part])).flat();
  const teams = [...new Set(match.seats.map((each) => each.team || each.seat))];
  const sides = teams.map((team) => joined(match.seats.filter((each) => (each.team || each.seat) === team).map(seat), " + "));
  return el("span", { class: "words" }, joined(sides, ", "));
}

// A time today, or else a date. `seconds` is null if the box had no clock.
export function when(seconds) {
  if (seconds === null) return null;
  const date = new Date(seconds * 1000);
  const today = date.toDateString() === new Date().toDateString();
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return el("time", {}, date.toLocaleString(LANGUAGE, today ? { hour: "numeric", minute: "2-digit" } : { day: "numeric", month: "short", year }));
}

export const aboutMatch = (match) => [match.title, match.finished !== null && " · ", when(match.finished)];

export function matchList(matches, onPick, { dated = false } = {}) {
  if (!matches.length) return el("p", { class: "quiet" }, _("No match has been finished yet."));
  const line = (match) => el("li", {}, scoreline(match), el("button", { class: "quiet", onclick: () => onPick(match) }, `${match.title} ›`, dated && when(match.finished)));
  return el("ul", { class: "matches" }, matches.map(line));
}

export const starLegend = (matches) =>
  matches.some(({ seats }) => seats.some((seat) => seat.unranked)) ? [el("p", { class: "quiet" }, _("* Does not count on the boards."))] : [];

export function diceChart({ faces, expected, spread, chance }) {
  const [floor, reach, pitch] = [205, 175, 80];
  const top = Math.max(...faces, expected + spread, 1);
  const y = (count) => floor - (Math.max(count, 0) / top) * reach;
  const bars = faces.flatMap((count, index) => {
    const x = pitch * (index + 0.5);
    return [
      svg("rect", { class: "count", x: x - 24, y: y(count), width: 48, height: floor - y(count), rx: 3 }),
      svg("text", { x, y: Math.min(y(count), y(expected + spread)) - 8 }, count.toLocaleString(LANGUAGE)),
      svg("text", { x, y: floor + 28, "font-weight": 700, "font-size": 26 }, index + 1),
    ];
  });
  const width = pitch * faces.length;
  const counts = faces.map((count, index) => `${index + 1}: ${count}`).join(", ");
  const chart = svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} 240`, role: "img", "aria-label": _("Times rolled. {counts}", { counts }) },
    bars,
    svg("rect", { class: "usual", y: y(expected + spread), width, height: y(expected - spread) - y(expected + spread) }),
    svg("line", { class: "even", x2: width, y1: y(expected), y2: y(expected) }),
  );
  return el("figure", {}, chart, el("figcaption", {}, `${fairness(chance)} ${_("The band holds 19 fair counts in 20.")}`));
}

function fairness(chance) {
  if (chance === null) return _("Too few rolls to judge yet.");
  if (chance < 0.01) return _("Fair dice stray this far from even under 1% of the time.");
  return _("Fair dice stray this far from even {percent}% of the time.", { percent: Math.round(chance * 100) });
}
