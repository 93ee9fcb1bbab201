// A player's luck and skill over time: a bar for each match, and a line for the running average.

import { el, svg } from "./dom.js";
import { tenths, when } from "./records.js";
import { signed } from "./review.js";
import { _, ngettext } from "./words.js";

const [WIDTH, LEFT, TOP] = [480, 46, 12];
const AVERAGE_OVER = 10;

// Of points a turn, so a match of many turns weighs more.
function mean(matches, key) {
  const total = (value) => matches.reduce((sum, match) => sum + value(match), 0);
  return total((match) => match[key] * match.turns) / total((match) => match.turns);
}

function plot(matches, key, { height, low, high, label }) {
  const pitch = (WIDTH - LEFT) / Math.max(matches.length, 8);
  const x = (index) => LEFT + pitch * (index + 0.5);
  const y = (points) => TOP + ((high - points) / (high - low)) * height;
  const bars = matches.map((match, index) => {
    const [top, bottom] = [y(Math.max(match[key], 0)), y(Math.min(match[key], 0))];
    return svg("rect", { class: key, x: x(index) - pitch * 0.38, y: top, width: pitch * 0.76, height: Math.max(bottom - top, 1.5) });
  });
  const running = matches.map((match, index) => `${x(index)},${y(mean(matches.slice(Math.max(0, index + 1 - AVERAGE_OVER), index + 1), key))}`);
  const grid = [...new Set([low, 0, high])].flatMap((points) => [
    svg("line", { class: points ? "grid" : null, x1: LEFT, x2: WIDTH, y1: y(points), y2: y(points) }),
    svg("text", { class: "faint tick", x: LEFT - 8, y: y(points) + 6 }, low && points > 0 ? `+${points}` : `${points}`.replace("-", "−")),
  ]);
  const frame = { class: "chart plot", viewBox: `0 0 ${WIDTH} ${height + 2 * TOP}`, role: "img", "aria-label": label };
  return svg("svg", frame, grid, bars, svg("polyline", { points: running.join(" ") }));
}

// `matches` are oldest first, each with its `luck` and `cost` in points a turn.
export function formPlot(matches) {
  const reach = (key) => Math.ceil(Math.max(1, ...matches.map((match) => Math.abs(match[key]))));
  const heading = (key, title, value) => el("p", { class: "split" }, el("span", { class: key }, `${title} `, el("b", {}, value)));
  const [luck, cost] = [signed(mean(matches, "luck")), tenths(mean(matches, "cost"))];
  const dates = [matches[0], matches.at(-1)].map((match) => el("span", {}, when(match.finished)));
  const count = el("span", {}, ngettext("{count} match", "{count} matches", matches.length));
  return el(
    "figure",
    {},
    heading("luck", _("Luck"), luck),
    plot(matches, "luck", { height: 130, low: -reach("luck"), high: reach("luck"), label: _("Luck in each match, {points} points a turn on average", { points: luck }) }),
    heading("cost", _("Slips"), cost),
    plot(matches, "cost", { height: 80, low: 0, high: reach("cost"), label: _("Slips in each match, {points} points a turn on average", { points: cost }) }),
    el("p", { class: "split quiet small" }, dates[0], count, dates[1]),
    el("figcaption", {}, _("Points a turn: what the dice gave, and what choices lost against the best play. Fewer slips is more skill. The line averages ten matches.")),
  );
}
