// Cleaning speech for sending, and normalising it for comparison.

const CLAUSE_MARKS = /[.,;:!?…](?![^\s.,;:!?…])|[¿¡"“”«»。，、]/g;
const CHARACTERS_A_QUERY = 4_000;

/** Trims the text and replaces NULs, which Postgres refuses. */
export function sendable(text: string): string {
  return text.replaceAll("\0", " ").trim();
}

/** Returns the text as a query. A long speech keeps its end, which the agent has to answer. */
export function asQuery(text: string): string {
  return sendable(text.slice(-CHARACTERS_A_QUERY));
}

export function fold(text: string): string {
  // By way of capitals, so that "ß" matches "ss".
  return tidy(text.normalize("NFKC").toUpperCase().toLowerCase().replaceAll("’", "'"));
}

/**
 * Returns the text without the case and clause punctuation that a final transcript adds. The marks
 * in "1.5" and "O-" stay.
 */
export function wording(text: string): string {
  return tidy(fold(text).replace(CLAUSE_MARKS, " "));
}

/**
 * Whether the turn is part of the query. A turn that is too long for a query does not count, since
 * its start may hold a name.
 */
export function isPartOf(query: string, turn: string): boolean {
  return turn.length <= CHARACTERS_A_QUERY && wording(query).includes(wording(turn));
}

/** Returns a name as the server matches it: without regard to case or spacing. */
export function categoryKey(name: string): string {
  return fold(name).replace(/[\s_-]+/g, "");
}

export interface Speech {
  start: number;
  words: string;
  answered: boolean;
}

/** Returns the caller's latest unbroken speech. An undefined message is anyone else's. */
export function lastSpeech(messages: (string | undefined)[]): Speech {
  const end = messages.findLastIndex((text) => text !== undefined) + 1;
  const start = messages.slice(0, end).lastIndexOf(undefined) + 1;
  return { start, words: messages.slice(start, end).join(" "), answered: end < messages.length };
}

/** Returns the caller's latest speech, or "" if it has been answered. */
export function unanswered({ words, answered }: Speech): string {
  return answered ? "" : words;
}

function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
