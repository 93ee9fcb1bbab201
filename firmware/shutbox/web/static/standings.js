// What the live page and the TV both show beside the box: the news, the seats and any trouble.

import { catPicture } from "./box.js";
import { byId, el, setText, whenChanged } from "./dom.js";
import { orDash, playerLink } from "./records.js";
import { _ } from "./words.js";

export function drawStandings(table, { links }) {
  setText(byId("trouble"), trouble(table));
  byId("standings").hidden = !table.connected; // or a name could outlast its removal
  if (!table.connected) return setText(byId("headline"), "");
  // Nothing gives the roll away while the dice are still moving.
  setText(byId("headline"), table.tumbling ? _("Rolling…") : table.headline);
  if (!table.tumbling) drawSeats(table.title, table.ranking, table.teams, table.seats, table.scored, links);
}

export const drawLost = () => setText(byId("trouble"), _("No connection. Trying again…"));

function trouble(table) {
  if (table.sim && !table.sim.power) return _("The power is off. Plug the box in from the builder's drawer.");
  return table.trouble.join(" · ");
}

const drawSeats = whenChanged((title, ranking, teams, seats, scored, links) => {
  setText(byId("game-title"), title);
  setText(byId("ranking"), ranking ? ranking.words : "");
  byId("ranking").classList.toggle("counts", Boolean(ranking && ranking.counts));
  const teamList = teams.length ? [el("ol", { class: "teams" }, teams.map(teamItem))] : [];
  const seatList = el("ol", { class: "seats" }, seats.map((seat) => seatItem(seat, scored, links)));
  byId("seats").className = seats.length > 4 ? "many" : seats.length > 2 ? "several" : "";
  byId("seats").replaceChildren(...teamList, seatList);
});

function teamItem({ team, label, score, mark }) {
  return el("li", { class: mark, "data-seat": team }, el("span", {}, label), el("b", {}, orDash(score)));
}

function seatItem(seat, scored, links) {
  const name = links && seat.name ? playerLink(seat.name) : el("bdi", {}, seat.label);
  const cats = seat.cats.map((cat) => el("img", { src: catPicture(cat), alt: _("Cat {number}", { number: cat }) }));
  return el(
    "li",
    { class: `seat ${seat.mark}`, "data-seat": seat.team || seat.seat },
    el("span", { class: "who" }, name, " ", el("small", {}, seat.notes.join(" · "))),
    el("b", { class: "points" }, scored && orDash(seat.score)),
    seat.chance_text && [
      el("span", { class: "odds", "--chance": seat.chance }, el("i")),
      el("span", { class: "chance" }, seat.chance_text),
    ],
    seat.unranked && el("span", { class: "unranked" }, seat.unranked),
    cats.length > 0 && el("span", { class: "litter" }, cats),
  );
}
