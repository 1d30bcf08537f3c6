// The page's language. A catalogue maps keys to sentences, whose {values} are filled in.

import { prefs } from "./prefs.js";

export let language = "en";
let catalogue = {};

/** This browser's choice, else the table's unless that is "auto", else one of the browser's own. */
export function wantedLanguage({ languages, language: tables }) {
  const wishes = [prefs.language, tables, ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wishes.find((wish) => languages.includes(wish)) ?? languages[0];
}

export async function speak(wanted) {
  catalogue = await (await fetch(`/static/words/${wanted}.json`)).json();
  document.documentElement.lang = language = wanted;
}

/** A sentence may come as `{one, other}`, chosen by the value `count`. */
export function t(key, values = {}, from = catalogue) {
  let sentence = from[key];
  if (sentence === undefined) {
    console.error(`No sentence for ${key}`);
    return key;
  }
  if (sentence.other)
    sentence = sentence[new Intl.PluralRules(language).select(values.count)] ?? sentence.other;
  return sentence.replace(/\{(\w+)\}/g, (_, name) => written(values[name]));
}

export const knows = (key) => key in catalogue;

const MOST_LISTED = 8;

function written(value) {
  if (typeof value === "number") return value.toLocaleString(language, { useGrouping: false });
  if (!Array.isArray(value)) return value;
  const rest = t("and-more", { count: value.length - MOST_LISTED + 1 });
  const listed = value.length > MOST_LISTED ? [...value.slice(0, MOST_LISTED - 1), rest] : value;
  return new Intl.ListFormat(language === "en" ? "en-GB" : language).format(listed);
}
