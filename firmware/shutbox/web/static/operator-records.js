// The operator's lists: the roster, with renaming, merging and removal, and the latest results.

import { api, byId, el, sentence, sheetCloser } from "./dom.js";
import { onRecordsChange } from "./live.js";
import { action, ask, onSignIn, report, signedIn } from "./operator-session.js";
import { aboutMatch, isolated, loader, moreButton, playerLink, scoreline } from "./records.js";
import { openSheet } from "./sheet.js";
import { _, ngettext, rich } from "./words.js";

const FIRST_ROWS = 6;
const MORE_ROWS = 25;
const MOST_SUGGESTED = 200;

const playersOutcome = byId("players-outcome");
const resultsOutcome = byId("results-outcome");
const shown = { players: FIRST_ROWS, results: FIRST_ROWS };

const nothing = (words) => el("li", { class: "quiet" }, words);
const findPlayers = (query) => api(`/api/players?${new URLSearchParams(query)}`);

// A list that could not be read again is emptied, as it may hold a name that has been removed.
const listLoader = (list, read, draw) =>
  loader(read, (answer) => list.replaceChildren(...draw(answer)), (error) => list.replaceChildren(nothing(sentence(error.message))));

const loadPlayers = listLoader(
  byId("roster"),
  () => findPlayers({ search: byId("name").value, limit: shown.players }),
  ({ players, more }) => {
    if (players.length) return [...players.map(playerLine), ...moreLine(more, "players", loadPlayers)];
    return [nothing(byId("name").value.trim() ? _("Nobody on the roster has that name.") : _("Nobody has given a name yet."))];
  },
);

const loadResults = listLoader(
  byId("results"),
  () => ask("records"),
  ({ results }) => {
    if (!results.length) return [nothing(_("None yet."))];
    return [...results.slice(0, shown.results).map(resultLine), ...moreLine(results.length > shown.results, "results", loadResults)];
  },
);

function moreLine(hasMore, list, load) {
  return hasMore ? [el("li", {}, moreButton(() => load((shown[list] += MORE_ROWS))))] : [];
}

function playerLine({ name, matches }) {
  const played = el("small", { class: "quiet" }, ngettext("{count} match", "{count} matches", matches));
  const edit = el("button", { class: "button", "aria-label": _("Edit {name}", { name }), onclick: () => editPlayer(name) }, _("Edit"));
  return el("li", {}, el("span", {}, playerLink(name), played), edit);
}

function resultLine(match) {
  const { number } = match;
  const remove = action(resultsOutcome, async () => {
    if (!confirm(_("Remove result {number} for good?", { number }))) return null;
    await ask("remove-result", { match_id: match.id });
    return _("Result {number} is removed.", { number });
  });
  const about = el("small", { class: "quiet" }, _("No. {number}", { number }), " · ", aboutMatch(match));
  const button = el("button", { class: "button", "aria-label": _("Remove result {number}", { number }), onclick: remove }, _("Remove"));
  return el("li", {}, el("span", {}, scoreline(match), about), button);
}

async function removeName(name) {
  if (!confirm(_("Remove {name} for good? Their scores stay, with no name.", { name: isolated(name) }))) return null;
  await ask("remove-name", { name });
  return _("The name is removed.");
}

// The sheet is drawn again when the records change, and closes if its player has gone.
function editPlayer(name) {
  const outcome = el("p", { class: "outcome", role: "status" });
  const suggestions = el("datalist", { id: "others" });
  const newName = el("input", { value: name, dir: "auto", required: "", "aria-label": _("New name") });
  const other = el("input", { list: "others", dir: "auto", required: "", "aria-label": _("The player to keep") });

  const part = (title, help, input, verb, work) => {
    const submit = action(outcome, async () => {
      const closeSheet = sheetCloser();
      const done = await work();
      if (!done) return;
      closeSheet();
      report(playersOutcome, done);
    });
    const row = el("div", { class: "row" }, input, el("button", { class: "button" }, verb));
    return el("form", { onsubmit: submit }, el("h3", { class: "eyebrow" }, title), el("p", { class: "quiet" }, help), row);
  };
  const rename = async () => {
    if (!confirm(_("Rename {name} to {other} in every result?", { name: isolated(name), other: isolated(newName.value) }))) return null;
    await ask("rename-player", { name, to: newName.value });
    return _("The player is renamed.");
  };
  const merge = async () => {
    if (!confirm(_("Give all the matches of {name} to {other}? This can't be undone.", { name: isolated(name), other: isolated(other.value) }))) return null;
    await ask("merge-players", { name, into: other.value });
    return _("The two are one player now.");
  };
  const parts = [
    part(_("Rename"), _("The new name goes on every result and board."), newName, _("Rename"), rename),
    part(_("Merge"), _("For one person under two names. Type the name to keep."), other, _("Merge"), merge),
    part(_("Remove"), _("The scores stay, with no name."), null, _("Remove the player"), () => removeName(name)),
  ];
  openSheet(async () => {
    const [player, { players }] = await Promise.all([api(`/api/player?${new URLSearchParams({ name })}`), findPlayers({ limit: MOST_SUGGESTED })]);
    suggestions.replaceChildren(...players.filter((each) => each.name !== player.name).map((each) => new Option(each.name, each.name)));
    return [rich("Edit {name}", { name: el("bdi", {}, player.name) }), outcome, ...parts, suggestions];
  });
}

const withTypedName = (work) =>
  action(playersOutcome, async () => {
    const done = byId("find").reportValidity() && (await work(byId("name").value));
    if (done) byId("name").value = "";
    loadPlayers();
    return done;
  });

function reload() {
  if (!signedIn()) return;
  loadPlayers();
  loadResults();
}

byId("find").onsubmit = (event) => event.preventDefault();
byId("name").oninput = () => {
  playersOutcome.replaceChildren();
  loadPlayers();
};
byId("add-name").onclick = withTypedName((name) => ask("add-player", { name }).then(() => _("The player is on the roster.")));
byId("remove-name").onclick = withTypedName(removeName);
onSignIn(reload);
onRecordsChange(reload);
