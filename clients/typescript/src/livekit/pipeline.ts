import { llm } from "@livekit/agents";
import type { Call } from "../call.js";
import { lastSpeech } from "../text.js";

/**
 * Returns a copy of the context with the block in it. Changing the real one would discard the
 * preemptive reply, and leave the notes in the history. The block's role is "user", since many chat
 * templates reject a second system message.
 */
export async function recallInto(
  context: llm.ChatContext,
  call: Call,
  interim: boolean,
): Promise<llm.ChatContext> {
  const { start, words, answered } = lastSpeech(context.items.map(callersWords));
  // A preemptive reply may be to "this is Mark", which goes on "'s wife".
  const { block } = await (answered ? call.recallAgain() : call.recall(words, { interim }));
  if (!block) return context;
  // Late in the context, so that the provider's cache of what precedes it holds.
  const place = words ? start : afterInstructions(context.items);
  const message = llm.ChatMessage.create({ role: "user", content: block });
  return new llm.ChatContext(context.items.toSpliced(place, 0, message));
}

function callersWords(item: llm.ChatItem): string | undefined {
  return item.type === "message" && item.role === "user" ? item.textContent : undefined;
}

function afterInstructions(items: llm.ChatItem[]): number {
  const first = items.findIndex(
    (item) =>
      item.type === "function_call" ||
      (item.type === "message" && (item.role === "user" || item.role === "assistant")),
  );
  return first < 0 ? items.length : first;
}
