// Does the cases' steps with the TypeScript SDK. `agent.py` is the same program in Python.

import { Client, Code } from "regulars";
import { Outcome } from "regulars/v1/memory_pb";
import { serve } from "./serve.mjs";

let client, call, log, announced;

const values = (operations) => operations.map((operation) => operation.entry.value);

function described(error) {
  if (!error) return null;
  const code = Code[error.code].replace(/\B[A-Z]/g, "_$&").toUpperCase();
  return `${code} ${error.reason}`.trim();
}

/** The cases use Python's names and units. */
function translated([name, value]) {
  const camel = name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  if (name === "deadline" || name === "retry_for") return [`${camel}Ms`, value * 1000];
  return [camel, name === "started_at" ? new Date(value) : value];
}

await serve({
  connect(options) {
    log = [];
    const logger = { warn: () => log.push("warning"), error: () => log.push("error") };
    client = new Client({ ...options, logger });
  },
  disconnect: () => client.close(),
  call(options) {
    announced = [];
    call = client.call("clinic", {
      ...Object.fromEntries(Object.entries(options).map(translated)),
      onMemory: (operations) => announced.push(values(operations)),
    });
  },
  heard: (text) => call.heard(text),
  said: (text) => call.said(text),
  identify: (name) => call.identify(name),
  prefetch: (text) => call.prefetch(text),
  remembers: (text) => call.remembers(text),
  verify: (secret) => call.verify(secret ?? { signedIn: true }),
  async recall(text) {
    const memory = await call.recall(text ?? undefined);
    return {
      block: memory.block,
      facts: memory.facts.map((fact) => fact.value).sort(),
      unknown_fields: memory.unknownFields,
      people: memory.people,
      speaker: memory.speaker,
      available: memory.available,
      error: described(memory.error),
    };
  },
  async hang_up() {
    const response = await call.hangUp();
    return response && { outcome: Outcome[response.outcome], kept: values(response.operations) };
  },
  state: () => ({
    verified: call.verified,
    locked: call.lockedUntil !== undefined,
    pending: call.pending,
    error: described(call.error),
    announced,
    log,
  }),
});
