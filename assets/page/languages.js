// The player's language, before the program can say. The build fills this in from assets/locales.

/** @type {Record<string, { file: string, study: string, words: Record<string, string> }>} */
export const LANGUAGES = {};

/**
 * The first of these that there are messages for, whatever its region.
 * @param {readonly string[]} wanted
 */
export function firstKnown(wanted) {
  const base = (/** @type {string} */ tag) => tag.split("-")[0].toLowerCase();
  return wanted.flatMap((tag) => Object.keys(LANGUAGES).filter((known) => base(known) === base(tag)))[0] ?? "en";
}

/**
 * @param {string} language
 * @param {"file" | "study"} part
 */
export async function fetchMessages(language, part = "file") {
  const response = await fetch(LANGUAGES[language][part]);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.text();
}
