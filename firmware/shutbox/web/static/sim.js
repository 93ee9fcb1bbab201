// Working the virtual box: clicks and keys go to the server, which moves the mock pins.

import { api, byId, el, setText, toast, whenChanged } from "./dom.js";
import { showSheet } from "./sheet.js";
import { _, ngettext } from "./words.js";

const CONTROL_KEYS = { r: "main", o: "other", h: "hint", l: "lift", m: "menu", b: "take-back" };
const TILE_KEYS = [..."1234567890-="];

export function createSim(show) {
  let queue = Promise.resolve();
  let waiting = 0;
  let sim, underWay;

  // One at a time, so that the box sees them in the order that they were made.
  function act(action) {
    byId("play").setAttribute("aria-busy", ++waiting > 0);
    queue = queue
      .then(() => api("/api/sim", action))
      .then((table) => {
        show(table);
        if (table.news) toast({ message: table.news }, "news");
      }, toast)
      .finally(() => {
        byId("play").setAttribute("aria-busy", --waiting > 0);
        if (!waiting) drawChoices();
      });
  }

  const offered = (name) => sim.controls[name] && act({ do: name });
  for (const button of document.querySelectorAll("[data-control]")) {
    button.addEventListener("click", () => offered(button.dataset.control));
  }
  // A click leaves the focus on the main button, so that Space and Enter go on rolling.
  byId("play").addEventListener("mousedown", (event) => {
    event.preventDefault();
    byId("main").focus({ preventScroll: true, focusVisible: false });
  });

  document.addEventListener("keydown", (event) => {
    const elsewhere = event.target.closest("dialog, select, input:not([type=checkbox])");
    if (elsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const tile = TILE_KEYS.indexOf(key) + 1;
    const idle = [" ", "enter"].includes(key) && event.target === document.body;
    if (event.repeat) return void (key === "enter" && event.preventDefault());
    if (tile && tile <= sim.wired) act({ do: "flip", tile });
    else if (CONTROL_KEYS[key] || idle) act({ do: CONTROL_KEYS[key] ?? "main" });
    else return;
    event.preventDefault();
    byId("main").focus({ preventScroll: true });
  });

  // An arrow key or a letter is enough to change a list, so a match is never left unasked.
  function newMatch(picked) {
    const start = () => act({ do: "new-match", ...picked });
    if (!underWay) return start();
    drawChoices();
    function onclick() {
      byId("sheet").close();
      byId("main").focus({ preventScroll: true });
      start();
    }
    showSheet(_("Leave the match under way?"), el("button", { class: "button brass", onclick }, _("New match")));
  }
  byId("new-match").onclick = () => {
    byId("main").focus({ preventScroll: true });
    newMatch({});
  };
  byId("rules-form").onsubmit = (event) => {
    event.preventDefault();
    const changed = [...byId("rules").querySelectorAll("select")].filter((list) => !list.selectedOptions[0].defaultSelected);
    newMatch(Object.fromEntries(changed.map(({ name, value }) => [name, JSON.parse(value)])));
  };
  byId("game").onchange = ({ target }) => newMatch({ game: target.value });
  byId("dice").onchange = ({ target }) => newMatch({ dice: target.value });
  byId("players").onchange = ({ target: { value } }) =>
    newMatch(Number(value) ? { players: Number(value), opponent: "none" } : { players: 2, opponent: value });
  byId("sides-form").onsubmit = (event) => {
    event.preventDefault();
    const points = [...byId("handicaps").querySelectorAll("input")].map((input) => Number(input.value));
    newMatch({ teams: Number(byId("teams").value) || "none", handicap: points.some(Boolean) ? points : [] });
  };

  byId("bounce").onchange = ({ target }) => act({ do: "bounce", on: target.checked });
  byId("dead-panel").onchange = ({ target }) => act({ do: "panel", on: !target.checked });
  byId("power").onclick = () => act({ do: "power", on: !sim.power });
  byId("stuck-tile").onchange = byId("stuck-way").onchange = () => {
    const [tile, reads] = [Number(byId("stuck-tile").value), byId("stuck-way").value];
    for (const other of Object.keys(sim.stuck)) act({ do: "stick", tile: Number(other), reads: "free" });
    if (tile) act({ do: "stick", tile, reads });
  };

  function drawChoices() {
    for (const [id, { options, value }] of Object.entries(sim.pickers?.lists ?? {})) fillList(id, options, value);
    if (sim.pickers) drawHandicaps(sim.pickers.handicaps);
    if (sim.pickers) drawRules(sim.pickers.rules);
    const [tile, reads] = Object.entries(sim.stuck)[0] ?? [0, byId("stuck-way").value];
    const tiles = Array.from({ length: sim.wired }, (_each, index) => [index + 1, _("Tile {tile}", { tile: index + 1 })]);
    fillList("stuck-tile", [[0, _("None")], ...tiles], tile);
    byId("stuck-way").value = reads;
    byId("bounce").checked = sim.bounce;
    byId("dead-panel").checked = !sim.panel;
    setText(byId("power"), sim.power ? _("Pull the plug") : _("Plug it in"));
  }
  // Not at every frame, which would snatch a list from someone who is choosing in it.
  const choicesChanged = whenChanged(() => waiting || drawChoices());

  function draw(table) {
    sim = table.sim;
    underWay = table.under_way;
    for (const button of document.querySelectorAll("[data-control]")) drawControl(button, sim.controls[button.dataset.control]);
    choicesChanged(sim.pickers, sim.stuck, sim.bounce, sim.panel, sim.power);
    setText(byId("bounces"), sim.bounces ? ngettext("{count} bounce ignored", "{count} bounces ignored", sim.bounces) : "");
  }

  return { draw, flip: (tile) => act({ do: "flip", tile }), wire: (button) => wireButton(button, act) };
}

// An open list is left alone unless its options have changed.
function fillList(id, options, value) {
  const list = byId(id);
  if (list.dataset.options !== JSON.stringify(options)) list.replaceChildren(...options.map(([each, words]) => new Option(words, each)));
  list.dataset.options = JSON.stringify(options);
  if (id !== "teams" || list.dataset.value !== `${value}`) list.value = list.dataset.value = value; // its form may be half filled in
}

const drawHandicaps = whenChanged((handicaps) => {
  byId("sides").hidden = !handicaps.length;
  const line = ([label, points]) => el("label", {}, el("bdi", {}, label), el("input", { type: "number", min: 0, max: 999, value: points }));
  byId("handicaps").replaceChildren(...handicaps.map(line));
});

const drawRules = whenChanged((rules) => {
  function line({ name, label, options, value }) {
    const choices = options.map(([each, words]) => new Option(words, JSON.stringify(each), each === value, each === value));
    return el("label", {}, label, el("select", { name }, choices));
  }
  byId("rules").replaceChildren(...rules.map(line));
});

function drawControl(button, control) {
  const name = button.dataset.control;
  if (name === "other") {
    if (!control && button === document.activeElement) byId("main").focus();
    button.hidden = !control;
  }
  button.setAttribute("aria-disabled", !control);
  button.classList.toggle("brass", Boolean(control?.ready) && ["main", "other"].includes(name));
  if (!control) return;
  if (!button.firstElementChild) button.replaceChildren(el("span"), " ", el("small"));
  setText(button.firstElementChild, control.label);
  setText(button.lastElementChild, control.detail);
}

// The box's own button is down for just as long as a finger or a key is.
function wireButton(button, act) {
  let down = false;
  function set(now) {
    if (now !== down) act({ do: "button", down: (down = now) });
  }
  const pressing = (event) => [" ", "Enter"].includes(event.key);
  button.onpointerdown = (event) => {
    button.setPointerCapture(event.pointerId);
    set(true);
  };
  button.onpointerup = button.onpointercancel = () => set(false);
  button.onkeydown = (event) => void (pressing(event) && set(true));
  button.onkeyup = (event) => void (pressing(event) && set(false));
  button.onblur = (event) => void (event.relatedTarget?.id !== "main" && set(false));
  button.oncontextmenu = (event) => event.preventDefault();
}
