// gettext for the pages, as in shutbox/translation.py. Write each phrase whole, in double quotes,
// or it is not extracted. The server makes catalogue.js, in the visitor's language.

import catalogue from "./catalogue.js";

const PLACEHOLDER = /\{(\w+)\}/;

// For dates and numbers: toLocaleString(LANGUAGE). It is the page's, as the visitor's region writes it.
const { lang } = document.documentElement;
export const LANGUAGE = navigator.languages.find((tag) => tag.startsWith(`${lang}-`) && /^[\w-]+$/.test(tag)) || lang;

const parts = (phrase, values) => phrase.split(PLACEHOLDER).map((part, index) => (index % 2 ? values[part] : part));

// Marks a phrase in a table, to be translated when it is used.
export const N_ = (phrase) => phrase;

// A list of text and nodes, for a phrase whose values are elements: a link, a key, a name.
export const rich = (phrase, values = {}) => parts(catalogue.get(phrase) || phrase, values);

export const _ = (phrase, values) => rich(phrase, values).join("");

export const pgettext = (context, phrase, values = {}) => parts(catalogue.get(`${context}\x04${phrase}`) || phrase, values).join("");

// The number fills {count}.
export function ngettext(one, many, count, values = {}) {
  const plural = catalogue.get(`${one}\0${many}`);
  const form = plural ? plural.forms[plural.picks[count < 200 ? count : 100 + (count % 100)]] : count === 1 ? one : many;
  return parts(form, { count: count.toLocaleString(LANGUAGE), ...values }).join("");
}
