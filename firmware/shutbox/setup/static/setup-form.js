// The form: the table, its Wi-Fi and its operator.

import { byId, el } from "/static/dom.js";
import { action, report } from "/static/operator-session.js";
import { _, LANGUAGE, rich } from "/static/words.js";
import { API, askBox, isolated, pause, showWaiting, tryToGet } from "./setup-requests.js";

const TYPED = "typed"; // the list's last entry, for a network that hides its name
const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone || "";

const fields = byId("form").elements;
const input = (name) => fields.namedItem(name);
let box = null;
let onHotspot = false;

function offer(name, options, value) {
  input(name).replaceChildren(...options.map(([each, label]) => el("option", { value: each }, label)));
  if (options.some(([each]) => String(each) === String(value))) input(name).value = value;
}

// Older phones don't know the countries' names, and get them in English.
const REGIONS = Intl.DisplayNames && new Intl.DisplayNames(LANGUAGE || "en", { type: "region" });

function offerGames(value) {
  const fitting = box.games.filter((game) => game.tiles.includes(Number(input("tiles").value)));
  offer("game", fitting.map((game) => [game.name, game.title]), value);
}

function offerNetworks(networks, value) {
  box.networks = networks;
  const usable = networks.filter((each) => each.security !== "unsupported");
  const listed = usable.map((each) => [each.ssid, each.name]);
  offer("ssid", [["", _("Choose…")], ...listed, [TYPED, _("Another, or a hidden one…")]], value);
  showWifiFields();
}

function showWifiFields() {
  const way = input("wifi").value;
  const picked = box.networks.find((each) => each.ssid === input("ssid").value);
  const typed = way === "join" && input("ssid").value === TYPED;
  const locked = way === "join" && Boolean(picked) && picked.security !== "open";
  const show = (name, shown, required = shown) => {
    input(name).parentNode.hidden = !shown;
    input(name).required = required;
  };
  show("ssid", way === "join");
  show("network", typed);
  show("wifi_password", typed || locked, locked);
  show("guest_password", way === "hotspot");
}

function fill() {
  const { values, wifi } = box;
  const countries = Object.entries(box.countries).map(([code, name]) => [code, REGIONS ? REGIONS.of(code) : name]);
  countries.sort((one, other) => one[1].localeCompare(other[1], LANGUAGE));
  offer("country", [["", _("Choose…")], ...countries], values.country);
  // A new box that nobody has given a language is offered the phone's.
  const untouched = !box.has_operator && !values.wifi && values.language === "en";
  offer("language", box.languages, untouched ? document.documentElement.lang : values.language);
  byId("language-field").hidden = box.languages.length < 2;
  offer("tiles", box.tiles.map((count) => [count, String(count)]), values.tiles);
  offerGames(values.game);
  input("name").value = values.name;
  input("network").value = values.network || "";
  input("guest_password").value = wifi.guest_password;

  // Set-up can only forget a Wi-Fi that it has chosen.
  const chosen = wifi.now !== "none";
  byId("keep-choice").hidden = !chosen && !wifi.connected;
  byId("none-choice").hidden = !chosen && wifi.connected;
  byId("wifi-now").textContent = chosen ? isolated(wifi.network) : "";
  input("wifi").value = values.wifi || (byId("keep-choice").hidden ? "join" : "keep");
  offerNetworks(box.networks, values.ssid);

  for (const [name, has] of [["code", box.has_code], ["password", box.has_password]]) {
    input(name).required = !has;
    input(name).placeholder = has ? _("Leave empty to keep it") : "";
  }
  byId("zone").textContent = box.zone
    ? _("The box takes its time zone from this phone: {zone}.", { zone: box.zone.replace(/_/g, " ") })
    : _("The box doesn't know this phone's time zone, and keeps its own.");
}

// Gives what the box told. What was typed stays, when a sign-in has run out and is made again.
export async function showForm(hotspot) {
  onHotspot = hotspot;
  if (box) return box;
  box = await askBox(`form?${new URLSearchParams({ zone: ZONE })}`);
  fill();
  byId("form").hidden = false;
  if (box.busy) follow(null);
  else if (box.problem) report(byId("form-problem"), box.problem, "failed");
  else if (box.saved && !hotspot) report(byId("form-problem"), _("Saved."));
  return box;
}

function answers() {
  const typed = (name) => input(name).value;
  const form = { tiles: Number(typed("tiles")), zone: ZONE, now: Math.round(Date.now() / 1000) };
  for (const name of ["language", "name", "country", "wifi", "ssid", "network", "game", "code", "password"]) form[name] = typed(name);
  form.wifi_password = typed(form.wifi === "hotspot" ? "guest_password" : "wifi_password");
  return form;
}

function whatFollows(way, { address, network }) {
  const link = el("a", { href: address }, address);
  if (!onHotspot && way === "keep") return [_("Saving"), rich("The box's pages are at {address}", { address: link })];
  const screen = onHotspot && _("Look at the box's screen: it says when it is done.");
  if (!network) return [_("Saving"), screen, _("You can close this page.")];
  const again = onHotspot
    ? _("If it can't join, scan its code again. Your answers will still be here.")
    : _("If it can't join, it goes back to the Wi-Fi that it had, and this page says why.");
  const there = rich("Then put this phone on {network}, and open {address}", { network: isolated(network), address: link });
  return [_("The box is changing its Wi-Fi"), screen, there, way === "join" && again];
}

// The box may be off this network for a while, or for good.
async function follow(words) {
  showWaiting(...(words || [_("Saving")]));
  for (;;) {
    await pause(1);
    const { status, body } = await tryToGet(`${API}/progress`);
    if (status === 200 && body.problem && !body.busy) {
      showWaiting();
      return report(byId("form-problem"), body.problem, "failed");
    }
    // With a new password or name, the pages have started again, and know nobody.
    if (!onHotspot && (status === 401 || (status === 200 && body.saved && !body.busy))) return location.reload();
  }
}

byId("form").onsubmit = action(byId("house-outcome"), async () => {
  const form = answers();
  byId("save").disabled = true;
  try {
    follow(whatFollows(form.wifi, await askBox("form", form)));
  } finally {
    byId("save").disabled = false;
  }
});

byId("form").onchange = async ({ target }) => {
  if (target.name === "tiles") offerGames(input("game").value);
  if (target.id === "show-password") input("password").type = target.checked ? "text" : "password";
  showWifiFields();
  if (target.name === "wifi" && target.value === "join") {
    const networks = await askBox("networks").catch(() => box.networks);
    offerNetworks(networks, input("ssid").value);
  }
};
