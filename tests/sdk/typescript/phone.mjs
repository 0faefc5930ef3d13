// Makes one call after another through a framework, as `test_adapters.py` asks.

import { Client } from "regulars";
import {
  AppendingPhone,
  PipelinePhone,
  RealtimePhone,
  TranscribedPhone,
} from "./livekit_phone.mjs";
import { OpenAiPhone } from "./openai_phone.mjs";
import { RAMBLE, Script, TOOL, until } from "./script.mjs";
import { serve } from "./serve.mjs";

const PHONES = {
  "livekit-pipeline": [PipelinePhone],
  "livekit-realtime": [RealtimePhone],
  "livekit-appending": [AppendingPhone],
  "livekit-transcribed": [TranscribedPhone],
  openai: [OpenAiPhone],
  "openai-waiting": [OpenAiPhone, { waitForTranscript: true }],
};
let client, call, script, phone, waits, toolPerson;

/** Has the model give these replies, and returns the prompt of the last. */
async function exchange(replies, start) {
  replies = replies.map((reply) => ({ RAMBLE, TOOL })[reply] ?? reply);
  script.replies.push(...replies);
  await start();
  await until(() => !script.replies.length);
  await phone.replied(replies.at(-1));
  return script.prompts.at(-1);
}

/** Lets the events that are on their way to or from the scripted API arrive. */
async function settle() {
  await phone.api?.settled();
}

await serve({
  async dial(kind, connection, options) {
    const [Phone, adapterOptions] = PHONES[kind];
    client = new Client({ ...connection, logger: { warn() {}, error: console.error } });
    call = client.call("clinic", options);
    script = new Script();
    waits = adapterOptions?.waitForTranscript;
    toolPerson = undefined;
    phone = new Phone(script, async () =>
      toolPerson ? call.identify(toolPerson) : call.verify({ signedIn: true }),
    );
    await phone.prepare();
    await phone.connect(call, adapterOptions);
    if (phone.api) await until(() => phone.api.session.instructions);
  },
  greet: (reply) => exchange([reply], () => phone.greet()),
  type: (text, ...replies) => exchange(replies, () => phone.type(text)),
  transcribe: (text, final) => phone.transcribe(text, final),
  async say(text, ...replies) {
    if (!phone.api) return exchange(replies, () => phone.say(text));
    let transcribe;
    const prompt = await exchange(replies, async () => {
      await settle();
      transcribe = phone.api.speak(text);
      await settle();
      // Late enough for a reply that does not wait to get ahead of it.
      if (waits) setTimeout(transcribe, 100);
    });
    if (!waits) transcribe();
    await settle();
    return prompt;
  },
  /** What a realtime model would see if it answered now. */
  context: () => [
    ["system", phone.api.session.instructions],
    ...phone.api.items.map(({ role, text }) => [role, text]),
  ],
  toolIdentifies: (name) => void (toolPerson = name),
  handOff: (instructions) => phone.handOff(instructions),
  restore: (text) => phone.restore(text),
  history: () => phone.history(),
  dropLine: () => phone.api.close(),
  /** Never hangs up the call itself: that is the adapter's job. */
  async close() {
    await phone.close();
    await client.close();
    return phone.faults;
  },
});
