import { randomBytes } from "node:crypto";
import type { RealtimeClientMessage, RealtimeTransportLayer } from "@openai/agents-realtime";
import type { Call } from "../call.js";
import { LiveBlock } from "../live-block.js";

const ID_PREFIX = "regulars_";

/**
 * Keeps one block in the conversation, as a "user" message before the caller's latest turn.
 * Instructions would not do, since a handoff or a single response may replace them.
 */
export class BlockItem {
  readonly #block: LiveBlock;
  #shown?: { id: string; text: string };
  // The other items of the conversation, in order.
  #items: { id: string; role?: string }[] = [];

  constructor(
    call: Call,
    readonly transport: RealtimeTransportLayer,
  ) {
    this.#block = new LiveBlock(call);
  }

  async refresh(): Promise<void> {
    await this.#block.refresh();
    this.show();
  }

  show(): void {
    const { text } = this.#block;
    if (this.transport.status !== "connected" || text === (this.#shown?.text ?? "")) return;
    const old = this.#shown;
    // The API takes ids of up to 32 characters.
    this.#shown = text ? { id: ID_PREFIX + randomBytes(10).toString("hex"), text } : undefined;
    if (this.#shown) {
      const content = [{ type: "input_text", text }];
      const latest = this.#items.findLastIndex((item) => item.role === "user");
      this.transport.sendEvent({
        type: "conversation.item.create",
        event_id: this.#shown.id,
        previous_item_id: this.#items[latest - 1]?.id ?? "root",
        item: { id: this.#shown.id, type: "message", role: "user", content },
      });
    }
    if (old) this.transport.sendEvent({ type: "conversation.item.delete", item_id: old.id });
  }

  read(event: RealtimeClientMessage): void {
    switch (event.type) {
      case "conversation.item.added":
        if (event.item.id.startsWith(ID_PREFIX)) break;
        this.#items.push({ id: event.item.id, role: event.item.role });
        break;
      case "conversation.item.deleted":
        this.#items = this.#items.filter((item) => item.id !== event.item_id);
        if (event.item_id !== this.#shown?.id) break;
        // The app has cleared or trimmed the history.
        this.#shown = undefined;
        this.#items = [];
        this.show();
        break;
      case "error":
        // Its place may have been deleted meanwhile. The next recall adds it again.
        if (event.error?.event_id === this.#shown?.id) this.#shown = undefined;
        break;
      case "input_audio_buffer.speech_started":
        if (this.#block.outdated) void this.refresh();
        break;
      case "conversation.item.input_audio_transcription.completed":
        void this.refresh();
        break;
    }
  }
}
