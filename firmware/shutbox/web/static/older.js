// What the pages use and the oldest browsers that we support lack. dom.js loads it first.

function provide(owner, name, value) {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

provide(Element.prototype, "replaceChildren", function (...children) {
  this.textContent = "";
  this.append(...children);
});
provide(Array.prototype, "at", function (index) {
  return this[index < 0 ? this.length + index : index];
});
provide(Object, "fromEntries", (pairs) => Object.assign({}, ...Array.from(pairs, ([key, value]) => ({ [key]: value }))));

// Before Safari 15.4 a <dialog> is an unknown element. base.css places one that is `.plain`.
if (!window.HTMLDialogElement) {
  const dialog = HTMLUnknownElement.prototype;
  let opener;
  Object.defineProperty(dialog, "open", {
    get() {
      return this.hasAttribute("open");
    },
  });
  provide(dialog, "showModal", function () {
    opener = document.activeElement;
    this.classList.add("plain");
    for (const [name, value] of Object.entries({ open: "", role: "dialog", "aria-modal": "true" })) this.setAttribute(name, value);
    this.onkeydown = ({ key }) => void (key === "Escape" && this.close());
    (this.querySelector("button, input, select") || this).focus();
  });
  provide(dialog, "close", function () {
    if (!this.open) return;
    this.removeAttribute("open");
    opener.focus();
    this.dispatchEvent(new Event("close"));
  });
}
