// The set-up page: who is let in, and which of its cards they see.

import { api, byId } from "/static/dom.js";
import { begin, onSignIn, report } from "/static/operator-session.js";
import { showLeague } from "./league.js";
import { showForm } from "./setup-form.js";
import { showUpdate } from "./setup-update.js";
import { showGuests } from "./setup-upkeep.js";

async function showAll({ service, admitted, on_hotspot }) {
  byId("no-service").hidden = service;
  for (const card of ["update", "check", "power"]) byId(card).hidden = !service;
  // A new box's first visitor sees the form alone.
  byId("upkeep").hidden = admitted;
  if (!service) return;
  try {
    const box = await showForm(on_hotspot);
    if (admitted && !box.has_operator) return;
    byId("upkeep").hidden = false;
    await showGuests(box.wifi);
  } catch (error) {
    if (error.status === 401) return;
    report(byId("form-problem"), error.message, "failed");
    byId("upkeep").hidden = false; // a box whose game has stopped needs these most
  }
  await showLeague().catch(() => {});
  showUpdate().catch(() => {}); // it goes on for as long as an update does
  const linked = location.hash && byId(location.hash.slice(1));
  if (linked) linked.scrollIntoView();
}

async function start() {
  const access = await api("/api/operator/box/access").catch(() => ({ service: true, admitted: false }));
  byId("to-operator").hidden = access.admitted;
  if (access.admitted) {
    byId("desk").hidden = false;
    showAll(access);
  } else {
    onSignIn(() => showAll(access));
    begin();
  }
}

start();
