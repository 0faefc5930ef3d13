// A real RealtimeSession, on the scripted API.

import { setTimeout as sleep } from "node:timers/promises";
import {
  OpenAIRealtimeWebSocket,
  RealtimeAgent,
  RealtimeSession,
  tool,
} from "@openai/agents-realtime";
import { attach } from "regulars/openai-realtime";
import { z } from "zod";
import { RealtimeApi } from "./realtime_api.mjs";
import { INSTRUCTIONS, RAMBLE, TOOL, TOOL_RESULT, until } from "./script.mjs";

const NO_PRICES = {
  name: "no prices",
  execute: async ({ agentOutput }) => ({ tripwireTriggered: agentOutput.includes("euros") }),
};

export class OpenAiPhone {
  constructor(script, useTool) {
    this.script = script;
    const execute = () => useTool().then(() => TOOL_RESULT);
    this.tools = [
      tool({ name: TOOL, description: "Signs in.", parameters: z.object({}), execute }),
    ];
  }

  async prepare() {
    this.api = await RealtimeApi.start(this.script);
    this.faults = this.api.faults;
    this.transport = new OpenAIRealtimeWebSocket({ url: `ws://${this.api.address}` });
  }

  newAgent(instructions) {
    return new RealtimeAgent({ name: "Reception", instructions, tools: this.tools });
  }

  async connect(call, options) {
    this.session = new RealtimeSession(this.newAgent(INSTRUCTIONS), {
      transport: this.transport,
      outputGuardrails: [NO_PRICES],
      tracingDisabled: true,
    });
    this.session.on("error", ({ error }) => this.faults.push(String(error)));
    attach(this.session, call, options);
    await this.session.connect({ apiKey: "scripted" });
  }

  greet() {
    this.transport.requestResponse({ instructions: "Greet the caller." });
  }

  type(text) {
    this.session.sendMessage(text);
  }

  async handOff(instructions) {
    await this.session.updateAgent(this.newAgent(instructions));
  }

  /** Replaces the history with an earlier conversation. */
  async restore(text) {
    const content = [{ type: "input_text", text }];
    this.session.updateHistory([{ itemId: "earlier", type: "message", role: "user", content }]);
    await until(() => this.history().some((line) => line[1] === text));
  }

  async replied(text) {
    await until(() => this.history().findLast(([role]) => role === "assistant")?.[1] === text);
    // Playback is timed by the clock, and this is long enough for a word or two.
    await sleep(text === RAMBLE ? 250 : 5);
  }

  history() {
    const messages = this.session.history.filter((item) => item.type === "message");
    return messages.map(({ role, content }) => [role, content[0]?.transcript ?? content[0]?.text]);
  }

  close() {
    this.session.close();
    this.api.close();
  }
}
