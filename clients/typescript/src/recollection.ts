import type { Entry } from "../gen/regulars/v1/entry_pb.js";
import type { RecallResponse } from "../gen/regulars/v1/memory_pb.js";
import type { RegularsError } from "./errors.js";

const BLOCK_START = "<caller_memory>";
const BLOCK_END = "</caller_memory>";
const UNAVAILABLE =
  "Memory could not be reached for this turn, so the notes may be incomplete. " +
  "Ask the caller for anything that matters; do not assume that there is nothing.";
const UNAVAILABLE_BRIEFLY = "Memory could not be reached. Notes may be missing.";

/**
 * One turn's memory. When `available` is false, `error` says why, and the rest is what the call's
 * last good recall found: an allergy does not drop out of the prompt because one request was late.
 */
export interface Recollection {
  /** The text for the prompt. Empty when memory answered and has nothing to say. */
  block: string;
  facts: Entry[];
  lastSummary: Entry | undefined;
  openTasks: Entry[];
  unknownFields: string[];
  people: string[];
  speaker: string;
  pinnedLeftOut: number;
  degraded: boolean;
  available: boolean;
  error?: RegularsError;
}

export function recollection(response: RecallResponse): Recollection {
  return {
    block: response.block,
    facts: response.facts.flatMap((fact) => fact.entry ?? []),
    lastSummary: response.lastSummary,
    openTasks: response.openTasks,
    unknownFields: response.unknownFields,
    people: response.people,
    speaker: response.speaker,
    pinnedLeftOut: response.pinnedLeftOut,
    degraded: response.degraded,
    available: true,
  };
}

export function fallback(last: RecallResponse, error: RegularsError, most: number): Recollection {
  return { ...recollection(last), block: withWarning(last.block, most), available: false, error };
}

/**
 * Returns the block with a warning that memory could not be reached. To fit in `most` characters,
 * notes are dropped from the end, so those that say whose notes they are, and pinned ones, go last.
 */
function withWarning(block: string, most: number): string {
  const lines = block ? block.split("\n").slice(0, -1) : [BLOCK_START];
  let warned = [...lines, UNAVAILABLE, BLOCK_END].join("\n");
  for (; warned.length > most && lines.length; lines.pop()) {
    warned = [...lines, UNAVAILABLE_BRIEFLY, BLOCK_END].join("\n");
  }
  return warned;
}
