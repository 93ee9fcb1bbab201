// The "League" card's frame: its state, its requests, and the parts that its views are made of.

import { el, sentence } from "/static/dom.js";
import { action, ask, report, signedIn } from "/static/operator-session.js";
import { _ } from "/static/words.js";
import { askFirst } from "./setup-requests.js";

export const view = el("div", { class: "stack" });
export const outcome = el("p", { class: "outcome", role: "status" });

let views = {};
let status = null;
let drawn = "";
let formIsOpen = false;
let busy = false;
let changes = 0;

// As the TV shows a table's name.
export const shown = (table) => sentence(table.replace(/[-_]+/g, " "));
export const button = (words, onclick, kind = "") => el("button", { class: `button ${kind}`, type: "button", onclick }, words);
export const ways = (...buttons) => el("div", { class: "ways" }, buttons);
export const labelled = (words, input) => el("label", { class: "field" }, words, input);
export const tvLink = ({ tv }) => el("p", {}, _("Open this on the TV:"), el("br"), el("a", { class: "to-copy", href: tv }, tv));

export function nameField({ table }) {
  const input = el("input", { name: "table", value: shown(table), maxlength: 32, autocomplete: "off", required: "" });
  return [input, labelled(_("This table's name on the TV"), input)];
}

// Draws the view for this table's role, if anything has changed. Gives false if there is no news.
export async function look(viewsByRole) {
  views = viewsByRole;
  if (busy || !signedIn() || document.hidden) return false;
  const before = changes;
  const now = await ask("league").catch(() => null);
  if (!now || before !== changes) return false;
  status = now;
  draw();
  return true;
}

function draw() {
  if (formIsOpen || drawn === JSON.stringify(status)) return;
  drawn = JSON.stringify(status);
  view.replaceChildren(...views[status.role](status).filter(Boolean));
}

function closeForm() {
  formIsOpen = false;
  drawn = "";
  report(outcome);
  draw();
}

export function openForm(onsubmit, yes, ...fields) {
  const buttons = ways(el("button", { class: "button brass" }, yes), button(_("Cancel"), closeForm));
  formIsOpen = true;
  report(outcome);
  view.replaceChildren(el("form", { class: "stack", onsubmit }, fields, buttons));
}

// A handler that sends one change. A second tap is ignored until the first is answered.
export const send = (route, body, { waiting = "", then = () => {} } = {}) => async (event) => {
  if (event) event.preventDefault();
  if (busy) return;
  busy = true;
  changes += 1;
  await action(outcome, async () => {
    report(outcome, waiting, "warning");
    status = await ask(`league/${route}`, body());
    closeForm();
    view.parentNode.scrollIntoView({ block: "nearest" });
    then(status);
  })();
  busy = false;
};

export const confirmed = (question, consequence, yes, route, body = {}) => () =>
  askFirst(question, consequence, yes, send(route, () => body, { waiting: _("One moment…") }));
