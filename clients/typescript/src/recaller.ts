// What a call has been told by memory, and whom it takes the caller for.

import { create } from "@bufbuild/protobuf";
import { timestampDate } from "@bufbuild/protobuf/wkt";
import type { Client } from "@connectrpc/connect";
import type { Caller } from "../gen/regulars/v1/entry_pb.js";
import {
  type MemoryService,
  type RecallResponse,
  RecallResponseSchema,
} from "../gen/regulars/v1/memory_pb.js";
import { RegularsError } from "./errors.js";
import type { Log } from "./log.js";
import type { CallOptions } from "./options.js";
import { Prefetcher } from "./prefetch.js";
import { fallback, type Recollection, recollection } from "./recollection.js";
import { asQuery, categoryKey, fold, sendable, unanswered } from "./text.js";
import { countdown } from "./time.js";
import type { Transcript } from "./transcript.js";

const USUAL_BLOCK = 12_000;
const RECALL_MS = 200;
const VERIFY_MS = 3_000;

export type Memory = Client<typeof MemoryService>;

/** The fields with which every request names its call. */
export interface Address {
  agent: string;
  caller: Caller;
  callId: string;
  sandbox: boolean;
}

export interface Query {
  text: string;
  /** The caller has not finished saying it. */
  interim?: boolean;
  /** The agent has spoken since. */
  answered?: boolean;
}

