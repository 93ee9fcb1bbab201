// The league's operator: its players, its results, and what has been put right.

import { byId, el, sheetCloser, whenChanged } from "/static/dom.js";
import { live } from "/static/live.js";
import { tableTitle } from "/static/night-parts.js";
import { action, ask, begin, onSignIn, report, signedIn } from "/static/operator-session.js";
import { aboutMatch, isolated, loader, scoreline } from "/static/records.js";
import { _, ngettext, rich } from "/static/words.js";

const FIRST_ROWS = 8;
const MOST_ROWS = 500;

const outcome = byId("outcome");
const sheet = byId("sheet");
let limit = FIRST_ROWS;

const read = (query) => ask(`records?${new URLSearchParams(query)}`);
const button = (words, label, onclick) => el("button", { class: "button", "aria-label": label, onclick }, words);

const load = loader(
  () => read({ search: byId("name").value, limit }),
  whenChanged(({ players, results, corrections, more }) => {
    const fill = (id, lines) => byId(id).replaceChildren(...(lines.length ? lines : [el("li", { class: "quiet" }, _("None yet."))]));
    fill("roster", players.map(playerLine));
    fill("results", results.map(resultLine));
    fill("corrections", corrections.map(correctionLine));
    byId("more").hidden = !more || limit === MOST_ROWS;
  }),
  (error) => error.status === 401 || report(outcome, error.message, "failed"),
);
const reload = () => signedIn() && load();

// Every change can be undone, so none asks first.
async function change(route, body, done) {
  const closeSheet = sheetCloser();
  await ask(route, body);
  closeSheet();
  await load();
  return done;
}

const removeName = (name) => change("remove-name", { name }, _("The name is removed."));

function playerLine({ name, matches }) {
  const played = el("small", { class: "quiet" }, ngettext("{count} match", "{count} matches", matches));
  return el("li", {}, el("span", {}, el("bdi", {}, name), played), button(_("Edit"), _("Edit {name}", { name }), action(outcome, () => editPlayer(name))));
}

function resultLine(match) {
  const { number } = match;
  const remove = action(outcome, () => change("remove-result", { match_id: match.id }, _("Result {number} is removed.", { number })));
  const about = el("small", { class: "quiet" }, _("No. {number}", { number }), " · ", tableTitle(match.origin), " · ", aboutMatch(match));
  return el("li", {}, el("span", {}, scoreline(match, { links: false }), about), button(_("Remove"), _("Remove result {number}", { number }), remove));
}

function correctionLine({ key, kind, label, becomes }) {
  const names = { name: isolated(`${label}…`), other: isolated(becomes) };
  const ofName = becomes ? _("The name {name} is shown as {other}.", names) : _("The name {name} is removed.", names);
  const words = kind === "name" ? ofName : _("Result {number} is removed.", { number: label });
  const undo = action(outcome, () => change("undo", { key }, _("Undone. Each table sends its results again, as soon as it is on.")));
  return el("li", {}, el("span", {}, words), button(_("Undo"), _("Undo: {correction}", { correction: words }), undo));
}

async function editPlayer(name) {
  const { players } = await read({ limit: MOST_ROWS });
  const others = players.filter((each) => each.name !== name).map((each) => new Option(each.name, each.name));
  const problem = el("p", { class: "outcome", role: "status" });
  const newName = el("input", { value: name, dir: "auto", required: "", "aria-label": _("New name") });
  const other = el("input", { list: "others", dir: "auto", required: "", "aria-label": _("The player to keep") });
  const part = (verb, help, input, work) => {
    const onsubmit = action(problem, async () => report(outcome, await work()));
    return el("form", { onsubmit }, el("p", { class: "quiet" }, help), el("div", { class: "row" }, input, el("button", { class: "button" }, verb)));
  };
  sheet.replaceChildren(
    el("header", {}, el("h2", { id: "sheet-title" }, rich("Edit {name}", { name: el("bdi", {}, name) })), button(_("Close"), null, () => sheet.close())),
    problem,
    part(_("Rename"), _("The new name goes on every result and board."), newName, () => change("rename-player", { name, to: newName.value }, _("The player is renamed."))),
    part(_("Merge"), _("For one person under two names. Type the name to keep."), other, () => change("merge-players", { name, into: other.value }, _("The two are one player now."))),
    part(_("Remove the player"), _("The scores stay, with no name."), null, () => removeName(name)),
    el("datalist", { id: "others" }, others),
  );
  sheet.showModal();
}

byId("find").onsubmit = (event) => event.preventDefault();
byId("name").oninput = reload;
byId("remove-name").onclick = action(outcome, async () => {
  if (!byId("find").reportValidity()) return null;
  const done = await removeName(byId("name").value);
  byId("name").value = "";
  await load();
  return done;
});
byId("more").onclick = () => load((limit = Math.min(4 * limit, MOST_ROWS)));

const followStandings = whenChanged(reload);
live("/api/league/live", ({ standings }) => followStandings(standings), () => {});
onSignIn(reload);
begin();
