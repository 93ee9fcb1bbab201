// The operator's sign-in, and how each card of the page reports what was done.

import { api, byId, el, sentence } from "./dom.js";
import { _ } from "./words.js";

const whenSignedIn = [];
const whenSignedOut = [];

// Each page has an empty form for this, with any words of its own.
byId("login").prepend(
  el("h2", {}, _("Sign in")),
  el("input", { name: "username", value: "operator", autocomplete: "username", hidden: "" }),
  el("p", { id: "login-problem", class: "notice", role: "alert" }),
  el("label", {}, _("The operator's password"), " ", el("input", { id: "password", type: "password", autocomplete: "current-password", required: "" })),
  el("button", { class: "button brass" }, _("Sign in")),
);

export const signedIn = () => !byId("desk").hidden;
export const onSignIn = (load) => whenSignedIn.push(load);
export const onSignOut = (forget) => whenSignedOut.push(forget);

// The desk is only hidden, so that whatever was typed into it is still there afterwards.
function showDesk(shown, reason = "") {
  byId("login").hidden = shown;
  byId("desk").hidden = byId("sign-out").hidden = !shown;
  byId("login-problem").textContent = sentence(reason);
  if (shown) return whenSignedIn.forEach((load) => load());
  byId("sheet").close();
  byId("password").focus();
}

export function noteLapse(error) {
  if (error.status === 401 && signedIn()) {
    showDesk(false, _("Your sign-in has run out. Sign in again: what you had typed is still here, but is not saved yet."));
  }
  throw error;
}

export const ask = (route, body) => api(`/api/operator/${route}`, body).catch(noteLapse);

// The page shows one outcome at a time, so an old error never stands beside a success.
export function report(line, words = "", tone = "") {
  for (const each of document.querySelectorAll(".outcome, .toast")) each.replaceChildren();
  line.className = `outcome ${tone}`;
  line.textContent = sentence(words);
  if (words) line.scrollIntoView({ block: "nearest" });
}

// An event handler that does `work`, and reports the words that it returns, or else its error.
export const action = (line, work) => async (event) => {
  event?.preventDefault();
  report(line);
  try {
    const words = await work();
    if (words) report(line, words);
  } catch (error) {
    if (error.status !== 401) report(line, error.message, "failed");
  }
};

export async function begin() {
  byId("login").onsubmit = async (event) => {
    event.preventDefault();
    try {
      await ask("login", { password: byId("password").value });
      byId("password").value = "";
      showDesk(true);
    } catch (error) {
      byId("login-problem").textContent = sentence(error.message);
    }
  };
  byId("sign-out").onclick = action(document.querySelector(".outcome"), async () => {
    await ask("logout", {});
    whenSignedOut.forEach((forget) => forget());
    showDesk(false);
  });
  const { signed_in, closed } = await ask("login").catch((error) => ({ closed: error.message }));
  showDesk(Boolean(signed_in), closed ?? "");
}
