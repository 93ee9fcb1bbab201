// A league night on a TV: the sign-up, who is on and who is next, how it stands, and the winner.

import { api, byId, el, svg, whenChanged } from "./dom.js";
import { fitText } from "./fit.js";
import { atTable, bracket, card, followNight, hasStandings, isOn, lineUp, matchOf, named, planWords, present, standingsTable, winnerWords } from "./night-parts.js";
import { _, rich } from "./words.js";

const PAGE_FOR = 10000;
const WINNER_FOR = 30 * 60000; // and then a TV that turned to the night by itself turns back
const MOST = { tables: 4, next: 6, rows: 32, rowsInOneColumn: 12, ties: 8, rounds: 3 };
const QUIET_ZONE = 4; // modules of white round a QR code

const asked = new URLSearchParams(location.search);
const turned = asked.has("from");
const home = asked.get("from") === "tv" ? "/tv" : "/";
asked.delete("from");
let night;
let invitation = null;
let turn = 0;
let turnBack;

// The items whose turn it is, in pages of even length.
function pageOf(items, most) {
  const pages = Math.ceil(items.length / most) || 1;
  const size = Math.ceil(items.length / pages);
  return items.slice((turn % pages) * size, ((turn % pages) + 1) * size);
}

function qrCode({ modules, url }) {
  const side = modules.length + 2 * QUIET_ZONE;
  const d = modules.flatMap((row, y) => [...row].map((dark, x) => (dark === "1" ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : ""))).join("");
  return svg("svg", { class: "qr", viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": _("QR code"), "data-url": url }, svg("path", { d }));
}

const shortAddress = () => el("code", {}, invitation.address.replace("http://", ""));

function signUp() {
  const players = present(night);
  const columns = players.length > 42 ? 4 : players.length > 20 ? 3 : players.length > 7 ? 2 : 1;
  const how = invitation && [qrCode(invitation), el("p", { class: "fit" }, shortAddress()), el("p", {}, rich("Code: {code}", { code: el("code", {}, night.code) }))];
  const names = el("ul", { class: "entrants grows", "--columns": columns }, players.map(({ name }) => el("li", {}, named(name))));
  return [[el("section", { class: "card poster" }, el("h2", {}, _("Scan to join")), how)], [el("h2", { class: "fit" }, planWords(night)), names]];
}

function calls() {
  const tables = night.tables.filter((table) => table.match || (table.use && night.tables.length === 1));
  const on = el("div", { class: `calls grows of-${Math.min(tables.length, MOST.tables)}` }, pageOf(tables, MOST.tables).map((table) => atTable(night, table)));
  const next = night.next.slice(0, MOST.next).map((id) => el("div", { class: "match" }, lineUp(matchOf(night, id))));
  const phones = invitation && el("div", { class: "phones" }, qrCode(invitation), el("p", {}, _("Scan for your next match")));
  const isCrowded = next.length > 0 && (tables.length > 1 || on.querySelectorAll("li").length > 2);
  const comingUp = el("section", { class: `card coming ${isCrowded ? "beside" : ""}` }, next.length > 0 && el("div", { id: "next" }, el("h2", {}, _("Up next")), next), phones);
  return [card(_("On now"), on), comingUp];
}

function standings() {
  const rows = pageOf(night.standings, MOST.rows);
  const half = Math.ceil(rows.length / 2);
  const columns = rows.length > MOST.rowsInOneColumn ? [rows.slice(0, half), rows.slice(half)] : [rows];
  const tables = el("div", { class: `grows tables-${columns.length}` }, columns.map((each) => standingsTable(each, night.format)));
  return [el("h2", {}, _("Standings")), tables, el("p", { class: "quiet small fit" }, night.tie_breaks)];
}

// The rounds that are still being played. A tall bracket is shown a part at a time.
function knockout() {
  const undecided = night.bracket.findIndex(({ ties }) => ties.some((tie) => !tie.winner));
  const rounds = night.bracket.slice(Math.max(Math.min(undecided, night.bracket.length - MOST.rounds), 0)).slice(0, MOST.rounds);
  const parts = Math.ceil(rounds[0].ties.length / MOST.ties);
  const partOf = ({ title, ties }) => ({ title, ties: ties.slice(((turn % parts) * ties.length) / parts, (((turn % parts) + 1) * ties.length) / parts) });
  const title = parts > 1 ? _("Knockout, part {part} of {parts}", { part: (turn % parts) + 1, parts }) : _("Knockout");
  return [el("h2", {}, title), el("div", { class: "grows" }, bracket(rounds.map(partOf)))];
}

function scene() {
  if (night.phase === "signup") return signUp();
  if (night.phase === "playing") return [calls(), night.bracket.length ? knockout() : standings()];
  if (hasStandings(night)) return [[el("section", { class: "card poster won" }, el("div", { class: "grows" }, winnerWords(night.winners)))], standings()];
  const address = el("code", {}, `${location.host}/night/organiser`);
  return [[], [el("h2", {}, _("No night is on")), el("p", { class: "waiting" }, rich("To start one, open {address} on a phone.", { address }))]];
}

// Each part takes the largest type at which all of it shows.
function fit() {
  for (const node of document.querySelectorAll(".grows")) {
    node.style.fontSize = "";
    let size = parseFloat(getComputedStyle(node).fontSize);
    while (node.scrollHeight > node.clientHeight + 1 && size > 8) node.style.fontSize = `${(size *= 0.95)}px`;
  }
  const next = byId("next");
  while (next && next.scrollHeight > next.clientHeight + 1 && next.children.length > 2) next.lastChild.remove();
  fitText(document.body);
}

function draw() {
  if (!night) return;
  const [left, right] = scene();
  document.body.className = hasStandings(night) || isOn(night) ? night.phase : "none";
  byId("left").replaceChildren(...left);
  byId("right").replaceChildren(...right);
  fit();
}

async function invite() {
  invitation = await api("/api/night/invitation").catch(() => null);
  draw();
}

const followPhase = whenChanged((on, won) => {
  invitation = null;
  clearTimeout(turnBack);
  if (on) invite();
  else if (turned) turnBack = setTimeout(() => location.replace(`${home}?${asked}`), won ? WINNER_FOR : 0);
});

byId("back").href = `${home}?stay&${asked}`;
followNight((now) => {
  night = now;
  followPhase(isOn(night), !isOn(night) && hasStandings(night), night.code);
  draw();
});
addEventListener("resize", draw);
setInterval(() => {
  turn += 1;
  if (night && isOn(night) && !invitation) invite();
  draw();
}, PAGE_FOR);
