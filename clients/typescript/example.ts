// Two calls from one number, the second recalling the first. It needs REGULARS_KEY, and an agent
// "clinic" whose published policy remembers allergies.
import { randomUUID } from "node:crypto";
import { timestampNow } from "@bufbuild/protobuf/wkt";
import { ConnectError, createClient } from "@connectrpc/connect";
import { createGrpcTransport } from "@connectrpc/connect-node";
import { MemoryService, Outcome, Speaker } from "./gen/regulars/v1/memory_pb.js";

// Beyond loopback use https, or the key travels in clear.
const baseUrl = process.env.REGULARS_URL ?? "http://127.0.0.1:50051";
const memory = createClient(MemoryService, createGrpcTransport({ baseUrl }));
const headers = { authorization: `Bearer ${process.env.REGULARS_KEY}` };
const line = { agent: "clinic", caller: { number: "+34600123456" } };

// At hang-up. Sending the same callId and turns again is safe.
const { outcome } = await memory.remember(
  {
    ...line,
    callId: randomUUID(),
    startedAt: timestampNow(),
    turns: [
      { speaker: Speaker.AGENT, text: "Do you have any allergies?" },
      { speaker: Speaker.CALLER, text: "I'm allergic to penicillin." },
    ],
  },
  { headers, timeoutMs: 12_000 },
);
if (outcome !== Outcome.REMEMBERED) throw new Error(`Not remembered: ${Outcome[outcome]}`);

// On each turn of the next call. A live agent allows about 200 ms, and goes on without memory.
try {
  const query = "Can I take antibiotics?";
  const { facts } = await memory.recall({ ...line, query }, { headers, timeoutMs: 2_000 });
  for (const { entry } of facts) console.log(`${entry?.category}: ${JSON.stringify(entry?.value)}`);
} catch (error) {
  console.error(`Memory is unavailable: ${ConnectError.from(error).message}`);
}
