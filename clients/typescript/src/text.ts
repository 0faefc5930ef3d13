// Speech as it can be sent, and when two wordings count as the same.

const CLAUSE_MARKS = /[.,;:!?…](?![^\s.,;:!?…])|[¿¡"“”«»。，、]/g;
const CHARACTERS_A_QUERY = 4_000;

/** Postgres refuses a NUL. */
export function sendable(text: string): string {
  return text.replaceAll("\0", " ").trim();
}

/** The end of a long speech is what the agent has to answer. */
export function asQuery(text: string): string {
  return sendable(text.slice(-CHARACTERS_A_QUERY));
}

export function fold(text: string): string {
  // By way of capitals, so that "ß" matches "ss".
  return tidy(text.normalize("NFKC").toUpperCase().toLowerCase().replaceAll("’", "'"));
}

/** Without the case and clause punctuation that a final transcript adds. "1.5" and "O-" stay. */
export function wording(text: string): string {
  return tidy(fold(text).replace(CLAUSE_MARKS, " "));
}

/** A turn that is too long for a query is not part of one, since its start may hold a name. */
export function isPartOf(query: string, turn: string): boolean {
  return turn.length <= CHARACTERS_A_QUERY && wording(query).includes(wording(turn));
}

/** As the server matches names: without regard to case or spacing. */
export function categoryKey(name: string): string {
  return fold(name).replace(/[\s_-]+/g, "");
}

export interface Speech {
  start: number;
  words: string;
  answered: boolean;
}

/** The caller's latest unbroken speech. An undefined message is anyone else's. */
export function lastSpeech(messages: (string | undefined)[]): Speech {
  const end = messages.findLastIndex((text) => text !== undefined) + 1;
  const start = messages.slice(0, end).lastIndexOf(undefined) + 1;
  return { start, words: messages.slice(start, end).join(" "), answered: end < messages.length };
}

/** The caller's latest speech, if nobody has answered it. */
export function unanswered({ words, answered }: Speech): string {
  return answered ? "" : words;
}

function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
