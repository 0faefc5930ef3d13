import { type llm, log, type voice } from "@livekit/agents";
import type { Call } from "../call.js";
import { LiveBlock } from "../live-block.js";

interface Joined {
  /** The agent's own instructions. */
  instructions: string;
  send(instructions: string): Promise<void>;
  shown: { text: string; standing?: string };
}

/**
 * Keeps the block at the end of a realtime model's instructions. It does nothing in a pipeline.
 * As a message, the block would race with LiveKit's own updates, which replace the whole context.
 */
export class RealtimeMemory {
  readonly #block: LiveBlock;
  readonly #joined = new WeakMap<llm.RealtimeSession, Joined>();
  readonly #saidBy = new Map<string, number>();

  constructor(
    readonly session: voice.AgentSession,
    readonly call: Call,
  ) {
    this.#block = new LiveBlock(call);
  }

  /** Whether the caller's words come only from speech-to-text, which LiveKit leaves out. */
  get needsTranscripts(): boolean {
    return this.#model?.realtimeModel.capabilities.userTranscription === false;
  }

  /** Dates the turns that are being answered, since their transcripts may come after the reply. */
  replyBegins(): void {
    this.#join();
    for (const { id } of this.#model?.chatCtx.items ?? []) {
      if (!this.#saidBy.has(id)) this.#saidBy.set(id, Date.now() - 1);
    }
  }

  beganAt(message: llm.ChatMessage): number {
    return Math.min(message.createdAt, this.#saidBy.get(message.id) ?? Infinity);
  }

  /** Hooks the current model, which a handoff may have replaced. */
  #join(): void {
    const model = this.#model;
    if (!model || this.#joined.has(model)) return;
    const generateReply = model.generateReply.bind(model);
    const joined: Joined = {
      instructions: String(this.session.currentAgent.instructions),
      send: model.updateInstructions.bind(model),
      shown: { text: "" },
    };
    this.#joined.set(model, joined);
    model.updateInstructions = (instructions) => {
      joined.instructions = instructions;
      return this.#send(joined);
    };
    model.generateReply = async (instructions, options) => {
      await this.refresh();
      return generateReply(instructions, options);
    };
  }

  /** Recalls for the caller's latest words, and gives the model the result. */
  async refresh(): Promise<void> {
    if (!this.#model) return;
    await this.#block.refresh();
    await this.#show();
  }

  /** Recalls only if the model has no block for the person who is now speaking. */
  catchUp(): Promise<void> {
    return this.#block.outdated ? this.refresh() : this.#show();
  }

  get #model(): llm.RealtimeSession | undefined {
    return this.session._activity?.realtimeLLMSession;
  }

  async #show(): Promise<void> {
    this.#join();
    const model = this.#model;
    const joined = model && this.#joined.get(model);
    if (!joined) return;
    for (const name of Object.keys(model.tools.functionTools)) this.call.tools.add(name);
    const { text, standing } = this.#block;
    if (text === joined.shown.text) return;
    // A model that can't take anything back, such as Gemini Live, keeps every block it is given.
    const replaces = model.realtimeModel.capabilities.messageTruncation;
    if (!replaces && joined.shown.text && standing === joined.shown.standing) return;
    try {
      await this.#send(joined);
    } catch (error) {
      log().warn({ error }, "the realtime model did not take the caller's memory");
    }
  }

  #send(joined: Joined): Promise<void> {
    const { text, standing } = this.#block;
    joined.shown = { text, standing };
    return joined.send(text ? `${joined.instructions}\n\n${text}` : joined.instructions);
  }
}
