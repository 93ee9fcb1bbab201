// The organiser's actions, and the sheets that put a match or a player right.

import { byId, el, sheetCloser } from "./dom.js";
import { fitText } from "./fit.js";
import { lineUp, matchOf, present, seated, tableTitle } from "./night-parts.js";
import { action, ask, report } from "./operator-session.js";
import { _, rich } from "./words.js";

const DONE_FOR = 12000;

const sheet = byId("sheet");
let showView;
let fading;

export const onView = (draw) => (showView = draw);
export const button = (words, onclick, kind = "") => el("button", { class: `button ${kind}`, type: "button", onclick }, words);

// An event handler. A second tap is ignored until the first is answered.
export const doing = (work) => async (event) => {
  event.preventDefault();
  if (byId("desk").hasAttribute("aria-busy")) return;
  byId("desk").setAttribute("aria-busy", true);
  clearTimeout(fading);
  await action(sheet.open ? byId("sheet-outcome") : byId("outcome"), async () => void (await work()))();
  byId("desk").removeAttribute("aria-busy");
};

// If the request makes a correction, it then offers to undo it.
export async function act(request) {
  const closeSheet = sheetCloser();
  const { night, corrections } = await ask("night", request);
  showView(night);
  closeSheet();
  if (!corrections.length) return;
  const { number, text } = corrections[corrections.length - 1];
  report(byId("outcome"));
  byId("outcome").replaceChildren(el("span", {}, text), button(_("Undo"), doing(() => act({ action: "undo", number }))));
  fading = setTimeout(() => byId("outcome").replaceChildren(), DONE_FOR);
}

function show(title, ...content) {
  const header = el("header", {}, el("h2", { id: "sheet-title" }, title), button(_("Close"), () => sheet.close()));
  sheet.replaceChildren(header, ...content.filter(Boolean), el("p", { id: "sheet-outcome", class: "outcome", role: "status" }));
  sheet.showModal();
  fitText(sheet);
}

const section = (title, ...content) => el("section", {}, el("h3", { class: "eyebrow" }, title), ...content);

function noShow(match) {
  const chip = ({ id, name }) => button(el("bdi", {}, name), doing(() => act({ action: "absent", match: match.id, player: id })));
  return section(_("Who didn't turn up?"), el("div", { class: "chips", id: "no-show" }, seated(match).map(chip)));
}

function result(match) {
  const players = seated(match);
  const radio = (player, place) =>
    el("label", {}, el("input", { type: "radio", name: `place-${player.id}`, value: place, required: "", checked: player.place === place ? "" : null }), el("span", {}, place));
  const row = (player) =>
    el("div", { class: "places", role: "radiogroup", "aria-label": player.name }, el("bdi", { class: "fit" }, player.name), players.map((_each, index) => radio(player, index + 1)));
  const places = () => players.map(({ id }) => Number(form.elements[`place-${id}`].value));
  // The last player has the place that is left.
  const onchange = () => {
    const open = players.filter((_each, index) => !places()[index]);
    const free = players.map((_each, index) => index + 1).filter((place) => !places().includes(place));
    if (open.length === 1 && free.length === 1) form.elements[`place-${open[0].id}`].value = free[0];
  };
  const onsubmit = doing(() => act({ action: "result", match: match.id, places: places() }));
  const help = el("p", { class: "quiet small" }, _("Give each a place. Level players get the same one."));
  const form = el("form", { id: "result", onchange, onsubmit }, help, players.map(row), el("button", { class: "button brass" }, _("Save the result")));
  return section(match.state === "done" ? _("Change the result") : _("Played on paper?"), form);
}

function wrongPeople(night, match) {
  const picker = (id, players) => el("select", { id, required: "" }, new Option("", ""), players.map((each) => new Option(each.name, each.id)));
  const [listed, other] = [picker("listed", seated(match)), picker("other", present(night).sort((one, two) => one.name.localeCompare(two.name)))];
  const onsubmit = doing(() => act({ action: "swap", match: match.id, player: Number(listed.value), other: Number(other.value) }));
  const field = (words, select) => el("label", { class: "field" }, words, select);
  return el("details", {}, el("summary", {}, _("The wrong people played")), el("form", { id: "swap", onsubmit }, field(_("In the seat of"), listed), field(_("Played by"), other), el("button", { class: "button" }, _("Save"))));
}

export function openMatch(night, id) {
  const match = matchOf(night, id);
  const isWalkover = match.how === "walkover";
  const hasBegun = match.state === "playing" || match.state === "done";
  const isAtOneOfSeveral = match.state !== "done" && match.table !== null && night.tables.length > 1;
  const again = [
    isAtOneOfSeveral && button(_("The table is dead: use another"), doing(() => act({ action: "table", table: match.table, use: false }))),
    hasBegun && !isWalkover && button(_("Play it again"), doing(() => act({ action: "replay", match: id }))),
  ].filter(Boolean);
  show(
    [match.title, match.state !== "done" && match.table && ` · ${tableTitle(match.table)}`],
    isWalkover && el("div", {}, lineUp(match), el("p", {}, _("To have a walkover played, undo the no-show or the leaving under Corrections."))),
    !hasBegun && noShow(match),
    again.length > 0 && el("div", { class: "chips" }, again),
    hasBegun && !isWalkover && wrongPeople(night, match),
    !isWalkover && result(match),
  );
}

export function openPlayer(night, id) {
  const { name, left } = night.players.find((player) => player.id === id);
  const input = el("input", { value: name, dir: "auto", required: "", "aria-label": _("New name") });
  const rename = el("form", { class: "entry", onsubmit: doing(() => act({ action: "rename", player: id, name: input.value })) }, input, el("button", { class: "button" }, _("Rename")));
  const leave = button(night.phase === "signup" ? _("Take off the list") : _("Has left"), doing(() => act({ action: "leave", player: id })), "brass");
  const back = button(_("Is back"), doing(() => act({ action: "join", name })), "brass");
  show(rich("Edit {name}", { name: el("bdi", {}, name) }), night.phase !== "over" && el("div", {}, left ? back : leave), rename);
}
