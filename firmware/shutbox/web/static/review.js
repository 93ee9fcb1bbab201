// A finished turn, roll by roll: what the dice gave, and what the choices cost.

import { el, svg } from "./dom.js";
import { dataTable, tenths } from "./records.js";
import { _, LANGUAGE, pgettext, rich } from "./words.js";

// Scored as digits, a roll can be worth millions.
const brief = (points) => (points < 1000 ? tenths(points) : points.toLocaleString(LANGUAGE, { notation: "compact", maximumSignificantDigits: 2 }));
export const signed = (points) => `${Math.abs(points) < 0.05 ? "" : points > 0 ? "+" : "−"}${brief(Math.abs(points))}`;
const rolled = (play) => (play.faces.length ? play.faces.join("+") : pgettext("a roll of the players' dice", "own"));
const moved = (play) => play.move.join(" ") || pgettext("a move", "none");

export function reviewTitle({ name, round }) {
  const who = el("bdi", {}, name);
  return round ? rich("{name}, round {round}", { name: who, round }) : [who];
}

export function reviewChart(review) {
  const figure = (kind, title, value) => el("span", { class: kind }, `${title} `, el("b", {}, value));
  const split = el(
    "p",
    { class: "split" },
    figure("", _("Par"), brief(review.par)),
    figure("luck", review.luck < 0 ? _("Luck lost") : _("Luck gained"), brief(Math.abs(review.luck))),
    figure("cost", _("Choices lost"), brief(review.cost)),
    figure("", _("Score"), review.score),
  );
  const caption = _("Points gained (up) or lost (down) at each roll. Par is what the best play averages.");
  return el("figure", {}, split, bars(review.plays), el("figcaption", {}, caption));
}

function bars(plays) {
  const longest = Math.max(0, ...plays.map((play) => signed(play.luck).length));
  const width = Math.max(480, Math.max(64, 13 * longest) * plays.length);
  const pitch = width / plays.length;
  const thick = Math.min(38, pitch * 0.42);
  const above = Math.max(1, ...plays.map((play) => play.luck));
  const below = Math.max(1, ...plays.map((play) => Math.max(-play.luck, play.cost)));
  const scale = 132 / (above + below);
  const zero = 24 + above * scale;

  // `clear` is how far down the label beside it stands. One that would touch it goes above the line.
  function bar(kind, x, points, clear = 0) {
    const height = Math.max(Math.abs(points) * scale, 1.5);
    const label = points > 0 ? zero - height - 6 : zero + height + 19;
    const y = Math.abs(label - zero - clear) < 19 && clear ? zero - 6 : label;
    return [
      svg("rect", { class: kind, x: x - thick / 2, y: points > 0 ? zero - height : zero, width: thick, height, rx: 2 }),
      svg("text", { class: kind, x, y, "font-size": 19 }, signed(points)),
    ];
  }

  const marks = plays.flatMap((play, index) => {
    const x = pitch * (index + 0.5);
    const shift = play.cost >= 0.05 ? thick / 2 + 2 : 0;
    return [
      ...bar("luck", x - shift, play.luck),
      ...(shift ? bar("cost", x + shift, -play.cost, play.luck > 0 ? 0 : 19 - play.luck * scale) : []),
      svg("text", { x, y: 206 }, rolled(play)),
      svg("text", { class: "faint", x, y: 229, "font-size": 19 }, moved(play)),
    ];
  });
  const label = _("Luck at each roll: {points}", { points: plays.map((play) => signed(play.luck)).join(", ") });
  const axis = svg("line", { x2: width, y1: zero, y2: zero });
  return svg("svg", { class: "chart", viewBox: `0 0 ${width} 238`, role: "img", "aria-label": label }, axis, marks);
}

export function reviewTable(review) {
  const better = (play) =>
    [
      play.faces.length > 0 && play.best_dice !== play.faces.length && (play.best_dice === 1 ? _("one die") : _("two dice")),
      `${play.best_move}` !== `${play.move}` && play.best_move.join(" "),
    ]
      .filter(Boolean)
      .join(", ");
  return dataTable(review.plays, [
    [pgettext("tiles", "Open"), (play) => play.open.join(" "), "words"],
    [pgettext("a throw", "Roll"), rolled],
    [pgettext("tiles flipped", "Move"), moved],
    [_("Better"), (play) => better(play) || "–"],
    [_("Luck"), (play) => signed(play.luck)],
    [_("Choice"), (play) => signed(-play.cost)],
  ]);
}
