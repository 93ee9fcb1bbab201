// What the set-up page's cards share: requests, uploads, a question, and waiting for the box.

import { byId, el } from "/static/dom.js";
import { ask, noteLapse } from "/static/operator-session.js";
import { showSheet } from "/static/sheet.js";
import { _ } from "/static/words.js";

export const API = "/api/operator/box";

export const askBox = (route, body) => ask(`box/${route}`, body);

export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

// A name may be written from right to left, or hold marks that turn the words after it.
export const isolated = (name) => `\u2068${name}\u2069`;

// Not fetch, which can't tell how much has been sent.
export function upload(route, file, onPercent = () => {}) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `${API}/${route}`);
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = (sent) => onPercent((100 * sent.loaded) / sent.total);
    request.onloadend = () => {
      const { status, response } = request;
      if (status === 200) return resolve(response);
      const why = response ? response.error : _("The file did not arrive whole. Check the Wi-Fi, and send it again.");
      reject(Object.assign(new Error(why), { status }));
    };
    request.send(file);
  }).catch(noteLapse);
}

// The button opens the phone's own chooser. The same file may be chosen twice.
export function onFileChosen(button, input, handle) {
  button.onclick = () => input.click();
  input.onchange = () => {
    const [file] = input.files;
    input.value = "";
    if (file) handle(file);
  };
}

export function askFirst(title, warning, yes, onYes) {
  const agree = () => {
    byId("sheet").close();
    onYes();
  };
  showSheet(title, el("p", {}, warning), el("button", { class: "button brass", onclick: agree }, yes));
}

// One card takes the place of the whole page, until this is called with nothing.
export function showWaiting(title, ...lines) {
  byId("waiting").hidden = !title;
  document.body.classList.toggle("is-waiting", Boolean(title));
  byId("waiting").replaceChildren(el("h2", {}, title), ...lines.filter(Boolean).map((line) => el("p", {}, line)));
  window.scrollTo(0, 0);
}

// A GET that gives up soon, as a request to a box that has left the network only hangs.
export function tryToGet(path) {
  const reply = fetch(path).then(async (response) => ({ status: response.status, body: await response.json() }));
  return Promise.race([reply, pause(4)]).then((found) => found || {}, () => ({}));
}
