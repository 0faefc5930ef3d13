import type { RememberRequest } from "../gen/regulars/v1/memory_pb.js";
import { parts } from "./delivery.js";
import { type State, TOUCH_MS } from "./outbox.js";
import type { Sender } from "./sender.js";
import { unprotect } from "./shutdown.js";

/** One call's file in the outbox. */
export class SavedCall {
  #name?: string;
  #touching?: NodeJS.Timeout;
  #ended = false;

  constructor(
    readonly sender: Sender,
    readonly request: () => RememberRequest,
  ) {}

  get waiting(): boolean {
    return this.#ended && this.#name !== undefined && this.sender.outbox.has(this.#name);
  }

  /** Brings the copy of the open call up to date, if the disk allows. */
  save(state: State): void {
    if (this.#ended) return;
    const { outbox } = this.sender;
    try {
      this.#replace(outbox.write(this.request(), Date.now(), state));
    } catch (failure) {
      this.sender.complain(failure);
    }
    this.#touching ??= setInterval(() => this.#name && outbox.touch(this.#name), TOUCH_MS).unref();
  }

  /** Ends the call, and leaves the rest of it to be sent. Throws if the disk refuses. */
  async release(endedAt: number, partsSent: number): Promise<void> {
    const whole = this.request();
    const turns = [...parts(whole)].slice(partsSent).flatMap((part) => part.turns);
    try {
      this.#replace(this.sender.outbox.write({ ...whole, turns }, endedAt, "call"));
    } catch (failure) {
      // A copy from before the disk filled is better than none.
      if (!this.#name) throw failure;
    }
    this.end();
    if (this.#name) await this.sender.outbox.flush(this.#name);
  }

  /** Ends the call, with nothing left to send. */
  discard(): void {
    this.#replace(undefined);
    this.end();
  }

  /** Ends the call, and leaves its file as it is for whoever sends the outbox. */
  end(): void {
    this.#ended = true;
    clearInterval(this.#touching);
    unprotect(this);
  }

  #replace(name: string | undefined): void {
    if (this.#name) this.sender.outbox.delete(this.#name);
    this.#name = name;
  }
}
