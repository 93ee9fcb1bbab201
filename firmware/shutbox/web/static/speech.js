// Speaks the game aloud, in the page's language. A browser allows that only after a press.

import { LANGUAGE } from "./words.js";

// `everything` gives the words for the whole table. The result is a function that says some words.
export function createVoice(button, everything) {
  let on = false;

  function say(words) {
    if (!on || !words) return;
    // A quick player must not be left listening to old news, so at most one phrase waits.
    if (speechSynthesis.pending) speechSynthesis.cancel();
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: LANGUAGE }));
  }

  button.hidden = !window.speechSynthesis;
  button.onclick = () => {
    on = !on;
    button.setAttribute("aria-pressed", on);
    speechSynthesis.cancel();
    say(everything());
  };
  return say;
}
