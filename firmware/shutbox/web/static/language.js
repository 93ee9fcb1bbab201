// The switch at the foot of every page. Each language goes by its own name, so anyone finds theirs.

import { languages } from "./catalogue.js";

const A_YEAR = 365 * 24 * 3600;
const IDLE_AFTER = 8000; // then a TV hides the switch, until its pointer moves

// By a reload, as that keeps the page's address and a phone's right to pick players.
function pick(event, code) {
  event.preventDefault();
  document.cookie = `shutbox_language=${code}; path=/; max-age=${A_YEAR}; samesite=lax`;
  const address = new URL(location.href);
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
  location.reload();
}

function link([code, name]) {
  const lang = code.replace("_", "-");
  const node = Object.assign(document.createElement("a"), { href: `?lang=${code}`, lang, textContent: name });
  if (lang === document.documentElement.lang) node.setAttribute("aria-current", "true");
  node.onclick = (event) => pick(event, code);
  return node;
}

if (languages.length > 1) {
  const footer = Object.assign(document.createElement("footer"), { className: "languages" });
  footer.setAttribute("translate", "no");
  footer.append(...languages.map(link));
  document.body.append(footer);

  let timer;
  const stir = () => {
    footer.classList.remove("idle");
    clearTimeout(timer);
    timer = setTimeout(() => footer.classList.add("idle"), IDLE_AFTER);
  };
  addEventListener("pointermove", stir);
  stir();
}
