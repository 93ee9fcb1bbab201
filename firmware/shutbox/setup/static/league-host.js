// The "League" card on the table that hosts: its tables, and the code that lets another in.

import { el, sentence } from "/static/dom.js";
import { showSheet } from "/static/sheet.js";
import { _, ngettext } from "/static/words.js";
import { button, confirmed, nameField, openForm, send, shown, tvLink, ways } from "./league-card.js";

export function hostForm(status) {
  const [name, field] = nameField(status);
  openForm(
    send("host", () => ({ table: name.value }), { waiting: _("Starting the league…") }),
    _("Start hosting"),
    el("p", {}, _("The league runs while this table is on. Results from the other tables wait while it is off.")),
    field,
  );
}

export function hosting(status) {
  const stop = confirmed(
    _("Stop hosting?"),
    _("The TV's page closes. The league's records are kept, and its tables come back by themselves if you host it here again."),
    _("Stop hosting"),
    "leave",
  );
  const running = status.tv_running && status.link === "connected";
  return [
    el("p", { role: "status" }, running ? _("This table hosts the league.") : _("Starting the league…")),
    tvLink(status),
    el("h3", {}, _("Tables")),
    el("ul", { class: "lines" }, status.tables.map((table) => member(table, status))),
    ...invitation(status.invitation || {}, status),
    ways(button(_("Stop hosting"), stop)),
    watcher(status),
  ];
}

function member(table, status) {
  const name = shown(table);
  if (table === status.table) return el("li", {}, name, el("span", { class: "quiet" }, _("this table")));
  const remove = confirmed(
    _("Remove {table} from the league?", { table: name }),
    _("It is cut off at once, and needs a new code to come back. The results that it has sent stay."),
    _("Remove"),
    "revoke",
    { table },
  );
  const label = _("Remove {table}", { table: name });
  return el("li", {}, name, el("button", { class: "button", "aria-label": label, onclick: remove }, _("Remove")));
}

function invitation({ code, minutes, ended, table, problem }, { address }) {
  if (code) {
    const lines = [
      el("p", {}, _("On the other table's page, choose “Join a league” and type this code.")),
      el("p", { class: "code" }, `${code.slice(0, 3)} ${code.slice(3)}`),
      el("p", {}, _("The host's address: {address}", { address })),
      el("p", {}, ngettext("It lets one table in, for {count} more minute.", "It lets one table in, for {count} more minutes.", minutes)),
    ];
    return [el("div", { class: "invitation", role: "status" }, lines)];
  }
  const words = {
    used: problem ? sentence(problem) : _("{table} has joined.", { table: shown(table || "") }),
    expired: _("The code has run out."),
    guessed: _("Too many wrong codes were tried, so that code no longer works."),
  }[ended];
  return [
    words && el("p", { class: ended === "used" && !problem ? "news" : "warning", role: "status" }, words),
    ways(button(_("Add a table"), send("invite", () => ({})), "brass")),
  ];
}

function watcher(status) {
  const fact = (label, value) => el("p", {}, label, el("br"), el("span", { class: "to-copy" }, value));
  const show = ({ login }) =>
    showSheet(
      _("A read-only login"),
      el("p", {}, _("Copy the password now: it is not shown again.")),
      fact(_("MQTT broker, with TLS"), login.broker),
      fact(_("User name"), login.user),
      fact(_("Password"), login.password),
      fact(_("The certificate's SHA-256"), login.fingerprint),
    );
  const waiting = _("One moment…");
  return el(
    "details",
    { class: "stack" },
    el("summary", {}, _("A read-only login")),
    el("p", { class: "quiet" }, _("For Home Assistant, or a bell that rings for a shut box. A new password replaces the last.")),
    ways(
      button(_("Make a password"), send("watcher", () => ({ on: true }), { waiting, then: show })),
      status.watcher && button(_("Turn this login off"), send("watcher", () => ({ on: false }), { waiting })),
    ),
  );
}
