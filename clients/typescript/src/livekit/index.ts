// Memory for a LiveKit Agents session.

import { getJobContext, voice } from "@livekit/agents";
import { Speaker } from "../../gen/regulars/v1/memory_pb.js";
import type { Call } from "../call.js";
import { unanswered } from "../text.js";
import { recallInto } from "./pipeline.js";
import { RealtimeMemory } from "./realtime.js";

// LiveKit's `ParticipantKind.SIP`, which is in a package that this one does not depend on.
const SIP = 3;
const Events = voice.AgentSessionEventTypes;

interface Attached {
  call: Call;
  realtime: RealtimeMemory;
  /** Whether the latest transcript may still change. */
  midWord: boolean;
}

const sessions = new WeakMap<voice.AgentSession, Attached>();
const hooked = new WeakSet<voice.Agent>();

/** Returns a SIP caller's number, or "" for anyone else. An identity is never taken for one. */
export function phoneNumber(participant: {
  kind: number;
  attributes: Record<string, string>;
}): string {
  return participant.kind === SIP ? (participant.attributes["sip.phoneNumber"] ?? "") : "";
}

/** Gives memory to every agent of a session that has not started, and hangs up at its close. */
export function attach(session: voice.AgentSession<any>, call: Call): void {
  if (sessions.has(session)) throw new Error("this session already has a call");
  if (session.history.items.length) {
    throw new Error("attach a call before session.start(), to a new session");
  }
  const realtime = new RealtimeMemory(session, call);
  const attached = { call, realtime, midWord: false };
  sessions.set(session, attached);
  let finals: string[] = [];

  const onTurn = (speaker: Speaker, text: string, beganAt: number) => {
    call.openTurn(speaker, { beganAt })(text);
    if (speaker === Speaker.AGENT) return;
    finals = [];
    attached.midWord = false;
    void realtime.refresh();
  };
  const onTranscript = ({ transcript, isFinal, createdAt }: voice.UserInputTranscribedEvent) => {
    if (!transcript) return;
    if (isFinal && realtime.needsTranscripts) return onTurn(Speaker.CALLER, transcript, createdAt);
    call.prefetch([unanswered(call.lastSpeech()), ...finals, transcript].join(" "));
    attached.midWord = !isFinal;
    if (isFinal) finals.push(transcript);
  };
  const onItem = ({ item }: voice.ConversationItemAddedEvent) => {
    // Sent for the first agent too, before it can speak.
    if (item.type === "agent_handoff") return hook(session.currentAgent);
    const text = item.textContent ?? "";
    // Speech that is still unanswered at the close comes again, as a message.
    if (realtime.needsTranscripts && item.transcriptConfidence !== undefined) return;
    if (item.role === "user") onTurn(Speaker.CALLER, text, realtime.beganAt(item));
    if (item.role === "assistant") onTurn(Speaker.AGENT, text, item.createdAt);
  };
  const onSpeech = () => realtime.replyBegins();
  const onUserState = () => void realtime.catchUp();

  session.on(Events.UserInputTranscribed, onTranscript);
  session.on(Events.ConversationItemAdded, onItem);
  session.on(Events.SpeechCreated, onSpeech);
  session.on(Events.UserStateChanged, onUserState);
  session.once(Events.Close, () => {
    session.off(Events.UserInputTranscribed, onTranscript);
    session.off(Events.ConversationItemAdded, onItem);
    session.off(Events.SpeechCreated, onSpeech);
    session.off(Events.UserStateChanged, onUserState);
    sessions.delete(session);
    void call.hangUp();
  });
  // LiveKit ends a job's process as soon as these callbacks are done.
  getJobContext(false)?.addShutdownCallback(async () => void (await call.hangUp()));
}

/** Wraps an agent's nodes, whether LiveKit's or the app's own. */
function hook(agent: voice.Agent): void {
  if (hooked.has(agent)) return;
  hooked.add(agent);
  const onEnter = agent.onEnter.bind(agent);
  const llmNode = agent.llmNode.bind(agent);
  // The call is looked up each time, since the same agent may go on to serve another caller.
  agent.onEnter = async () => {
    await sessions.get(agent.session)?.realtime.catchUp();
    return onEnter();
  };
  agent.llmNode = async (context, tools, settings) => {
    const attached = sessions.get(agent.session);
    if (!attached) return llmNode(context, tools, settings);
    const { call, midWord } = attached;
    for (const name of Object.keys(tools.functionTools)) call.tools.add(name);
    return llmNode(await recallInto(context, call, midWord), tools, settings);
  };
}
