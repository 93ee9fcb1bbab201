// The roster with the ratings, or with ?name= one player's page.

import { api, byId, el, sentence, setText } from "./dom.js";
import { onRecordsChange } from "./live.js";
import { formPlot } from "./player-plot.js";
import { showReview } from "./records-sheets.js";
import { dataTable, loader, matchList, moreButton, placeColumn, playerLink, starLegend, tenths, when } from "./records.js";
import { _, LANGUAGE } from "./words.js";

const ASK_AGAIN_AFTER = 2000;
const MORE_ROWS = 40;

let name = new URLSearchParams(location.search).get("name");
let nameHasGone = false;

const get = (path, query) => api(`${path}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`);
const quiet = (words) => el("p", { class: "quiet" }, words);
const whole = (number) => number.toLocaleString(LANGUAGE);
const nameColumn = (title) => [title, (row) => playerLink(row.name), "words"];
const put = (id, ...nodes) => byId(id).replaceChildren(...nodes.flat().filter(Boolean));

// A part of the page. Its function reads from the server and draws.
const part = (read, draw) =>
  loader(
    read,
    (answer) => {
      setText(byId("problem"), nameHasGone ? _("No player has that name. They may have been renamed or removed.") : "");
      draw(answer);
    },
    (error) => error.status === 404 || setText(byId("problem"), sentence(error.message)),
  );

// A table that grows with "Show more".
function growing(id, limit, read, draw) {
  const load = part(
    () => read(limit),
    (answer) => put(id, draw(answer), answer.more && moreButton(() => load((limit += MORE_ROWS)))),
  );
  return load;
}

// Earlier and Later, through a list that the server gives a page at a time.
function paged(id, read, draw) {
  const before = [];
  const load = part(
    () => read(before.at(-1)),
    (answer) => {
      const earlier = answer.before && el("button", { class: "button", onclick: () => load(before.push(answer.before)) }, _("Earlier"));
      const later = before.length > 0 && el("button", { class: "button later", onclick: () => load(before.pop()) }, _("Later"));
      put(id, draw(answer), (earlier || later) && el("div", { class: "row pager" }, earlier, later));
    },
  );
  return Object.assign(load, { fromLatest: () => load(before.splice(0)) });
}

let askAgain;
function untilReady({ ready }, load) {
  clearTimeout(askAgain);
  if (!ready) askAgain = setTimeout(load, ASK_AGAIN_AFTER);
}

const loadRatings = growing("ratings", 10, (limit) => get("/api/ratings", { limit }), (answer) => {
  untilReady(answer, loadRatings);
  if (!answer.ready) return quiet(_("The ratings are being worked out…"));
  if (!answer.players.length) return quiet(_("Nobody is rated yet. It takes a match between two named players."));
  const columns = [placeColumn(), nameColumn(_("Name")), [_("Played"), (row) => whole(row.matches)], [_("Rating"), (row) => whole(row.rating)]];
  return dataTable(answer.players, columns, { class: "board", "aria-label": _("Rating") });
});

const loadRoster = growing("roster", 20, (limit) => get("/api/players", { limit, search: byId("search").value }), ({ players }) => {
  if (!players.length) return quiet(byId("search").value.trim() ? _("Nobody on the roster has that name.") : _("Nobody has given a name yet."));
  const last = (row) => when(row.last_played) ?? "–";
  const columns = [nameColumn(_("Name")), [_("Played"), (row) => whole(row.matches)], [_("Last played"), last]];
  return dataTable(players, columns, { class: "board", "aria-label": _("Everyone") });
});

const loadMatches = paged("matches", (before) => get("/api/player/matches", { name, before }), ({ matches }) => [
  matchList(matches, showReview, { dated: true }),
  ...starLegend(matches),
]);

const loadForm = paged("form", (before) => get("/api/player/form", { name, before, rule_set: byId("game").value }), ({ matches }) =>
  matches.length ? formPlot(matches) : quiet(_("Nothing to plot yet. Only ranked matches in which the box knew the throws can be judged.")),
);

const loadRating = part(
  () => get("/api/ratings", { name }),
  (answer) => {
    untilReady(answer, loadRating);
    const [own] = answer.players;
    setText(byId("rating"), own ? whole(own.rating) : answer.ready ? "–" : "…");
    setText(byId("rating-place"), own ? _("place {place} of {count}", { place: whole(own.place), count: whole(answer.rated) }) : "");
  },
);

function drawFigures(player) {
  const figure = (title, value, note) => el("div", {}, el("dt", {}, title, note), value);
  const value = (words, id) => el("dd", { id }, words);
  const usual = player.games.find((game) => game.scored);
  put(
    "figures",
    figure(_("Rating"), value(byId("rating")?.textContent ?? "…", "rating"), el("small", { id: "rating-place" })),
    figure(_("Matches"), value(whole(player.matches))),
    figure(_("Won"), value(whole(player.wins))),
    figure(_("Average"), value(tenths(usual?.average)), usual && el("small", {}, usual.game)),
    figure(_("Shut boxes"), value(whole(player.shut_boxes))),
    figure(_("Best run"), value(whole(player.best_run)), el("small", {}, _("wins in a row"))),
  );
}

function drawPlayer(player) {
  put("title", el("bdi", {}, player.name));
  drawFigures(player);
  const games = [
    [_("Game"), (row) => row.game, "words"],
    [_("Played"), (row) => whole(row.matches)],
    [_("Won"), (row) => whole(row.wins)],
    [_("Average"), (row) => tenths(row.scored ? row.average : null)],
  ];
  put("games", dataTable(player.games, games));
  const rivals = [nameColumn(_("Against")), ...[[_("Ahead"), "ahead"], [_("Level"), "level"], [_("Behind"), "behind"]].map(([title, key]) => [title, (row) => whole(row[key])])];
  put("rivals", dataTable(player.head_to_head, rivals));
  const picked = byId("game").value || player.games.find((game) => game.skill !== null)?.rule_set;
  put("game", ...player.games.map(({ game, rule_set }) => new Option(game, rule_set, false, rule_set === picked)));
  byId("game").hidden = player.games.length < 2;
  byId("games-card").hidden = byId("form-card").hidden = !player.games.length;
  byId("rivals-card").hidden = !player.head_to_head.length;
  byId("player").hidden = byId("to-all").hidden = false;
  for (const load of [loadRating, loadMatches, ...(player.games.length ? [loadForm] : [])]) load();
}

// A removed name must leave the page, and the address bar too.
function forgetPlayer() {
  [name, nameHasGone] = [null, true];
  history.replaceState(null, "", location.pathname);
  byId("player").hidden = true;
  for (const id of ["rivals", "matches", "form"]) put(id);
  byId("to-all").hidden = true;
  put("title", _("Players"));
  reload();
}

const loadPlayer = part(
  () => get("/api/player", { name }).catch((error) => (error.status === 404 ? null : Promise.reject(error))),
  (player) => (player ? drawPlayer(player) : forgetPlayer()),
);

function reload() {
  if (name) return loadPlayer();
  byId("everyone").hidden = false;
  loadRatings();
  return loadRoster();
}

byId("search").oninput = () => loadRoster();
byId("game").onchange = loadForm.fromLatest;
onRecordsChange(reload);
