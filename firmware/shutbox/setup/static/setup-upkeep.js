// The cards for the rest of a box's life: guests, the check, a backup, restart and reset.

import { byId, el, sentence } from "/static/dom.js";
import { action, noteLapse, report } from "/static/operator-session.js";
import { _, ngettext, rich } from "/static/words.js";
import { API, askBox, askFirst, isolated, onFileChosen, pause, showWaiting, tryToGet, upload } from "./setup-requests.js";

const WORST_FIRST = ["FAIL", "warn", "ok", "skip"];
const DOWN_WITHIN = 15; // seconds

export async function showGuests({ now, network, guest_password }) {
  byId("guests").hidden = now !== "hotspot";
  if (now !== "hotspot") return;
  const { address } = await askBox("guests");
  const bold = (words) => el("b", {}, isolated(words));
  byId("guests-card").replaceChildren(
    el("img", { src: `${API}/guests.svg`, alt: _("A code that joins the box's Wi-Fi") }),
    el("p", {}, rich("Wi-Fi: {network}", { network: bold(network) }), el("br"), rich("Password: {password}", { password: bold(guest_password) })),
    el("p", {}, rich("The game opens by itself, or at {address}", { address: bold(address) })),
  );
}

function findingLine({ level, topic, detail, fix }) {
  const mark = el("span", { class: `level ${level}` }, level);
  return el("li", {}, mark, el("b", {}, `${sentence(topic)}: `), detail, fix && el("small", { class: "quiet" }, sentence(fix)));
}

async function check() {
  report(byId("check-outcome"), _("Checking. This can take a minute."));
  const findings = await askBox("doctor");
  const ofLevel = (level) => findings.filter((each) => each.level === level);
  byId("findings").replaceChildren(...[].concat(...WORST_FIRST.map(ofLevel)).map(findingLine));
  const faults = ofLevel("FAIL").length;
  if (faults) throw new Error(ngettext("It found {count} fault.", "It found {count} faults.", faults));
  return _("It found no fault.");
}

// Fetched, and not a plain link, so that a failure to make it is shown in words.
async function downloadSupport() {
  report(byId("check-outcome"), _("Checking. This can take a minute."));
  const response = await fetch(`${API}/support.zip`).catch(() => {
    throw new Error(_("The box is not answering. Check its power, and the Wi-Fi."));
  });
  if (!response.ok) noteLapse(Object.assign(new Error((await response.json()).error), { status: response.status }));
  const [, name] = response.headers.get("Content-Disposition").split('"');
  el("a", { href: URL.createObjectURL(await response.blob()), download: name }).click();
  return _("Saved as {file}.", { file: name });
}

async function restore(file) {
  report(byId("restore-outcome"), _("Putting the backup back…"));
  const { matches } = await upload("restore", file);
  return ngettext("The backup is back, with {count} match.", "The backup is back, with {count} matches.", matches);
}

export async function restart() {
  await askBox("restart", {});
  showWaiting(_("Restarting"), _("This page comes back when the box does, in a minute or two."));
  await pause(DOWN_WITHIN);
  while ((await tryToGet("/healthz")).status !== 200) await pause(2);
  location.reload();
}

async function reset() {
  await askBox("reset", { erase: true });
  showWaiting(_("Factory reset"), _("The box is erasing everything, and then restarts as a new one. You can close this page."));
}

byId("print").onclick = () => window.print();
byId("doctor").onclick = action(byId("check-outcome"), check);
byId("support").onclick = action(byId("check-outcome"), downloadSupport);
onFileChosen(byId("choose-backup"), byId("backup-file"), (file) => {
  const warning = _("The results and players on the box give way to those in {file}.", { file: isolated(file.name) });
  askFirst(_("Put this backup back?"), warning, _("Put it back"), action(byId("restore-outcome"), () => restore(file)));
});
byId("restart").onclick = () =>
  askFirst(_("Restart the box?"), _("Nothing is lost. A match in play carries on afterwards."), _("Restart"), action(byId("power-outcome"), restart));
byId("reset").onclick = () => {
  const warning = _("Every result, player and backup on the box is erased for good, with its Wi-Fi, its league, and the operator's code and password.");
  askFirst(_("Erase everything?"), warning, _("Erase everything"), action(byId("power-outcome"), reset));
};
