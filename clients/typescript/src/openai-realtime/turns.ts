// Gives the call what was said aloud. Items that the app adds to the history are never read.

import type { RealtimeClientMessage } from "@openai/agents-realtime";
import { Speaker } from "../../gen/regulars/v1/memory_pb.js";
import type { Call } from "../call.js";
import { unanswered } from "../text.js";
import { within } from "../time.js";
import type { SetWords } from "../transcript.js";

const TRANSCRIPT_WAIT_MS = 2_000;
// Ordinary speech, for a reply whose whole audio did not come through this process.
const MS_A_CHARACTER = 65;
const PCM_BYTES_A_MS = 48;
const G711_BYTES_A_MS = 8;

interface Heard {
  setWords: SetWords;
  soFar: string;
  arrived(): void;
}

interface Reply {
  setWords: SetWords;
  text: string;
  audioMs: number;
  complete: boolean;
  playingSince?: number;
}

export class Turns {
  /** Settles when the caller's latest speech has its transcript, or that is overdue. */
  transcribed: Promise<unknown> = Promise.resolve();
  readonly #heard = new Map<string, Heard>();
  readonly #replies = new Map<string, Reply>();
  #bytesAMs = PCM_BYTES_A_MS;
  #transcribing = true;

  constructor(readonly call: Call) {}

  read(event: RealtimeClientMessage): void {
    const heard = this.#heard.get(event.item_id);
    switch (event.type) {
      case "session.updated":
        return this.#configure(event.session);
      case "input_audio_buffer.committed":
        return this.#expect(event.item_id);
      case "conversation.item.input_audio_transcription.delta":
        if (!heard) return;
        heard.soFar += event.delta ?? "";
        return this.call.prefetch(`${unanswered(this.call.lastSpeech())} ${heard.soFar}`);
      case "conversation.item.input_audio_transcription.completed":
      case "conversation.item.input_audio_transcription.failed":
        heard?.setWords(event.transcript ?? "");
        heard?.arrived();
        return void this.#heard.delete(event.item_id);
      case "conversation.item.added":
        // A response that is out of band adds no item, and the caller never hears it.
        return event.item.role === "assistant" ? this.#open(event.item.id) : undefined;
      default:
        return this.#readReply(event);
    }
  }

  /** Stops waiting for transcripts, and cuts a reply that is still playing where it has got to. */
  stop(): void {
    for (const heard of this.#heard.values()) heard.arrived();
    for (const [id, { playingSince }] of this.#replies) {
      if (playingSince !== undefined) this.#cut(id, performance.now() - playingSince);
    }
  }

  #configure(session: RealtimeClientMessage): void {
    for (const { name } of session.tools ?? []) if (name) this.call.tools.add(name);
    const g711 = ["audio/pcmu", "audio/pcma"].includes(session.audio?.output?.format?.type);
    this.#bytesAMs = g711 ? G711_BYTES_A_MS : PCM_BYTES_A_MS;
    this.#transcribing = session.audio?.input?.transcription !== null;
  }

  /** Keeps a place for the caller's turn now, since its transcript may come after the reply. */
  #expect(id: string): void {
    if (!this.#transcribing) return;
    const setWords = this.call.openTurn(Speaker.CALLER);
    const arrival = new Promise<void>((arrived) => {
      this.#heard.set(id, { setWords, soFar: "", arrived });
    });
    this.transcribed = within(TRANSCRIPT_WAIT_MS, arrival);
  }

  #open(id: string): void {
    if (this.#replies.has(id)) return;
    const setWords = this.call.openTurn(Speaker.AGENT);
    this.#replies.set(id, { setWords, text: "", audioMs: 0, complete: false });
  }

  #readReply(event: RealtimeClientMessage): void {
    if (event.type === "output_audio_buffer.started") {
      // Over SIP and WebRTC the audio goes another way, and only its start is announced.
      const latest = [...this.#replies.values()].at(-1);
      if (latest) latest.playingSince ??= performance.now();
    }
    const reply = this.#replies.get(event.item_id ?? event.item?.id);
    if (!reply) return;
    switch (event.type) {
      case "response.output_audio.delta":
        reply.playingSince ??= performance.now();
        reply.audioMs += Buffer.byteLength(event.delta, "base64") / this.#bytesAMs;
        break;
      case "response.output_audio_transcript.delta":
      case "response.output_text.delta":
        reply.text += event.delta;
        break;
      case "response.output_item.done":
        reply.complete = event.item.status === "completed";
        if (reply.complete) reply.setWords(reply.text);
        break;
      case "conversation.item.truncated":
        this.#cut(event.item_id, event.audio_end_ms);
        break;
    }
  }

  /**
   * Cuts a reply down to the words that were played. The API does not say which those were, so the
   * words are taken to be evenly spaced.
   */
  #cut(id: string, playedMs: number): void {
    const reply = this.#replies.get(id);
    if (!reply) return;
    this.#replies.delete(id);
    const { text, audioMs, complete } = reply;
    // The transcript runs ahead of audio that is still being made.
    const wholeMs = (complete && audioMs) || Math.max(audioMs, text.length * MS_A_CHARACTER);
    const played = audioMs ? Math.min(playedMs, audioMs) : playedMs;
    reply.setWords(wholeWords(text, (text.length * played) / wholeMs));
  }
}

function wholeWords(text: string, length: number): string {
  const words = new Intl.Segmenter(undefined, { granularity: "word" }).segment(text);
  return text.slice(0, words.containing(Math.round(length))?.index);
}
