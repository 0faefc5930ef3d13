import { randomUUID } from "node:crypto";
import { create } from "@bufbuild/protobuf";
import { timestampFromDate } from "@bufbuild/protobuf/wkt";
import { type Caller, CallerSchema, type Operation } from "../gen/regulars/v1/entry_pb.js";
import {
  type RememberRequest,
  RememberRequestSchema,
  type RememberResponse,
  Speaker,
} from "../gen/regulars/v1/memory_pb.js";
import { errorOf } from "./delivery.js";
import { RegularsError } from "./errors.js";
import { Handover } from "./handover.js";
import { callLog, type Log } from "./log.js";
import { type CallOptions, checkCallOptions, checkDate } from "./options.js";
import { type Memory, Recaller } from "./recaller.js";
import type { Recollection } from "./recollection.js";
import { SavedCall } from "./saved.js";
import type { Sender } from "./sender.js";
import { protect } from "./shutdown.js";
import { asQuery, sendable, type Speech, unanswered } from "./text.js";
import { type SetWords, Transcript } from "./transcript.js";

// The server would refuse a longer name, and the call with it.
const CHARACTERS_A_NAME = 200;
const RETRY_MS = 2_000;

/** @internal What a call needs from its client. */
export interface Resources {
  memory: Memory;
  connect(): Promise<unknown>;
  sender: Sender | undefined;
  hangingUp: Set<Promise<unknown>>;
  log: Log;
}

/** One call, from the greeting to the hang-up. The service's failures never throw from here. */
export class Call implements AsyncDisposable {
  readonly agent: string;
  readonly caller: Readonly<Caller>;
  readonly callId: string;
  readonly startedAt: Date;
  readonly tools: Set<string>;
  /** Why the latest verify or hang-up failed. */
  error?: RegularsError;

  readonly #resources: Resources;
  readonly #options: CallOptions;
  readonly #log: Log;
  readonly #connected: Promise<unknown>;
  readonly #transcript: Transcript;
  readonly #recaller: Recaller;
  readonly #saved: SavedCall | undefined;
  readonly #handover: Handover;
  #hangingUp?: Promise<RememberResponse | undefined>;

  /** @internal */
  constructor(resources: Resources, agent: string, options: CallOptions) {
    checkCallOptions(options);
    this.agent = agent;
    this.caller = create(CallerSchema, {
      id: options.id ?? "",
      number: options.number ?? "",
      person: options.person ?? "",
    });
    this.callId = options.callId || randomUUID();
    this.startedAt = options.startedAt ?? new Date();
    this.tools = new Set(options.tools);

    this.#resources = resources;
    this.#options = { ...options };
    this.#log = callLog(resources.log, agent, this.callId);
    this.#connected = resources.connect();
    this.#transcript = new Transcript(Boolean(options.startedAt && !options.callId));
    const address = { agent, caller: this.caller, callId: this.callId, sandbox: !!options.sandbox };
    this.#recaller = new Recaller(resources.memory, address, this.#transcript, this.#log, options);
    const sender = options.sandbox ? undefined : resources.sender;
    this.#saved = sender && new SavedCall(sender, () => this.#request(true));
    this.#handover = new Handover(resources.memory, this.#saved, this.#log);
  }

  get verified(): boolean {
    return this.#recaller.verified;
  }

  get lockedUntil(): Date | undefined {
    return this.#recaller.lockedUntil;
  }

  /** Whether hang-up left the call in the server's queue, or it is waiting in the outbox. */
  get pending(): boolean {
    return this.#handover.pending;
  }

  /** Adds the caller's words. Only these can teach a fact. */
  heard(text: string, at?: Date): void {
    this.openTurn(Speaker.CALLER, { at })(text);
  }

  /** Adds what the agent said aloud: never a prompt or the memory block. */
  said(text: string, at?: Date): void {
    this.openTurn(Speaker.AGENT, { at })(text);
  }

  /** Says who is on a shared line. The whole call is then theirs, whatever name they gave. */
  identify(name: string): void {
    const person = sendable(name).slice(0, CHARACTERS_A_NAME);
    if (person === this.caller.person) return;
    this.#recaller.identify(person);
    this.#protect();
  }

