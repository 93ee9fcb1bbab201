// Making elements, and asking the server. Strings only ever become text nodes.

import "./older.js";
import "./language.js";
import { _ } from "./words.js";

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);
export const el = (tag, ...rest) => fill(document.createElement(tag), ...rest);
export const svg = (tag, ...rest) => fill(document.createElementNS(SVG, tag), ...rest);

function fill(node, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value !== null && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

// A screen reader announces a live region each time that it is written to.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Wraps a drawing function so that it runs only when its arguments have changed.
export function whenChanged(draw) {
  let last;
  return (...values) => {
    const now = JSON.stringify(values);
    if (now === last) return;
    last = now;
    draw(...values);
  };
}

// Call it before a request. What it gives closes the sheet, but not one opened while the answer was awaited.
export function sheetCloser() {
  const sheet = byId("sheet");
  let same = sheet.open;
  sheet.addEventListener("close", () => (same = false), { once: true });
  return () => same && sheet.close();
}

// A failure has the `status` of the reply, or 0 if there was none.
export async function api(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  let response, reply;
  try {
    response = await fetch(path, body ? { ...post, body: JSON.stringify(body) } : {});
    reply = await response.json();
  } catch {
    throw Object.assign(new Error(_("There is no connection. Check the Wi-Fi, and try again.")), { status: 0 });
  }
  if (!response.ok) throw Object.assign(new Error(reply.error), { status: response.status });
  if (body && byId("toast")) byId("toast").replaceChildren(); // an old error must not stand beside a success
  return reply;
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

let toastTimer;
export function toast({ message }, kind = "notice") {
  byId("toast").className = `toast ${kind}`;
  byId("toast").textContent = sentence(message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 6000);
}