export class Recaller {
  verified = false;
  lockedUntil?: Date;
  readonly prefetcher = new Prefetcher((text, ms) => this.#ask({ text, interim: true }, ms));

  readonly #maxCharacters: number;
  readonly #deadlineMs: number;
  #timeZone?: string;
  #lastGood = create(RecallResponseSchema);
  // The name that the server keeps for the rest of the call. Only a final turn can set it.
  #keptSpeaker = "";
  // Counts the changes of person and of verification, which outdate a request in flight.
  #changes = 0;
  readonly #toldCategories = new Set<string>();
  readonly #toldValues = new Set<string>();
  readonly #logged = new Set<string>();

  constructor(
    readonly memory: Memory,
    readonly address: Address,
    readonly transcript: Transcript,
    readonly log: Log,
    options: CallOptions,
  ) {
    this.#maxCharacters = options.maxCharacters ?? USUAL_BLOCK;
    this.#deadlineMs = options.deadlineMs ?? RECALL_MS;
    this.#timeZone = options.timeZone ?? undefined;
  }

  get speaker(): string {
    return this.#lastGood.speaker;
  }

  identify(person: string): void {
    this.address.caller.person = person;
    this.#keptSpeaker = "";
    this.prefetcher.clear();
    this.#startAfresh();
  }

  /**
   * Checks again who is speaking, since a name in unfinished words may not be in the final ones.
   */
  turnEnded(): void {
    if (this.speaker !== this.#keptSpeaker) void this.#settleSpeaker();
  }

  remembers(text: string): boolean {
    const part = fold(text);
    if (!part) return false;
    const inAValue = [...this.#toldValues].some((value) => value.includes(part));
    return inAValue || this.#toldCategories.has(categoryKey(text));
  }

  async recall(query: Query): Promise<Recollection> {
    let { interim } = query;
    const left = countdown(this.#deadlineMs);
    const changes = this.#changes;
    const early = await this.prefetcher.take(query.text, this.#deadlineMs);
    const settled = early && (interim || early.speaker === this.#keptSpeaker);
    let answer = settled ? early : await this.#ask(query, left());
    if (changes !== this.#changes) return this.recall(query);
    // The prefetched answer knows that someone else is speaking. The last good one does not.
    if (answer instanceof RegularsError && early) [answer, interim] = [early, true];
    if (answer instanceof RegularsError) {
      this.#logOnce("the turn goes on without memory", answer);
      return fallback(this.#lastGood, answer, this.#maxCharacters);
    }
    this.#noteSpeaker(answer, !interim);
    this.#lastGood = answer;
    const found = recollection(answer);
    for (const fact of found.facts) {
      this.#toldCategories.add(categoryKey(fact.category));
      this.#toldValues.add(fold(fact.value));
    }
    return found;
  }

  /** Checks the caller's secret or, without one, vouches for a signed-in user. */
  async verify(secret: string | undefined): Promise<boolean | RegularsError> {
    const signedIn = secret === undefined;
    const { person } = this.address.caller;
    // The secret is checked against whoever the caller has said they are.
    if (this.transcript.callerSpoke && !person && !signedIn) await this.#settleSpeaker();
    const { speaker } = this;
    const proof = signedIn
      ? ({ case: "signedIn", value: true } as const)
      : ({ case: "secret", value: sendable(secret) } as const);
    // Not retried, since a wrong secret sent twice would count twice toward the lock-out.
    const answer = await this.memory
      .verify({ ...this.#addressNow(), proof }, { timeoutMs: VERIFY_MS })
      .catch(RegularsError.from);
    this.prefetcher.clear();
    if (answer instanceof RegularsError) {
      this.#logOnce("the caller could not be verified", answer);
      return answer;
    }
    if (person !== this.address.caller.person || speaker !== this.speaker) return false;
    this.lockedUntil = answer.lockedUntil && timestampDate(answer.lockedUntil);
    if (!answer.verified) return false;
    this.#changes++;
    // A sign-in vouches for the line's first person, who may not be the one speaking.
    if (signedIn && speaker) await this.#settleSpeaker();
    else this.verified = true;
    return this.verified;
  }

  /**
   * Returns a copy of the address, since a request is encoded only once the connection is up, and
   * the person may change by then.
   */
  #addressNow(): Address {
    return { ...this.address, caller: { ...this.address.caller } };
  }

  async #ask(query: Query, ms: number): Promise<RecallResponse | RegularsError> {
    const left = countdown(ms);
    const request = {
      ...this.#addressNow(),
      query: query.text,
      interim: query.interim,
      context: this.transcript.context(query.text, Boolean(query.answered)),
      maxCharacters: this.#maxCharacters,
      timeZone: this.#timeZone,
    };
    const answer = await this.memory
      // Connect takes a timeout of 0 for none.
      .recall(request, { timeoutMs: Math.max(1, ms) })
      .catch(RegularsError.from);
    if (answer instanceof RegularsError && answer.field === "time_zone" && request.timeZone) {
      this.#logOnce("recalling without timeZone", answer);
      this.#timeZone = undefined;
      return this.#ask(query, left());
    }
    return answer;
  }

  /** Tells the server what has been said, so that both take the caller for the same person. */
  async #settleSpeaker(): Promise<void> {
    const changes = this.#changes;
    const text = asQuery(unanswered(this.transcript.lastSpeech()));
    const answer = await this.#ask({ text }, VERIFY_MS);
    if (answer instanceof RegularsError || changes !== this.#changes) return;
    this.#noteSpeaker(answer, true);
  }

  #noteSpeaker(answer: RecallResponse, kept: boolean): void {
    if (answer.speaker !== this.speaker) this.#startAfresh(answer.speaker);
    if (kept) this.#keptSpeaker = answer.speaker;
    this.verified = answer.verified;
  }

  /** Forgets what was known about the person who was taken to be calling. */
  #startAfresh(speaker = ""): void {
    this.#changes++;
    this.verified = false;
    this.lockedUntil = undefined;
    this.#lastGood = create(RecallResponseSchema, { speaker });
    this.#toldCategories.clear();
    this.#toldValues.clear();
  }

  /** Logs each kind of error once a call: as a warning if temporary, else as an error. */
  #logOnce(result: string, error: RegularsError): void {
    const kind = `${result}: ${error.code}`;
    if (this.#logged.has(kind)) return;
    this.#logged.add(kind);
    this.log(error.isTemporary ? "warn" : "error", `${result}: ${error.message}`);
  }
}
