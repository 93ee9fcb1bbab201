// The TV layout: the box, the standings, and a card that turns through the records.

import { createBox } from "./box.js";
import { api, byId, el, setText, whenChanged } from "./dom.js";
import { followTable, onRecordsChange } from "./live.js";
import { turnToNights } from "./night-follow.js";
import { boardTable, diceChart } from "./records.js";
import { reviewChart, reviewTitle } from "./review.js";
import { drawLost, drawStandings } from "./standings.js";
import { _, ngettext, rich } from "./words.js";

const SLIDE_FOR = 12000;
const MOST_REVIEWS = 4;

const only = new URLSearchParams(location.search).get("show");
const box = createBox(byId("box"));
const subjects = { review: [], boards: [], dice: [] }; // each a list of [title, function that draws]
let at = 0;
let timer;

async function readRecords(isCurrent) {
  const [records, [latest]] = await Promise.all([api("/api/records"), api("/api/matches")]);
  if (!isCurrent()) return;
  const totals = [ngettext("{count} match", "{count} matches", records.matches), ngettext("{count} box shut", "{count} boxes shut", records.shut_boxes)];
  setText(byId("totals"), totals.join(" · "));
  const played = records.boards.filter((board) => board.records.length);
  const boardSlide = (board) => [`${board.title} · ${records.game}`, () => boardTable(board, Infinity, { links: false })];
  subjects.boards = (played.length ? played : records.boards.slice(0, 1)).map(boardSlide);
  subjects.dice = [[_("Are the dice fair?"), () => diceChart(records.dice)]];
  // A review can take a while to work out, and the old one may hold a name that was removed.
  subjects.review = [];
  turnTo(0);
  if (!latest) return;
  const { reviews } = await api(`/api/matches/${encodeURIComponent(latest.id)}`);
  if (!isCurrent()) return;
  const reviewSlide = (review) => [rich("Last match: {player}", { player: el("span", {}, reviewTitle(review)) }), () => reviewChart(review)];
  subjects.review = reviews.slice(-MOST_REVIEWS).map(reviewSlide);
  turnTo(0);
}

function turnTo(index) {
  clearTimeout(timer);
  timer = setTimeout(() => turnTo(at + 1), SLIDE_FOR);
  const slides = Object.keys(subjects).includes(only) && subjects[only].length ? subjects[only] : Object.values(subjects).flat();
  if (!slides.length) return;
  at = (index + slides.length) % slides.length;
  const [title, body] = slides[at];
  byId("slide").replaceChildren(el("h2", {}, title), body());
  fitRows();
}

// A leaderboard shows as many whole lines as the standings leave room for.
function fitRows() {
  const slide = byId("slide");
  for (const row of [...slide.querySelectorAll("tbody tr")].slice(1).reverse()) {
    if (slide.scrollHeight > slide.clientHeight) row.remove();
  }
}
const refit = whenChanged(fitRows);

// A virtual box has no league nights.
const followNights = whenChanged((isReal) => isReal && turnToNights());

followTable((table) => {
  followNights(!table.sim);
  box.draw(table);
  drawStandings(table, { links: false });
  setText(byId("next-up"), table.next_up || "");
  refit(table.seats, table.tumbling);
}, drawLost);
onRecordsChange(readRecords);
addEventListener("keydown", ({ key }) => {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
  if (step) turnTo(at + step);
});
