// The "League" card: host a league on this table, or join the one that another table hosts.

import { byId, el } from "/static/dom.js";
import { ask } from "/static/operator-session.js";
import { _ } from "/static/words.js";
import { button, confirmed, labelled, look, nameField, openForm, outcome, send, shown, tvLink, view, ways } from "./league-card.js";
import { hostForm, hosting } from "./league-host.js";
import { isolated } from "./setup-requests.js";

const LOOK_EVERY = 2000;

export async function showLeague() {
  const card = byId("league");
  const update = async () => {
    if (await look({ alone, host: hosting, joined, "by-hand": byHand })) card.hidden = false;
  };
  if (!card.contains(view)) {
    document.head.append(el("link", { rel: "stylesheet", href: "/setup/league.css" }));
    card.append(el("h2", {}, _("League")), view, outcome);
    setInterval(update, LOOK_EVERY);
  }
  await update();
}

function alone(status) {
  if (status.fixed) return byHand(status);
  return [
    el("p", {}, _("Several tables can share one board on a TV. One table hosts the league, and the others join it.")),
    ways(button(_("Host the league here"), () => hostForm(status)), button(_("Join a league"), () => joinForm(status))),
  ];
}

function joinForm(status) {
  const plain = { autocomplete: "off", autocapitalize: "none", spellcheck: "false", required: "" };
  const address = el("input", { name: "address", inputmode: "url", ...plain });
  const code = el("input", { name: "league_code", inputmode: "numeric", ...plain });
  const [name, field] = nameField(status);
  openForm(
    send("join", () => ({ address: address.value, code: code.value, table: name.value }), { waiting: _("Joining…") }),
    _("Join"),
    el("p", {}, _("On the host's page, choose “Add a table” to get a code.")),
    hostList(address),
    labelled(_("The host's address"), address),
    labelled(_("The code that it shows"), code),
    field,
    el("p", { class: "quiet" }, _("This table's past results go to the league too.")),
  );
}

// The leagues on this network. A tap on one fills in its address.
function hostList(address) {
  const list = el("div", { class: "hosts ways", role: "status" });

  async function search() {
    list.replaceChildren(el("p", { class: "quiet" }, _("Looking for leagues…")));
    const hosts = await ask("league/find", {}).then((reply) => reply.hosts, () => []);
    const addresses = hosts.map((host) => (host.port === 80 ? host.address : `${host.address}:${host.port}`));
    const mark = () => buttons.forEach((each, index) => each.setAttribute("aria-pressed", address.value === addresses[index]));
    const pick = (index) => {
      address.value = addresses[index];
      mark();
    };
    const buttons = hosts.map((host, index) => button([el("bdi", {}, host.name), el("small", { class: "quiet" }, host.address)], () => pick(index)));
    const none = [el("p", { class: "quiet" }, _("No league was found. Type the address that the host's page shows.")), button(_("Look again"), search)];
    list.replaceChildren(...(hosts.length ? buttons : none));
    address.oninput = mark;
    if (hosts.length === 1 && !address.value) pick(0);
    else mark();
  }

  search();
  return list;
}

function leaveButton() {
  const consequence = _("This table keeps its records, and the league keeps the results that it has.");
  return button(_("Leave the league"), confirmed(_("Leave the league?"), consequence, _("Leave the league"), "leave"));
}

function joined(status) {
  const names = { league: isolated(status.league), table: shown(status.table) };
  const again = (kind) => button(_("Join again"), () => joinForm(status), kind);
  if (status.link === "removed") {
    const why = _("The host, {league}, has removed this table from its league. Results stay here until it joins again, with a new code.", names);
    return [el("p", { class: "notice", role: "status" }, why), ways(again("brass"), leaveButton())];
  }
  const place = el("p", {}, _("This table plays as “{table}” in the league that “{league}” hosts.", names));
  if (status.link === "unreachable") {
    const why = _("The host does not answer. Results wait here until it does. Check that it is on, and on the same Wi-Fi.");
    return [place, el("p", { class: "warning", role: "status" }, why), ways(again(), leaveButton())];
  }
  const link = el("p", { class: "quiet", role: "status" }, status.link === "connected" ? _("Connected.") : _("Connecting…"));
  return [place, link, tvLink(status), ways(leaveButton())];
}

function byHand(status) {
  if (status.fixed) return [el("p", {}, _("The league is set in shutbox.toml, on the card's boot partition."))];
  return [el("p", {}, _("The settings file links this table to the league at {address}.", status)), ways(leaveButton())];
}
