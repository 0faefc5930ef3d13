// Leaves a finished call with the server, or else in the outbox, in its caller's order.

import { setTimeout as sleep } from "node:timers/promises";
import { create } from "@bufbuild/protobuf";
import { Code } from "@connectrpc/connect";
import type { Caller } from "../gen/regulars/v1/entry_pb.js";
import {
  type RememberRequest,
  type RememberResponse,
  RememberResponseSchema,
} from "../gen/regulars/v1/memory_pb.js";
import { addTo, type Answer, ATTEMPT_MS, deliver, lost, parts, queued } from "./delivery.js";
import { RegularsError } from "./errors.js";
import type { Log } from "./log.js";
import type { Memory } from "./recaller.js";
import type { SavedCall } from "./saved.js";
import { countdown } from "./time.js";

const OUTBOX_CHECK_MS = 50;

export class Handover {
  #queued = false;

  constructor(
    readonly memory: Memory,
    readonly saved: SavedCall | undefined,
    readonly log: Log,
  ) {}

  get pending(): boolean {
    return this.#queued || Boolean(this.saved?.waiting);
  }

  /**
   * Gives the call to the server, or else to the outbox. Returns the last answer, and the `total`
   * of the responses to all parts.
   */
  async run(
    request: RememberRequest,
    retryForMs: number,
  ): Promise<{ answer: Answer; total: RememberResponse }> {
    const total = create(RememberResponseSchema);
    const endedAt = performance.timeOrigin + performance.now();
    const left = countdown(retryForMs);
    if (await this.#behindEarlierCall(request.caller, left)) {
      const answer = new RegularsError(Code.Unavailable, "an earlier call is still in the outbox");
      if (await this.#keep(answer, endedAt, 0)) return { answer, total };
    }
    const send = (part: RememberRequest) =>
      this.memory.remember(part, { timeoutMs: ATTEMPT_MS }).catch(RegularsError.from);
    let answer: Answer = total;
    for (const [sent, part] of [...parts(request)].entries()) {
      // The rest of a queued call would only wait behind its start.
      answer = await deliver(send, { ...part, defer: this.#queued }, this.log, left);
      if (!(answer instanceof RegularsError)) addTo(total, answer);
      else if (answer.isTemporary && (await this.#keep(answer, endedAt, sent)))
        return { answer, total };
      if (lost(answer, this.log)) break;
      if (queued(answer) && !this.#queued) {
        this.#queued = true;
        this.log("warn", "the server has queued the call, and will read it later");
      }
    }
    this.saved?.discard();
    return { answer, total };
  }

  /** Waits while time is `left` for this caller's calls to leave the outbox. True if any remain. */
  async #behindEarlierCall(caller: Caller | undefined, left: () => number): Promise<boolean> {
    const sender = this.saved?.sender;
    if (!(await sender?.outbox.hasCallFrom(caller))) return false;
    sender?.hurry();
    while (left()) {
      await sleep(OUTBOX_CHECK_MS);
      if (!(await sender?.outbox.hasCallFrom(caller))) return false;
    }
    return true;
  }

  /** Leaves what the server has not taken in the outbox, if it can. */
  async #keep(error: RegularsError, endedAt: number, partsSent: number): Promise<boolean> {
    if (!this.saved) return false;
    try {
      await this.saved.release(endedAt, partsSent);
    } catch (failure) {
      this.log("error", `the outbox could not take the call: ${failure}`);
      return false;
    }
    this.log("warn", `the call is in the outbox, and will be sent later: ${error.message}`);
    return true;
  }
}
