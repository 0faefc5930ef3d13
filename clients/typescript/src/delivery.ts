// Gets a finished call to Remember. The same id and turns have one effect, so retrying is safe.

import { setTimeout as sleep } from "node:timers/promises";
import { merge } from "@bufbuild/protobuf";
import { timestampNow } from "@bufbuild/protobuf/wkt";
import { Code } from "@connectrpc/connect";
import {
  FailureCause,
  Outcome,
  type RememberRequest,
  type RememberResponse,
  RememberResponseSchema,
  type Turn,
} from "../gen/regulars/v1/memory_pb.js";
import { RegularsError } from "./errors.js";
import type { Log } from "./log.js";

export type Answer = RememberResponse | RegularsError;
export type Send = (request: RememberRequest) => Promise<Answer>;

// The server takes 8 seconds at most, so an attempt that lasts longer has a silent connection.
export const ATTEMPT_MS = 10_000;
// The most times that a call is sent to be read, since each reading may be billed.
export const MOST_READINGS = 3;
const TURNS_A_REQUEST = 5_000;
const CHARACTERS_A_REQUEST = 500_000;
const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 3_000;
// Hints to the extractor. A bad one is not worth a lost call.
const HINTS = new Map<string, "timeZone" | "language">([
  ["time_zone", "timeZone"],
  ["language", "language"],
]);
const BILLED_CAUSES = [FailureCause.TIMEOUT, FailureCause.REPLY_INVALID];
const TEMPORARY_CAUSES = [
  ...BILLED_CAUSES,
  FailureCause.MODEL_UNREACHABLE,
  FailureCause.MODEL_RATE_LIMITED,
  FailureCause.READER_DOWN,
];
// Keeping nothing of a withheld or erased caller is no fault.
const AS_INTENDED = [Outcome.REMEMBERED, Outcome.NOBODY, Outcome.ERASED];

/** Yields the request, split into consecutive parts if it is over the server's limits. */
export function* parts(request: RememberRequest): Generator<RememberRequest> {
  let turns: Turn[] = [];
  let size = 0;
  for (const turn of request.turns) {
    for (let start = 0; start < turn.text.length; start += CHARACTERS_A_REQUEST) {
      const text = turn.text.slice(start, start + CHARACTERS_A_REQUEST);
      if (turns.length === TURNS_A_REQUEST || size + text.length > CHARACTERS_A_REQUEST) {
        yield { ...request, turns };
        [turns, size] = [[], 0];
      }
      turns.push({ ...turn, text });
      size += text.length;
    }
  }
  yield { ...request, turns };
}

/** Whether the server has the call, and will read it by itself. */
export function queued(answer: Answer): boolean {
  if (answer instanceof RegularsError) return false;
  return answer.outcome === Outcome.QUEUED || Boolean(answer.failure?.willRetry);
}

/** Whether the same request may fare better later. */
export function isTemporary(answer: Answer): boolean {
  if (answer instanceof RegularsError) return answer.isTemporary;
  return TEMPORARY_CAUSES.includes(causeOf(answer)) && !queued(answer);
}

export function billed(answer: Answer): boolean {
  return !(answer instanceof RegularsError) && BILLED_CAUSES.includes(causeOf(answer));
}

/** Returns the answer's error. Undefined if the call was remembered, queued or not to be kept. */
export function errorOf(answer: Answer): RegularsError | undefined {
  if (answer instanceof RegularsError) return answer;
  if (AS_INTENDED.includes(answer.outcome) || queued(answer)) return undefined;
  if (answer.outcome === Outcome.NO_POLICY) {
    return new RegularsError(Code.FailedPrecondition, "the agent has no live policy", "NO_POLICY");
  }
  // The failure's detail is left out, since a provider may quote the call in it.
  const cause = FailureCause[causeOf(answer)] ?? "a cause that this SDK does not know";
  const code = isTemporary(answer) ? Code.Unavailable : Code.FailedPrecondition;
  return new RegularsError(code, `the call could not be read: ${cause}`, "FAILED");
}

/** Returns whether this answer means that the call is lost, and logs it if so. */
export function lost(answer: Answer, log: Log): boolean {
  const error = errorOf(answer);
  if (error) log("error", `the call was not remembered: ${error.message}`);
  return Boolean(error);
}

export async function attempt(send: Send, request: RememberRequest, log: Log): Promise<Answer> {
  const answer = await send({ ...request, sentAt: timestampNow() });
  if (!(answer instanceof RegularsError)) return answer;
  const hint = HINTS.get(answer.field);
  if (!(hint && request[hint])) return answer;
  log("error", `remembering without ${hint}: ${answer.message}`);
  request[hint] = "";
  return attempt(send, request, log);
}

/** Sends the request until the answer is final. No attempt starts once no time is `left`. */
export async function deliver(
  send: Send,
  request: RememberRequest,
  log: Log,
  left: () => number,
): Promise<Answer> {
  let readings = 0;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const answer = await attempt(send, request, log);
    if (billed(answer)) readings++;
    if (!isTemporary(answer) || readings === MOST_READINGS || !left()) return answer;
    await sleep(Math.min(left(), (pause * (1 + Math.random())) / 2));
  }
}

/** Gives `total` every operation and token of `later`, and its outcome. */
export function addTo(total: RememberResponse, later: RememberResponse): void {
  const { inputTokens = 0, outputTokens = 0 } = total.usage ?? {};
  merge(RememberResponseSchema, total, later);
  if (total.usage) {
    total.usage.inputTokens = inputTokens + (later.usage?.inputTokens ?? 0);
    total.usage.outputTokens = outputTokens + (later.usage?.outputTokens ?? 0);
  }
}

function causeOf(response: RememberResponse): FailureCause {
  return response.failure?.cause ?? FailureCause.UNSPECIFIED;
}
