// The season of league nights, on a screen or on paper.

import { api, byId, el, sentence, setText, whenChanged } from "./dom.js";
import { live } from "./live.js";
import { card, figure, isOn } from "./night-parts.js";
import { dataTable, loader, placeColumn } from "./records.js";
import { _, LANGUAGE } from "./words.js";

const NIGHTS_PRINTED = 10; // the latest, as no more fit across a sheet

const day = (seconds) => seconds !== null && el("time", {}, new Date(seconds * 1000).toLocaleDateString(LANGUAGE, { day: "numeric", month: "short", year: "numeric" }));

function draw({ title, nights, standings }) {
  setText(byId("about"), title);
  setText(byId("trouble"), "");
  if (!nights.length) return byId("season").replaceChildren(card(_("Standings"), el("p", {}, _("No night has been finished yet."))));
  const byNight = nights.map((_night, index) => [
    index + 1,
    (row) => (row.by_night[index] === null ? "–" : figure(row.by_night[index])),
    index < nights.length - NIGHTS_PRINTED ? "quiet unprinted" : "quiet",
  ]);
  const players = dataTable(standings, [
    placeColumn(),
    [_("Name"), ({ name }) => el("bdi", {}, name), "words"],
    [_("Points"), ({ points }) => figure(points), "points"],
    [_("Nights"), (row) => row.nights],
    [_("Won"), ({ wins }) => wins],
    ...byNight,
  ], { id: "players" });
  const list = dataTable(nights, [
    [_("Night"), (night) => nights.indexOf(night) + 1],
    [_("Winner"), ({ winners }) => winners.flatMap((name, index) => [index > 0 && ", ", el("bdi", {}, name)]), "words"],
    [_("Date"), ({ date }) => day(date), "words"],
    [_("Players"), (night) => night.players],
    [_("Format"), (night) => `${night.format_title} · ${night.game}`, "words"],
  ]);
  const scrolling = (label, table) => el("div", { class: "sideways", tabindex: 0, role: "group", "aria-label": label }, table);
  const how = _("A night earns 1 point for playing, and 1 for each player who finished behind. Level on points: most nights won. The numbered columns are the nights.");
  byId("season").replaceChildren(card(_("Standings"), scrolling(_("Standings"), players), el("p", { class: "quiet small" }, how)), card(_("Nights"), scrolling(_("Nights"), list)));
}

const load = loader(() => api("/api/night/season"), draw, (error) => setText(byId("trouble"), sentence(error.message)));
const reload = whenChanged(load);

byId("print").onclick = () => print();
live("/api/night/live", (night) => reload(isOn(night) || night.standings), () => {});
