// The form of house rules. It follows changes made elsewhere, and keeps those made on it.

import { byId, el } from "./dom.js";
import { action, ask, onSignOut, report } from "./operator-session.js";
import { _, ngettext } from "./words.js";

const PRESET = "game.preset";
const form = byId("house");
const outcome = byId("house-outcome");

let house = null; // the server's answer that the form was last filled from
let filled = new Map(); // what each control then held
let pickedBefore = ""; // the game that the rules on the form were chosen under
let picking = Promise.resolve(); // the server's answer to a picked game, which a save waits for
let busy = false;

const controls = () => [...form.querySelectorAll("[name]")];
const held = (control) => (control.type === "checkbox" ? control.checked : control.value);
const edited = () => controls().filter((control) => filled.has(control.name) && held(control) !== filled.get(control.name));

function hold(control, content) {
  const isList = control instanceof HTMLSelectElement;
  // A value from a settings file or another program need not be among those offered.
  if (isList && ![...control.options].some((option) => option.value === content)) control.add(new Option(content, content));
  control[control.type === "checkbox" ? "checked" : "value"] = content;
}

function showValues(values) {
  for (const control of controls().filter(({ type }) => type !== "checkbox")) {
    const value = values[control.name];
    const written = control.type === "text" ? [value].flat().join(" ") : JSON.stringify(value);
    hold(control, control.name in values ? written : "");
  }
}

function chosenValues() {
  const chosen = controls().filter((control) => control.type !== "checkbox" && control.value.trim());
  return Object.fromEntries(chosen.map(({ name, type, value }) => [name, type === "text" ? value : JSON.parse(value)]));
}

function countMore() {
  const count = [...byId("more-rules").querySelectorAll("[name]")].filter((control) => control.value.trim()).length;
  byId("more-title").textContent = count ? ngettext("More rules ({count} set)", "More rules ({count} set)", count) : _("More rules");
}

function ruleLine({ key, label, meaning, options }) {
  const offered = options.map((option) => new Option(option.label, JSON.stringify(option.value)));
  const control = options.length
    ? el("select", { name: key }, new Option(_("Usual"), ""), offered)
    : el("input", { name: key, type: "text", placeholder: _("Usual"), autocomplete: "off" });
  return el("label", {}, el("span", {}, label, el("small", { class: "quiet" }, meaning)), control);
}

function fill(next, kept = []) {
  const edits = kept.map((control) => [control.name, held(control)]);
  if (JSON.stringify(next.fields) !== JSON.stringify(house?.fields)) {
    byId("main-rules").replaceChildren(...next.fields.filter((field) => field.main).map(ruleLine));
    byId("more-rules").replaceChildren(...next.fields.filter((field) => !field.main).map(ruleLine));
  }
  house = next;
  showValues(house.values);
  hold(form.elements["operator.lock_rules"], house.locked);
  hold(form.elements["operator.ranked"], house.ranked);
  filled = new Map(controls().map((control) => [control.name, held(control)]));
  for (const [name, content] of edits) hold(form.elements[name], content);
  pickedBefore = form.elements[PRESET].value;
  if (!edits.length) byId("dropped").replaceChildren();
  countMore();
}

// `revision` is that of the box's rules now.
export async function followHouse(revision) {
  if (busy || revision === house?.revision) return;
  const [before, next] = [house, await ask("house")];
  if (busy || house !== before) return;
  const kept = edited();
  fill(next, kept);
  if (kept.length) report(outcome, _("The rules were changed somewhere else. The form now shows them, with your own changes. Check it before you save."), "warning");
  else outcome.replaceChildren();
}

async function save() {
  if (!house) throw new Error(_("The game is not running, so nothing was saved."));
  await picking;
  // A tick that was left alone is not sent, so that it stays with the settings file.
  const ticks = edited().filter(({ type }) => type === "checkbox").map(({ name, checked }) => [name, checked]);
  busy = true;
  try {
    fill(await ask("house", { values: { ...chosenValues(), ...Object.fromEntries(ticks) }, revision: house.revision }));
  } catch (error) {
    if (error.status === 409) fill(await ask("house"), edited());
    throw error;
  } finally {
    busy = false;
  }
  return _("Saved.");
}

async function pickGame() {
  const picker = form.elements[PRESET];
  const { [PRESET]: preset, ...rules } = chosenValues();
  const before = pickedBefore ? { [PRESET]: JSON.parse(pickedBefore) } : {};
  pickedBefore = picker.value;
  byId("dropped").replaceChildren();
  if (!preset) return;
  const { values, dropped } = await ask("preset", { preset, values: { ...rules, ...before } });
  if (picker.value !== JSON.stringify(preset)) return;
  showValues(values);
  countMore();
  if (dropped.length) {
    const game = picker.selectedOptions[0].text;
    byId("dropped").textContent = _("This does not go with {game}, and is left out: {rules}.", { game, rules: dropped.join("; ") });
  }
}

form.onsubmit = action(outcome, save);
form.oninput = () => {
  outcome.replaceChildren();
  countMore();
};
form.onchange = ({ target }) => {
  if (target.name === PRESET) picking = action(outcome, pickGame)();
};
onSignOut(() => house && fill(house));
