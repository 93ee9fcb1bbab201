// The operator's page: the box's health, and downloads. The other cards have scripts of their own.

import { byId, el, sentence, setText, whenChanged } from "./dom.js";
import { followHouse } from "./operator-house.js";
import "./operator-records.js";
import { action, ask, begin, noteLapse, onSignIn, signedIn } from "./operator-session.js";
import { isolated } from "./records.js";
import { _, LANGUAGE } from "./words.js";

const CHECK_EVERY = 1500;
const PATIENCE = 5000;

const drawFaults = whenChanged((faults) => {
  const lines = faults.map((line) => el("p", { class: "notice" }, sentence(line)));
  byId("faults").replaceChildren(...(lines.length ? lines : [el("p", {}, _("Nothing is wrong."))]));
});

function drawDetails({ version, backend, panel_driver, free_bytes, switches }) {
  const facts = { version, backend, panel: panel_driver.toUpperCase(), free: (free_bytes / 1e9).toFixed(1) };
  byId("about").textContent = _("shutbox {version} · pins by {backend} · {panel} panel · {free} GB free", facts);
  const row = (each) =>
    el(
      "tr",
      {},
      el("td", { class: "words" }, each.switch ? _("Tile {tile}", { tile: each.switch }) : _("Button")),
      [each.down ? _("down") : _("up"), each.operations, each.bounces].map((cell) => el("td", {}, cell.toLocaleString(LANGUAGE))),
    );
  byId("switches").replaceChildren(...switches.map(row));
}

let checking = false;

async function checkHealth() {
  if (checking || !signedIn() || document.hidden) return;
  checking = true;
  // A Pi that has lost its power sends no error: the request just hangs.
  const timer = setTimeout(() => {
    checking = false;
    drawFaults([_("The box is not answering. Check its power, and the Wi-Fi.")]);
  }, PATIENCE);
  try {
    const health = await ask("health");
    drawFaults(health.faults);
    drawDetails(health);
    setText(byId("next-game"), _("Next at the box: {game}", { game: isolated(health.next_game) }));
    await followHouse(health.house_revision);
  } catch (error) {
    if (error.status !== 401) drawFaults([error.message]);
  } finally {
    clearTimeout(timer);
    checking = false;
  }
}

// Fetched, and not a plain link, so that a failure to make it is shown in words.
async function downloadBackup() {
  const response = await fetch("/api/operator/backup.db").catch(() => {
    throw new Error(_("The box is not answering. Check its power, and the Wi-Fi."));
  });
  if (!response.ok) noteLapse(Object.assign(new Error((await response.json()).error), { status: response.status }));
  const [, name] = response.headers.get("Content-Disposition").split('"');
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A link, so that the browser saves it as it comes. Any refusal is asked for first.
async function downloadResults(file) {
  await ask(`${file.split("?")[0]}?check`);
  el("a", { href: `/api/operator/${file}`, download: "" }).click();
}

byId("backup").onclick = action(byId("export-outcome"), downloadBackup);
for (const button of document.querySelectorAll("[data-export]")) {
  button.onclick = action(byId("export-outcome"), () => downloadResults(button.dataset.export));
}
onSignIn(checkHealth);
setInterval(checkHealth, CHECK_EVERY);
document.addEventListener("visibilitychange", checkHealth);
begin();
