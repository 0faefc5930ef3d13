import { createClient } from "@connectrpc/connect";
import { MemoryService, type RememberRequest } from "../gen/regulars/v1/memory_pb.js";
import { Connection } from "./connection.js";
import {
  attempt,
  ATTEMPT_MS,
  billed,
  lost,
  parts,
  isTemporary,
  MOST_READINGS,
} from "./delivery.js";
import type { Endpoint } from "./endpoint.js";
import { RegularsError } from "./errors.js";
import { callLog, type Log } from "./log.js";
import type { Outbox } from "./outbox.js";
import type { Memory } from "./recaller.js";

// Other processes write to the same outbox, so it is looked at even when it was empty.
const PAUSE_MS = 1_000;
const LONGEST_PAUSE_MS = 5_000;
const SWEEP_MS = 60_000;

/**
 * Sends what is in an outbox, on a connection of its own, and never keeps the process alive.
 * Several processes may do so at once: each goes oldest first, and a repeat has no effect.
 */
export class Sender {
  readonly #connection: Connection;
  readonly #memory: Memory;
  readonly #readings = new Map<string, number>();
  #timer?: NodeJS.Timeout;
  #running = false;
  #busy = false;
  #pauseMs = PAUSE_MS;
  #nextSweep = 0;
  #complained = false;

  constructor(
    readonly outbox: Outbox,
    endpoint: Endpoint,
    key: string,
    readonly log: Log,
  ) {
    this.#connection = new Connection(endpoint, true);
    this.#memory = createClient(MemoryService, this.#connection.transport(key));
  }

  start(): void {
    if (this.#running) return;
    this.#running = true;
    this.hurry();
  }

  hurry(): void {
    this.#schedule(0);
  }

  stop(): void {
    this.#running = false;
    clearTimeout(this.#timer);
    this.#connection.close();
  }

  complain(failure: unknown): void {
    if (!this.#complained) this.log("error", `the outbox can't be used: ${failure}`);
    this.#complained = true;
  }

  #schedule(ms: number): void {
    clearTimeout(this.#timer);
    if (this.#running && !this.#busy) this.#timer = setTimeout(() => this.#round(), ms).unref();
  }

  async #round(): Promise<void> {
    this.#busy = true;
    try {
      await this.#sweep();
      const emptied = await this.#empty();
      this.#pauseMs = emptied ? PAUSE_MS : Math.min(2 * this.#pauseMs, LONGEST_PAUSE_MS);
    } catch (failure) {
      // A missing file was sent by another process.
      if ((failure as NodeJS.ErrnoException).code !== "ENOENT") this.complain(failure);
    }
    // The next round starts afresh, so it can't be held up by a connection that went silent.
    this.#connection.close();
    this.#busy = false;
    this.#schedule(this.#pauseMs);
  }

  async #sweep(): Promise<void> {
    if (performance.now() < this.#nextSweep) return;
    this.#nextSweep = performance.now() + SWEEP_MS;
    const count = await this.outbox.deleteExpired();
    if (count) this.log("error", `calls deleted from the outbox after 24 hours unsent: ${count}`);
  }

  /** Sends the outbox, oldest first. False if a file has to wait, and so all that follow. */
  async #empty(): Promise<boolean> {
    for (const name of await this.outbox.waiting()) {
      if (await this.outbox.expired(name)) continue;
      if (!(await this.#send(name))) return false;
      this.#readings.delete(name);
      this.outbox.delete(name);
    }
    return true;
  }

  /** Sends one file. True if it is finished with, and false if it must be tried again. */
  async #send(name: string): Promise<boolean> {
    const request = await this.outbox.read(name);
    if (!request) {
      this.log("error", "a damaged file in the outbox was deleted");
      return true;
    }
    const log = callLog(this.log, request.agent, request.callId);
    for (const part of parts({ ...request, defer: true })) {
      if (!this.#running) return false;
      const answer = await attempt((each) => this.#remember(each), part, log);
      const readings =
        (this.#readings.get(name) ?? 0) + Number(isTemporary(answer) && billed(answer));
      this.#readings.set(name, readings);
      if (isTemporary(answer) && readings < MOST_READINGS) return false;
      if (lost(answer, log)) break;
    }
    return true;
  }

  #remember(request: RememberRequest) {
    // Connect's own timer would keep the process alive, and this one does not.
    const options = { timeoutMs: 0, signal: AbortSignal.timeout(ATTEMPT_MS) };
    return this.#memory.remember(request, options).catch(RegularsError.from);
  }
}
