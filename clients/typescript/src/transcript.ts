// The turns of a call, and the parts of them that a request carries.

import { create } from "@bufbuild/protobuf";
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { Speaker, type Turn, TurnSchema } from "../gen/regulars/v1/memory_pb.js";
import { isPartOf, lastSpeech, sendable, type Speech } from "./text.js";

const TURNS_A_CONTEXT = 6;
const CHARACTERS_A_CONTEXT_TURN = 1_000;
// Bounds the work of a recall, however long the call is.
const RECENT_TURNS = 20;

/** Gives a turn its words, in place of those that it had. With none it is left out. */
export type SetWords = (text: string) => void;

interface Line {
  speaker: Speaker;
  text: string;
  at: number | undefined;
  addedAt: number;
}

export class Transcript {
  readonly #lines: Line[] = [];

  /** The turns of a call `fromThePast` were not said when they were added. */
  constructor(readonly fromThePast: boolean) {}

  get callerSpoke(): boolean {
    return this.#lines.some((line) => line.speaker === Speaker.CALLER && line.text);
  }

  /** Makes room for a turn: at the end, or before the turns that began after `beganAt`. */
  open(speaker: Speaker, at?: Date, beganAt?: number): SetWords {
    const line = { speaker, text: "", at: at?.getTime(), addedAt: beganAt ?? Date.now() };
    const before = this.#lines.findLastIndex((other) => other.addedAt <= (beganAt ?? Infinity));
    this.#lines.splice(before + 1, 0, line);
    return (text) => {
      line.text = sendable(text);
    };
  }

  /** Returns the turns that have words. Ask for them `dated` for a call that will arrive late. */
  turns(dated = false): Turn[] {
    return this.#spoken().map(({ speaker, text, addedAt, at }) => {
      if (dated && !this.fromThePast) at ??= addedAt;
      const when = at === undefined ? undefined : timestampFromMs(at);
      return create(TurnSchema, { speaker, text, at: when });
    });
  }

  lastSpeech(): Speech {
    const recent = this.#spoken(RECENT_TURNS);
    return lastSpeech(recent.map((line) => (isCallers(line) ? line.text : undefined)));
  }

  /** Returns the turns before those of the query, and so before the agent's reply if `answered`. */
  context(query: string, answered: boolean): Turn[] {
    const recent = this.#spoken(RECENT_TURNS);
    if (answered) recent.length = recent.findLastIndex(isCallers) + 1;
    const last = recent.findLastIndex((line) => !(isCallers(line) && isPartOf(query, line.text)));
    return recent
      .slice(0, last + 1)
      .slice(-TURNS_A_CONTEXT)
      .map(({ speaker, text }) => create(TurnSchema, { speaker, text: ends(text) }));
  }

  #spoken(most = Infinity): Line[] {
    return this.#lines.slice(-most).filter((line) => line.text);
  }
}

function isCallers(line: Line): boolean {
  return line.speaker === Speaker.CALLER;
}

/**
 * Shortens a long turn to its start, where a name would be, and its end, which is what the next
 * turn answers.
 */
function ends(text: string): string {
  const half = CHARACTERS_A_CONTEXT_TURN / 2;
  return text.length <= 2 * half ? text : `${text.slice(0, half)} ${text.slice(-half)}`;
}
