// A real AgentSession, with a scripted model and a speaker that plays nothing.

import { initializeLogger, llm, stt, voice } from "@livekit/agents";
import { realtime } from "@livekit/agents-plugin-openai";
import { AudioFrame } from "@livekit/rtc-node";
import { attach } from "regulars/livekit";
import { RealtimeApi } from "./realtime_api.mjs";
import { INSTRUCTIONS, RAMBLE, TOOL, TOOL_RESULT, until } from "./script.mjs";

initializeLogger({ pretty: false, level: "error" });

const LONG_SECONDS = 10;

/** Short audio is over at once, and long audio plays until it is cut off. */
class Speaker extends voice.AudioOutput {
  seconds = 0;

  async captureFrame(frame) {
    await super.captureFrame(frame);
    if (!this.seconds) this.onPlaybackStarted(Date.now());
    this.seconds += frame.samplesPerChannel / frame.sampleRate;
  }

  flush() {
    super.flush();
    if (this.seconds < LONG_SECONDS) this.#finish({ interrupted: false });
  }

  clearBuffer() {
    this.#finish({ interrupted: true, synchronizedTranscript: "word0 word1" });
  }

  #finish(how) {
    if (this.seconds) this.onPlaybackFinished({ playbackPosition: 0.2, ...how });
    this.seconds = 0;
  }
}

class LiveKitPhone {
  speaker = new Speaker();
  faults = [];

  constructor(script, useTool) {
    this.script = script;
    const execute = () => useTool().then(() => TOOL_RESULT);
    this.tools = { [TOOL]: llm.tool({ description: "Signs the caller in.", execute }) };
  }

  async prepare() {
    this.session = new voice.AgentSession(this.models());
    this.session.output.audio = this.speaker;
    this.session.on("error", ({ error }) => this.faults.push(String(error.error ?? error)));
  }

  async connect(call) {
    attach(this.session, call);
    await this.session.start({ agent: this.newAgent(INSTRUCTIONS) });
  }

  greet() {
    this.session.generateReply({ instructions: "Greet the caller." });
  }

  type(text) {
    this.session.generateReply({ userInput: text });
  }

  async handOff(instructions) {
    const agent = this.newAgent(instructions);
    await new Promise((entered) => {
      agent.onEnter = async () => entered();
      this.session.updateAgent(agent);
    });
  }

  /** Waits until the reply is over, or is playing if it is a long one. */
  async replied(text) {
    if (text === RAMBLE) return until(() => this.speaker.seconds >= LONG_SECONDS);
    await until(() => this.history().findLast(([role]) => role === "assistant")?.[1] === text);
    await until(() => this.session.agentState === "listening");
  }

  newEars() {
    return new ReadableStream({ start: (controller) => (this.ears = controller) });
  }

  /** Has speech-to-text hear these words. */
  async transcribe(text, final = true) {
    await until(() => this.ears);
    const words = { text, language: "en", startTime: 0, endTime: 0, confidence: 1 };
    const rest = final ? ["FINAL_TRANSCRIPT", "END_OF_SPEECH"] : ["INTERIM_TRANSCRIPT"];
    for (const type of ["START_OF_SPEECH", ...rest]) {
      this.ears.enqueue({ type: stt.SpeechEventType[type], alternatives: [words] });
    }
  }

  history() {
    return lines(this.session.history);
  }

  close() {
    return this.session.close();
  }
}

/** Nothing is left to its default, since the defaults call LiveKit's cloud. */
function offline(turnDetection) {
  const endpointing = { minDelay: 0, maxDelay: 0 };
  return { vad: null, turnHandling: { turnDetection, endpointing, interruption: { mode: "vad" } } };
}

/** Stands in for a job, since there is no room without a LiveKit server. */
export function standInJob(caller) {
  const shutdownCallbacks = [];
  return {
    job: { id: "job", enableRecording: false },
    shutdownCallbacks,
    addShutdownCallback: (callback) => shutdownCallbacks.push(callback),
    simulationContext: () => undefined,
    connect: async () => {},
    waitForParticipant: async () => caller,
  };
}

function lines(context) {
  return context.items.flatMap((item) => {
    if (item.type === "message") return [[item.role, item.textContent]];
    return item.type === "function_call_output" ? [["tool", item.output]] : [];
  });
}

export class PipelinePhone extends LiveKitPhone {
  models() {
    return { llm: new voice.testing.FakeLLM(), stt: new stt.testing.FakeSTT(), ...offline("stt") };
  }

  /** Its nodes are the app's own, as they often are. */
  newAgent(instructions) {
    const phone = this;
    class Receptionist extends voice.Agent {
      async sttNode() {
        return phone.newEars();
      }

      async llmNode(context) {
        const text = phone.script.answer(lines(context));
        if (text !== TOOL) return ReadableStream.from([text]);
        const toolCall = llm.FunctionCall.create({ callId: "1", name: TOOL, args: "{}" });
        const delta = { role: "assistant", toolCalls: [toolCall] };
        return ReadableStream.from([{ id: "1", delta }]);
      }

      async ttsNode(stream) {
        let text = "";
        for await (const part of stream) text += part;
        const samples = text === RAMBLE ? 8_000 * LONG_SECONDS : 80;
        return ReadableStream.from([new AudioFrame(new Int16Array(samples), 8_000, 1, samples)]);
      }
    }
    return new Receptionist({ instructions, tools: this.tools });
  }

  say(text) {
    return this.transcribe(text);
  }
}

/** LiveKit's own OpenAI plugin, against the scripted API. */
export class RealtimePhone extends LiveKitPhone {
  async prepare() {
    this.api = await RealtimeApi.start(this.script);
    this.faults = this.api.faults;
    await super.prepare();
  }

  models() {
    const baseURL = `http://${this.api.address}/v1`;
    const model = new realtime.RealtimeModel({ apiKey: "scripted", baseURL });
    return { llm: model, ...offline("realtime_llm") };
  }

  newAgent(instructions) {
    return new voice.Agent({ instructions, tools: this.tools });
  }

  async close() {
    await super.close();
    this.api.close();
  }
}

/** A model that can't take anything back, as Gemini Live can't. */
export class AppendingPhone extends RealtimePhone {
  models() {
    const models = super.models();
    models.llm.capabilities.messageTruncation = false;
    return models;
  }
}

/** A model that gives no transcript, with speech-to-text beside it. */
export class TranscribedPhone extends RealtimePhone {
  models() {
    const models = super.models();
    models.llm.capabilities.userTranscription = false;
    return { ...models, stt: new stt.testing.FakeSTT() };
  }

  newAgent(instructions) {
    const agent = super.newAgent(instructions);
    agent.sttNode = async () => this.newEars();
    return agent;
  }
}
