// The sheet that opens over a page, which must have a <dialog id="sheet">.

import { byId, el, toast } from "./dom.js";
import { onRecordsChange } from "./live.js";
import { _ } from "./words.js";

const sheet = byId("sheet");
let redraw = null; // of the open sheet, if it follows the records
let drawings = 0;
let pickedTab = 0;

// Shows a title and some nodes, and leaves them as they are.
export function showSheet(title, ...content) {
  drawings += 1;
  redraw = null;
  fill(title, content);
}

// Shows the [title, ...nodes] that `draw` gives, and draws again whenever the records change.
export async function openSheet(draw) {
  const drawing = ++drawings;
  pickedTab = 0;
  try {
    const [title, ...content] = await draw();
    if (drawing !== drawings) return;
    redraw = draw;
    fill(title, content);
  } catch (error) {
    toast(error);
  }
}

// A row of buttons, and under it the page of the one that is pressed.
export function tabs(pages) {
  const body = el("div", { class: "stack" });
  const buttons = pages.map(([title], index) => el("button", { class: "button", onclick: () => pick(index) }, title));
  function pick(picked) {
    pickedTab = picked;
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", index === picked));
    body.replaceChildren(...pages[picked][1]);
  }
  pick(pickedTab < pages.length ? pickedTab : 0);
  return [el("div", { class: "row" }, buttons), body];
}

function fill(title, content) {
  const close = el("button", { class: "button", onclick: () => sheet.close() }, _("Close"));
  const focused = document.activeElement; // such as a field that is being typed in
  sheet.replaceChildren(el("header", {}, el("h2", { id: "sheet-title" }, title), close), ...content);
  if (sheet.open) (sheet.contains(focused) ? focused : close).focus({ preventScroll: true });
  else sheet.showModal();
}

onRecordsChange(async () => {
  if (!sheet.open || !redraw) return;
  const drawing = ++drawings;
  const drawn = await redraw().catch((error) => error);
  if (drawing !== drawings || !sheet.open) return;
  if (drawn.status === 404) return sheet.close(); // what it showed has been removed
  if (drawn instanceof Error) return;
  const { scrollTop } = sheet;
  fill(drawn[0], drawn.slice(1));
  sheet.scrollTop = scrollTop;
});

sheet.addEventListener("mousedown", ({ target, clientX: x, clientY: y }) => {
  const edge = sheet.getBoundingClientRect();
  const outside = x < edge.left || x > edge.right || y < edge.top || y > edge.bottom;
  if (outside && target === sheet) sheet.close();
});
