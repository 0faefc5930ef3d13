// A scripted model that speaks OpenAI's Realtime protocol on a loopback WebSocket.

import { once } from "node:events";
import { WebSocketServer } from "ws";
import { RAMBLE, TOOL } from "./script.mjs";

const BYTES_A_MS = 48;
const MS_A_RAMBLED_WORD = 100;

export class RealtimeApi {
  /** Each has an `id`, a `role` and the `text` that the model takes from it. */
  items = [];
  session = {};
  /** What the real API would have answered with an error. */
  faults = [];
  #count = 0;
  #socket;

  static async start(script) {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    await once(server, "listening");
    return new RealtimeApi(script, server);
  }

  constructor(script, server) {
    this.script = script;
    this.server = server;
    this.address = `127.0.0.1:${server.address().port}`;
    server.on("connection", (socket) => {
      this.#socket = socket;
      socket.on("message", (data) => this.#receive(JSON.parse(data)));
    });
  }

  /** As in the real API, a reply that the model starts by itself comes before the transcript. */
  speak(text) {
    const item_id = this.#id();
    this.#send("input_audio_buffer.speech_started", { item_id, audio_start_ms: 0 });
    this.#send("input_audio_buffer.speech_stopped", { item_id, audio_end_ms: 900 });
    this.#send("input_audio_buffer.committed", { item_id });
    const content = [{ type: "input_audio", transcript: null }];
    this.#add({ id: item_id, type: "message", role: "user", content }, text);
    if (this.session.audio.input.turn_detection.create_response !== false) this.#respond();
    const transcription = "conversation.item.input_audio_transcription";
    const part = { item_id, content_index: 0 };
    return () => {
      this.#send(`${transcription}.delta`, { ...part, delta: text });
      this.#send(`${transcription}.completed`, { ...part, transcript: text });
    };
  }

  /** Settles once each side has seen what the other has sent so far. */
  async settled() {
    this.#socket.ping();
    await once(this.#socket, "pong");
  }

  close() {
    this.#socket?.close();
    this.server.close();
  }

  #receive(event) {
    const { item, item_id } = event;
    switch (event.type) {
      case "session.update":
        Object.assign(this.session, event.session);
        return this.#send("session.updated", { session: this.session });
      case "conversation.item.create": {
        if (item.id?.length > 32) this.faults.push(`the id ${item.id} is too long`);
        const text = item.output ?? item.content?.map((part) => part.text).join("") ?? "";
        return this.#add({ id: this.#id(), ...item }, text, event.previous_item_id);
      }
      case "conversation.item.delete":
        this.items.splice(this.#find(item_id), 1);
        return this.#send("conversation.item.deleted", { item_id });
      case "conversation.item.truncate":
        return this.#send("conversation.item.truncated", event);
      case "response.create":
        return this.#respond(event.response);
    }
  }

  #respond({ instructions = this.session.instructions, metadata } = {}) {
    const prompt = this.items.map(({ role, text }) => [role, text]);
    const text = this.script.answer([["system", instructions], ...prompt]);
    const response = { id: this.#id(), metadata };
    const id = this.#id();
    const output = { response_id: response.id, output_index: 0 };
    const item =
      text === TOOL
        ? { id, type: "function_call", name: TOOL, call_id: this.#id(), arguments: "{}" }
        : { id, type: "message", role: "assistant", content: [] };
    this.#send("response.created", { response: { ...response, status: "in_progress" } });
    item.status = "in_progress";
    this.#send("response.output_item.added", { ...output, item });
    this.#add(item, text);
    if (text !== TOOL) {
      const part = { ...output, item_id: id, content_index: 0 };
      const ms = text === RAMBLE ? MS_A_RAMBLED_WORD * text.split(" ").length : 1;
      const audio = Buffer.alloc(ms * BYTES_A_MS).toString("base64");
      this.#send("response.content_part.added", { ...part, part: { type: "audio" } });
      this.#send("response.output_audio_transcript.delta", { ...part, delta: text });
      this.#send("response.output_audio.delta", { ...part, delta: audio });
      this.#send("response.output_audio.done", part);
      item.content = [{ type: "output_audio", transcript: text }];
    }
    item.status = "completed";
    this.#send("response.output_item.done", { ...output, item });
    this.#send("response.done", { response: { ...response, status: "completed", output: [item] } });
  }

  #add(item, text, after) {
    let place = this.items.length;
    if (after) place = after === "root" ? 0 : this.#find(after) + 1;
    this.items.splice(place, 0, { id: item.id, role: item.role ?? "tool", text });
    const previous_item_id = this.items[place - 1]?.id ?? null;
    this.#send("conversation.item.added", { item, previous_item_id });
  }

  #find(id) {
    const place = this.items.findIndex((item) => item.id === id);
    if (place < 0) this.faults.push(`there is no item ${id}`);
    return place;
  }

  #send(type, fields) {
    this.#socket.send(JSON.stringify({ ...fields, type, event_id: this.#id() }));
  }

  #id() {
    return `id_${++this.#count}`;
  }
}
