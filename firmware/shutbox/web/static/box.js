// The wooden box, drawn from a table as the server describes it. It knows no rule.

import { drawDice } from "./dice.js";
import { el, whenChanged } from "./dom.js";
import { _, pgettext } from "./words.js";

const CATS = 9;
const [WIDTH, HEIGHT] = [128, 64];
const ZOOM = 6; // the panel is drawn large and scaled down, so that its pixels stay even at any size
const FULL_SIZE_FIGURES = 3.3; // a longer score is set smaller
const NARROW = 480; // px
const BARE_ROW = Array.from({ length: 9 }, (_, index) => ({ number: index + 1, label: `${index + 1}`, open: true }));

export const catPicture = (number) => `/static/cats/cat-${((number - 1) % CATS) + 1}.svg`;

// With `onTile`, the tiles and the box's own button can be pressed.
export function createBox(root, onTile) {
  const rack = el("div", { class: "rack", role: "group", "aria-label": _("Tiles") });
  const dice = el("div", { class: "dice", role: "img" });
  const tally = el("p", { class: "tally" });
  const screen = createScreen();
  const button = onTile
    ? el("button", { class: "arcade", "aria-label": _("The box's own button: tap it, or hold it") })
    : el("div", { class: "arcade" });
  const title = el("span", {});
  const wood = el(
    "div",
    { class: "case" },
    rack,
    el("div", { class: "tray" }, dice, tally),
    el("div", { class: "console" }, screen.root, el("div", { class: "plate" }, title, button)),
  );
  root.classList.add("box");
  root.replaceChildren(wood, ruler(root));

  const buildRack = whenChanged((labels, cats) => {
    rack.replaceChildren(...labels.map((label, index) => tile(index + 1, label, cats, onTile)));
    rack.classList.toggle("cats", cats);
    rack.classList.toggle("wide", labels.length > CATS);
    title.textContent = cats ? _("Roman Cats") : _("Shut the Box");
  });
  let tumbling = false;
  const throwDice = whenChanged((faces, rolls) => drawDice(dice, faces, rolls, tumbling));
  const showTally = whenChanged((shown) => {
    const { caption = "", figure = "", working = "", tone = "" } = shown || {};
    tally.dataset.tone = tone;
    const large = el("b", { "--length": Math.max(figure.length, FULL_SIZE_FIGURES) }, figure);
    tally.replaceChildren(el("span", {}, caption), large, el("span", {}, working));
  });

  function drawTiles(tiles, cats) {
    buildRack(tiles.map((each) => each.label), cats);
    tiles.forEach((each, index) => mark(rack.children[index], each));
  }

  let lastSeen = { tiles: BARE_ROW, cats: false };

  // A box with no power keeps its tiles and dice, and only its screen goes out.
  function draw(table) {
    screen.draw(table.screen, table.status && table.status.text);
    button.classList.toggle("pressed", Boolean(table.sim && table.sim.pressed));
    if (!table.connected) {
      const lying = (each) => ({ ...each, down: table.sim ? table.sim.down.includes(each.number) : each.down });
      drawTiles(lastSeen.tiles.map(lying), lastSeen.cats);
      return showTally(null);
    }
    lastSeen = table;
    tumbling = table.tumbling;
    drawTiles(table.tiles, table.cats);
    throwDice(table.dice, table.rolls, table.match_id);
    dice.classList.toggle("own", table.own_dice && !table.dice.length);
    showTally(tumbling ? null : table.tally);
    wood.classList.toggle("shut", Boolean(table.tally) && table.tally.tone === "shut");
  }

  drawTiles(BARE_ROW, false);
  throwDice([], 0);
  return { draw, button };
}

// Tells the styles how wide the box is, as older browsers have no container queries.
function ruler(root) {
  const line = el("div");
  new ResizeObserver(() => {
    root.style.setProperty("--u", `${line.offsetWidth / 100}px`);
    root.classList.toggle("narrow", line.offsetWidth <= NARROW);
  }).observe(line);
  return line;
}

function tile(number, label, cats, onTile) {
  const front = el("span", { class: "front" }, cats && el("img", { src: catPicture(number), alt: "" }), el("span", {}, label));
  const back = el("span", { class: "back" }, el("span", {}, label));
  const leaf = el("span", { class: "leaf", "aria-hidden": "true" }, front, back);
  const kanji = /\p{Script=Han}/u.test(label);
  const length = label.length * (kanji ? 2 : 1);
  const looks = {
    class: `tile ${length > 2 ? "longer" : length > 1 && !kanji ? "long" : ""}`,
    "data-script": kanji ? "kanji" : null,
    "--number": number,
  };
  return onTile
    ? el("button", { ...looks, onclick: () => onTile(number) }, leaf)
    : el("div", { ...looks, role: "img" }, leaf);
}

function mark(node, tile) {
  for (const name of ["down", "open", "flipped", "to_lift", "misplaced", "hinted"]) node.classList.toggle(name, Boolean(tile[name]));
  const back = node.querySelector(".back");
  if (tile.taken_by) back.dataset.taker = tile.taken_by;
  else delete back.dataset.taker;
  const pressable = node.tagName === "BUTTON";
  if (pressable) node.setAttribute("aria-pressed", Boolean(tile.down));
  const notes = [
    !tile.open && pgettext("a tile", "shut"),
    tile.open && tile.down && !pressable && _("down"),
    tile.misplaced && _("out of place"),
    tile.hinted && _("hinted"),
  ];
  node.setAttribute("aria-label", [_("Tile {tile}", { tile: tile.number }), ...notes.filter(Boolean)].join(", "));
}

// The OLED's picture comes as a bit for each pixel, row by row.
function createScreen() {
  const canvas = el("canvas", { width: WIDTH * ZOOM, height: HEIGHT * ZOOM, role: "img" });
  const cover = el("p", { hidden: "" }, _("Shown only at the box"));
  const root = el("div", { class: "glass" }, canvas, cover);
  const pen = canvas.getContext("2d");

  const paint = whenChanged((picture) => {
    const bytes = atob(picture);
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.fillStyle = "#d6f1ff";
    for (let pixel = 0; pixel < bytes.length * 8; pixel++) {
      if (bytes.charCodeAt(pixel >> 3) & (0x80 >> (pixel & 7))) {
        pen.fillRect((pixel % WIDTH) * ZOOM, Math.floor(pixel / WIDTH) * ZOOM, ZOOM, ZOOM);
      }
    }
  });

  function draw(screen, text) {
    const lit = screen && screen.brightness !== "dark";
    paint(lit ? screen.picture : "");
    root.classList.toggle("dim", Boolean(lit) && screen.brightness === "dim");
    cover.hidden = !(lit && screen.private);
    canvas.setAttribute("aria-label", lit ? _("The box's screen: {text}", { text: text.join(". ") }) : _("The box's screen is dark"));
  }

  draw(null);
  return { root, draw };
}
