// The live page. It plays a virtual box, and only watches a real one.

import { createBox } from "./box.js";
import { api, byId, el, whenChanged } from "./dom.js";
import { followTable, onRecordsChange } from "./live.js";
import { drawNames } from "./names.js";
import { matchList } from "./records.js";
import { showRecords, showReview } from "./records-sheets.js";
import { createSim } from "./sim.js";
import { openSheet, tabs } from "./sheet.js";
import { createVoice } from "./speech.js";
import { announce, announceAfresh } from "./spoken.js";
import { drawLost, drawStandings } from "./standings.js";
import { _ } from "./words.js";

const LATEST_SHOWN = 4;

let table, box, sim, anyFinished;
const say = createVoice(byId("speak"), () => table && announceAfresh(table));

function begin() {
  if (table.sim) sim = createSim(show);
  box = createBox(byId("box"), sim?.flip);
  sim?.wire(box.button);
  document.body.classList.add(sim ? "sim" : "real");
  for (const part of document.querySelectorAll(sim ? ".sim-only" : ".real-only")) part.hidden = false;
  byId("table").hidden = false;
}

// The reply to a click and the live feed race each other, so the older one is dropped.
function show(next, newConnection) {
  if (!newConnection && next.serial < table.serial) return;
  table = next;
  if (!box) begin();
  box.draw(table);
  if (table.sim) sim?.draw(table);
  drawStandings(table, { links: true });
  drawNames(table);
  drawSteps(sim && anyFinished === false ? table.steps ?? [] : []);
  say(announce(table));
}

const drawSteps = whenChanged((steps) => {
  byId("steps").hidden = !steps.length;
  byId("steps").lastElementChild.replaceChildren(...steps.map((step) => el("li", {}, step)));
});

async function help() {
  const topics = await api("/api/help");
  const pages = topics.map((topic) => [topic.title, topic.paragraphs.map((words) => el("p", {}, words))]);
  if (sim) pages.unshift([_("On this page"), [...byId("page-help").cloneNode(true).children]]);
  return [_("Help"), ...tabs(pages)];
}

followTable(show, drawLost);
onRecordsChange(async (isCurrent) => {
  const matches = await api("/api/matches");
  if (!isCurrent()) return;
  anyFinished = matches.length > 0;
  byId("latest").replaceChildren(matchList(matches.slice(0, LATEST_SHOWN), showReview));
  byId("latest-card").hidden = !anyFinished;
  show(table);
});
byId("help").onclick = () => openSheet(help);
byId("records").onclick = () => showRecords();
addEventListener("hashchange", () => table && show(table));
