// The sheets that open over a page: the records, and one match with its review.

import { api, el, toast } from "./dom.js";
import { aboutMatch, boardTable, dataTable, diceChart, matchList, moreButton, placeColumn, playerLink, starLegend } from "./records.js";
import { reviewChart, reviewTable, reviewTitle } from "./review.js";
import { openSheet, tabs } from "./sheet.js";
import { _ } from "./words.js";

const FIRST_ROWS = 10;
const MORE_ROWS = 40;

const quiet = (words) => el("p", { class: "quiet" }, words);

export function showRecords(ruleSet) {
  const rows = {}; // how many are shown of each period's board
  const read = (limit) => api(`/api/records?${new URLSearchParams({ ...(ruleSet && { rule_set: ruleSet }), limit })}`);

  function boardSection(board) {
    const shown = rows[board.period] ?? FIRST_ROWS;
    async function showMore() {
      const { boards } = await read((rows[board.period] = shown + MORE_ROWS));
      const longer = boardSection(boards.find(({ period }) => period === board.period) ?? board);
      section.replaceWith(longer);
      longer.querySelectorAll("tbody tr")[shown]?.querySelector("a")?.focus();
    }
    const more = (board.more || board.records.length > shown) && moreButton(() => showMore().catch(toast));
    const section = el("section", {}, el("h3", { class: "eyebrow" }, board.title), boardTable(board, shown), more);
    return section;
  }

  openSheet(async () => {
    const [records, matches] = await Promise.all([read(Math.max(FIRST_ROWS, ...Object.values(rows))), api("/api/matches")]);
    const games = records.rule_sets.map(({ key, game }) => new Option(game, key, false, key === records.rule_set));
    const picker = el("select", { onchange: () => showRecords(picker.value) }, games);
    const legend = _("Shut counts shut boxes. Average is points a turn. Slips is the points a turn lost against the best play.");
    const boards = [el("label", { class: "row" }, _("Game"), picker), ...records.boards.map(boardSection)];
    return [
      _("Records"),
      ...tabs([
        [_("Leaderboards"), [...boards, ...(records.boards[0]?.scored ? [quiet(legend)] : [])]],
        [_("Matches"), [matchList(matches, showReview, { dated: true }), ...starLegend(matches)]],
        [_("Are the dice fair?"), [diceChart(records.dice)]],
      ]),
    ];
  });
}

function seatTable({ seats, scored }) {
  const any = (key) => seats.some((seat) => seat[key]);
  const who = ({ name, label, unranked }) => [
    name ? playerLink(name) : el("bdi", {}, label),
    unranked && el("small", { class: "quiet note" }, unranked),
  ];
  const columns = [
    seats.length > 1 && placeColumn(),
    [_("Name"), who, "words"],
    any("team") && [_("Team"), (seat) => seat.team],
    any("handicap") && [_("Handicap"), (seat) => seat.handicap],
    scored && [_("Score"), (seat) => seat.score ?? _("no turn")],
  ];
  const inOrder = [...seats].sort((one, other) => (one.place ?? seats.length + 1) - (other.place ?? seats.length + 1));
  return dataTable(inOrder, columns.filter(Boolean), { class: "board", "aria-label": _("The result") });
}

export function showReview({ id }) {
  openSheet(async () => {
    const match = await api(`/api/matches/${encodeURIComponent(id)}`);
    const turns = match.reviews.map((review) =>
      el("section", { class: "stack" }, el("h3", { class: "eyebrow" }, reviewTitle(review)), reviewChart(review), reviewTable(review)),
    );
    return [_("Luck and skill"), el("p", {}, aboutMatch(match)), seatTable(match), ...turns, ...(match.no_review ? [quiet(match.no_review)] : [])];
  });
}
