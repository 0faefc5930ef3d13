// Recalls on interim transcripts, so that the answer is there when the turn ends.

import { setTimeout as sleep } from "node:timers/promises";
import type { RecallResponse } from "../gen/regulars/v1/memory_pb.js";
import { RegularsError } from "./errors.js";
import { wording } from "./text.js";
import { within } from "./time.js";

const PAUSE_MS = 100;
const TIMEOUT_MS = 1_000;
// An older answer could miss a correction or an erasure.
const FRESH_MS = 3_000;

type Answer = RecallResponse | RegularsError;

/** Sends prefetches one at a time, with a pause after each and the newest wording next. */
export class Prefetcher {
  #wanted?: string;
  #guess?: { wording: string; sentAt: number; answer: Promise<Answer> };
  #working = false;

  constructor(readonly ask: (query: string, timeoutMs: number) => Promise<Answer>) {}

  want(query: string): void {
    this.#wanted = query;
    if (!this.#working) void this.#work();
  }

  /** Returns the prefetched answer to these very words, if there is one. It is given once. */
  async take(query: string, timeoutMs: number): Promise<RecallResponse | undefined> {
    const asked = this.#answerTo(query);
    this.clear();
    const answer = asked && (await within(timeoutMs, asked));
    return answer instanceof RegularsError ? undefined : answer;
  }

  clear(): void {
    this.#wanted = this.#guess = undefined;
  }

  #answerTo(query: string): Promise<Answer> | undefined {
    const guess = this.#guess;
    const fresh = guess && performance.now() - guess.sentAt < FRESH_MS;
    return fresh && guess.wording === wording(query) ? guess.answer : undefined;
  }

  async #work(): Promise<void> {
    this.#working = true;
    while (this.#wanted !== undefined && !this.#answerTo(this.#wanted)) {
      const answer = this.ask(this.#wanted, TIMEOUT_MS);
      this.#guess = { wording: wording(this.#wanted), sentAt: performance.now(), answer };
      this.#wanted = undefined;
      await answer;
      await sleep(PAUSE_MS, undefined, { ref: false });
    }
    this.#working = false;
  }
}
