// Two acts that are kept apart: picking who plays next, and correcting the names of a match.

import { api, byId, el, sentence, setText, whenChanged } from "./dom.js";
import { onRecordsChange } from "./live.js";
import { showSheet } from "./sheet.js";
import { _, rich } from "./words.js";

const REGULARS_SHOWN = 8;

const field = byId("new-name");
let table;
let regulars = [];
let begunBefore = false; // the name in the field was begun before the match that is now under way

// The token comes from the QR code. It leaves the address bar, so that a shared link does not carry it.
function token() {
  const scanned = new URLSearchParams(location.hash.slice(1)).get("token");
  if (scanned) history.replaceState({ token: scanned }, "", location.pathname);
  return history.state?.token;
}

export function drawNames(next) {
  const began = table?.under_way === false && next.under_way;
  if (began) begunBefore = field.value !== "" || document.activeElement === field;
  table = next;
  const mayName = Boolean(table.sim || token());
  if (!table.sim) checkNewLink(token());
  byId("line-up").hidden = !mayName;
  byId("scan").hidden = mayName;
  drawRoster(table.line_up ?? [], regulars);
  if (!table.connected) return;
  setText(byId("line-up-title"), table.line_up_title);
  setText(byId("correct"), table.correction ?? "");
  byId("correct").hidden = !mayName || !table.correction;
  forgetNews(table.match_id);
  followCorrections();
}

// A link dies after a quarter of an hour, which is better known before a name is typed.
async function checkLink() {
  if (!token() || document.hidden) return;
  const refusal = await api("/api/line-up", { token: token(), check: true }).then(() => null, (error) => error);
  const dead = refusal?.status === 403;
  byId("line-up").classList.toggle("dead", dead);
  if (dead) tell(sentence(refusal.message), "notice");
}
const checkNewLink = whenChanged(checkLink);
document.addEventListener("visibilitychange", checkLink);

// Those who are picked, in their order of play, and then the regulars.
const drawRoster = whenChanged((lineUp, others) => {
  const focused = document.activeElement.dataset.name;
  const picked = lineUp.flatMap((name, index) => (name ? [chip(name, index + 1)] : []));
  const chips = [...picked, ...others.filter((name) => !lineUp.includes(name)).slice(0, REGULARS_SHOWN).map((name) => chip(name))];
  byId("roster").replaceChildren(...chips);
  if (focused) chips.find((each) => each.dataset.name === focused)?.focus();
});

function chip(name, seat) {
  const onclick = () => (seat ? change({ remove: name }) : add(name));
  const place = seat && el("b", { "aria-hidden": "true" }, seat);
  return el("button", { class: "button", "aria-pressed": Boolean(seat), "data-name": name, onclick }, place, el("bdi", {}, name));
}

async function add(name) {
  const typed = field.value;
  const seated = await change({ add: name, now: begunBefore });
  if (!seated || field.value !== typed) return; // the next name may be under way already
  field.value = "";
  begunBefore = false;
  if (typed) searchRoster();
}

async function change(request) {
  try {
    const { news } = await api("/api/line-up", { token: token(), ...request });
    tell(news, "quiet");
    return true;
  } catch (error) {
    tell(sentence(error.message), "notice");
  }
}

// One line serves for both, so an error never stands beside a success.
function tell(words, kind) {
  byId("line-up-news").className = kind;
  setText(byId("line-up-news"), words);
}
const forgetNews = whenChanged(() => byId("line-up").classList.contains("dead") || tell("", ""));

let searches = 0;
async function readRoster() {
  const search = ++searches;
  const query = new URLSearchParams({ limit: 2 * REGULARS_SHOWN, search: field.value.trim() });
  const { players } = await api(`/api/players?${query}`);
  if (search !== searches) return;
  regulars = players.map((player) => player.name);
  drawRoster(table.line_up ?? [], regulars);
}
const searchRoster = () => readRoster().catch(() => {}); // adding a name works without it

function correct() {
  const { match_id, correction, under_way, seats } = table;
  const why = under_way
    ? _("This changes who is playing the match under way.")
    : _("This changes whose result it is. To play the next match, close this and pick your name.");
  const forms = seats.filter((seat) => seat.name !== null).map((seat) => seatForm(match_id, seat));
  showSheet(correction, el("p", {}, why), ...forms);
}

// A name that is removed or corrected elsewhere changes in the sheet too, unless it is being edited.
function followCorrections() {
  const inputs = [...byId("sheet").querySelectorAll("[open] input[data-match]")];
  if (inputs.every((input) => input.dataset.match === table.match_id)) {
    for (const input of inputs) input.defaultValue = table.seats[input.dataset.seat - 1].name;
    return;
  }
  // That match is closed now. What was being typed is kept, one tap from a seat in the new one.
  const typed = inputs.find((input) => input.value && input.value !== input.defaultValue);
  byId("sheet").close();
  byId("sheet").replaceChildren();
  if (!typed) return;
  [field.value, begunBefore] = [typed.value, true];
  field.focus();
  tell(_("Another match has begun, so the last one can't be changed. Add this name to play now."), "quiet");
}

function seatForm(match_id, { seat, name, score }) {
  const input = el("input", { value: name, "data-match": match_id, "data-seat": seat, autocomplete: "off", dir: "auto" });
  const news = el("p", { role: "status" });
  async function onsubmit(event) {
    event.preventDefault();
    const saving = api("/api/seats", { token: token(), match_id, seat, name: input.value });
    [news.className, news.textContent] = await saving.then(
      () => ["quiet", _("Saved.")],
      (error) => ["notice", sentence(error.message)],
    );
  }
  const label = score === null ? _("Seat {seat}", { seat }) : rich("Seat {seat}, who scored {score}", { seat, score: el("b", {}, score) });
  const save = el("button", { class: "button brass" }, _("Save"));
  return el("form", { class: "correction", onsubmit, oninput: () => news.replaceChildren() }, el("label", {}, el("span", {}, label), input), save, news);
}

byId("newcomer").onsubmit = (event) => {
  event.preventDefault();
  add(field.value);
};
field.oninput = () => {
  tell("", "");
  searchRoster();
};
byId("correct").onclick = correct;
onRecordsChange(readRoster);
