// The card for updates: from a file on this phone, or on a USB stick in the box.

import { byId, el } from "/static/dom.js";
import { action, report } from "/static/operator-session.js";
import { _ } from "/static/words.js";
import { askBox, onFileChosen, pause, upload } from "./setup-requests.js";
import { restart } from "./setup-upkeep.js";

const outcome = byId("update-outcome");
let largest = 0;
let possible = false;

function showProgress(words, percent) {
  byId("update-progress").hidden = !words;
  byId("update-ways").hidden = Boolean(words) || !possible;
  byId("update-stage").textContent = words;
  byId("update-bar").value = percent || 0;
  if (words) byId("on-stick").replaceChildren();
}

function draw(state) {
  const { stage, version, percent } = state;
  ({ largest, possible } = state);
  byId("running").textContent = _("This box has version {version}.", { version: state.running });
  byId("by-installer").hidden = possible;
  byId("fell-back").textContent = state.fell_back_from
    ? _("Version {version} did not work, so the box went back to this one, with its scores.", { version: state.fell_back_from })
    : "";
  const stages = { receiving: _("Copying the update"), installing: _("Installing {version}. The game can go on.", { version }) };
  showProgress(stages[stage] || "", percent);
  byId("update-ready").hidden = stage !== "ready";
  byId("installed").textContent = _("Version {version} is installed. It takes over at the next restart.", { version });
  return stage in stages;
}

// Follows an update to its end, whichever phone began it.
export async function showUpdate() {
  let state = await askBox("update");
  while (draw(state)) {
    await pause(1);
    state = await askBox("update").catch((error) => (error.status ? Promise.reject(error) : state));
  }
  if (state.stage === "failed") report(outcome, state.problem, "failed");
}

const install = (send) =>
  action(outcome, async () => {
    try {
      showProgress(_("Copying the update"));
      await send();
    } finally {
      showProgress("");
    }
    await showUpdate();
  });

onFileChosen(byId("choose-update"), byId("update-file"), (file) =>
  install(() => {
    if (file.size > largest) throw new Error(_("that is too large: an update has {most} MB at most", { most: largest / 1e6 }));
    return upload("update", file, (percent) => showProgress(_("Copying the update"), percent));
  })(),
);

function fromStick(name) {
  byId("update-bar").removeAttribute("value"); // nobody knows how far it is
  return askBox("stick", { name });
}

byId("look-on-stick").onclick = action(outcome, async () => {
  const names = await askBox("stick");
  const button = (name) => el("button", { class: "button brass", onclick: install(() => fromStick(name)) }, _("Install {file}", { file: name }));
  byId("on-stick").replaceChildren(...names.map(button));
  if (!names.length) throw new Error(_("No update was found. Put the .raucb file on the stick, outside any folder, and plug it into the box."));
});

byId("finish-update").onclick = action(outcome, restart);
