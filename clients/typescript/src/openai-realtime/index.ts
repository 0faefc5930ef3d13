// Memory for a session of the OpenAI Realtime agents SDK.

import type { RealtimeSession } from "@openai/agents-realtime";
import type { Call } from "../call.js";
import { BlockItem } from "./block.js";
import { answerAfterTranscripts, holdReplies } from "./replies.js";
import { Turns } from "./turns.js";

export interface AttachOptions {
  /**
   * Holds each reply until the caller's words are transcribed, so that the block is for those very
   * words. Without it the model answers at once, with the block of the turn before.
   */
  waitForTranscript?: boolean;
}

const attached = new WeakSet<object>();

/** Gives memory to a session that has not connected, and hangs up when it disconnects. */
export function attach<Context>(
  session: RealtimeSession<Context>,
  call: Call,
  { waitForTranscript = false }: AttachOptions = {},
): void {
  const { transport } = session;
  if (attached.has(transport)) throw new Error("this session already has a call");
  if (transport.status !== "disconnected") throw new Error("attach a call before connect()");
  attached.add(transport);

  const turns = new Turns(call);
  const block = new BlockItem(call, transport);
  // The first listener, so that a turn is known of before its reply is asked for.
  transport.on("*", (event) => {
    turns.read(event);
    block.read(event);
  });
  const ready = async () => {
    if (waitForTranscript) await turns.transcribed;
    await block.refresh();
  };
  const reply = holdReplies(transport, ready);
  if (waitForTranscript) answerAfterTranscripts(transport, reply);
  hearTypedMessages(session, call);

  let connected = false;
  let over = false;
  const connect = transport.connect.bind(transport);
  transport.connect = async (options) => {
    // Another caller could be given this one's notes.
    if (over) throw new Error("this session's call has ended: make a new session");
    await block.refresh();
    await connect(options);
    connected = true;
    block.show();
  };
  transport.on("connection_change", (status) => {
    if (status !== "disconnected" || !connected) return;
    over = true;
    turns.stop();
    void call.hangUp();
  });
}

/**
 * Adds typed messages to the call as the caller's words. It skips a guardrail's feedback, which the
 * SDK also sends as a message, straight after announcing it.
 */
function hearTypedMessages<Context>(session: RealtimeSession<Context>, call: Call): void {
  const sendMessage = session.sendMessage.bind(session);
  let feedback = false;
  session.on("guardrail_tripped", () => {
    feedback = true;
    queueMicrotask(() => (feedback = false));
  });
  session.sendMessage = (message, data) => {
    const parts = typeof message === "string" ? [{ text: message }] : message.content;
    if (!feedback) call.heard(parts.map((part) => ("text" in part ? part.text : "")).join(" "));
    sendMessage(message, data);
  };
}