  /** Starts recalling for an interim transcript of the whole turn, and returns at once. */
  prefetch(text: string): void {
    this.#recaller.prefetcher.want(asQuery(text));
  }

  /**
   * Recalls what matters for `text`: by default, what was heard since the agent last spoke. A name
   * in words that are `interim` counts for this answer only.
   */
  async recall(text?: string, { interim = false } = {}): Promise<Recollection> {
    const query = asQuery(text ?? unanswered(this.lastSpeech()));
    await this.#connected;
    return this.#recaller.recall({ text: query, interim });
  }

  /** Whether this call has recalled a fact in that category, or containing that text. */
  remembers(text: string): boolean {
    return this.#recaller.remembers(text);
  }

  /** Checks the caller's secret, or vouches for a signed-in user. False if unreachable. */
  async verify(proof: string | { signedIn: boolean }): Promise<boolean> {
    const secret = typeof proof === "string" ? proof : proof?.signedIn === true ? undefined : "";
    const answer = await this.#recaller.verify(secret);
    this.error = answer instanceof RegularsError ? answer : undefined;
    return answer === true;
  }

  /**
   * Sends the call to Remember, once, and returns the response. It is undefined if the caller never
   * spoke, or there is no response.
   */
  hangUp(): Promise<RememberResponse | undefined> {
    if (!this.#hangingUp) {
      const { hangingUp } = this.#resources;
      const work = this.#remember().finally(() => hangingUp.delete(work));
      hangingUp.add((this.#hangingUp = work));
    }
    return this.#hangingUp;
  }

  /** Returns the request that hang-up sends, for an app that queues the calls that failed. */
  rememberRequest(): RememberRequest {
    return this.#request(false);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.hangUp();
  }

  /** @internal Keeps a turn's place, for words that come late or are cut short. */
  openTurn(speaker: Speaker, { at, beganAt }: { at?: Date; beganAt?: number } = {}): SetWords {
    checkDate("at", at);
    const setWords = this.#transcript.open(speaker, at, beganAt);
    return (text) => {
      setWords(text);
      this.#protect();
      if (speaker === Speaker.CALLER) this.#recaller.turnEnded();
      // If the caller interrupted, the prefetch was made without the words that they answer.
      else this.#recaller.prefetcher.clear();
    };
  }

  /**
   * @internal Recalls for the caller's last words, even if the agent has spoken since. Its reply
   * is left out, or the server would take those words for an answer to it.
   */
  async recallAgain(): Promise<Recollection> {
    await this.#connected;
    const { words, answered } = this.lastSpeech();
    return this.#recaller.recall({ text: asQuery(words), answered });
  }

  /** @internal */
  lastSpeech(): Speech {
    return this.#transcript.lastSpeech();
  }

  /** @internal A key for who the caller is and whether verified, which decides what is recalled. */
  get standing(): string {
    return JSON.stringify([this.caller.person, this.#recaller.speaker, this.verified]);
  }

  #request(dated: boolean): RememberRequest {
    return create(RememberRequestSchema, {
      ...this.#recaller.address,
      caller: { ...this.caller },
      turns: this.#transcript.turns(dated),
      startedAt: timestampFromDate(this.startedAt),
      timeZone: this.#options.timeZone ?? "",
      language: this.#options.language ?? "",
      tools: [...this.tools].filter((name) => name.trim()).sort(),
    });
  }

  #protect(): void {
    if (this.#saved && !this.#hangingUp && this.#transcript.callerSpoke) protect(this.#saved);
  }

  async #remember(): Promise<RememberResponse | undefined> {
    this.#recaller.prefetcher.clear();
    if (!this.#transcript.callerSpoke) return void this.#saved?.discard();
    const retryForMs = this.#options.retryForMs ?? RETRY_MS;
    const { answer, total } = await this.#handover.run(this.rememberRequest(), retryForMs);
    this.error = errorOf(answer);
    if (total.operations.length) await this.#announce(total.operations);
    return answer instanceof RegularsError ? undefined : total;
  }

  async #announce(operations: Operation[]): Promise<void> {
    try {
      await this.#options.onMemory?.(operations, this);
    } catch (thrown) {
      // Its message is left out, since it may quote a fact.
      const kind = thrown instanceof Error ? thrown.name : typeof thrown;
      this.#log("error", `onMemory threw ${kind}`);
    }
  }
}
