import { setTimeout as sleep } from "node:timers/promises";

export const INSTRUCTIONS = "You are the receptionist. Our doctors are Dr. Vega and Dr. Osei.";
export const TOOL = "sign_in";
export const TOOL_RESULT = "Signed in. The chart says shellfish.";
// A reply that is still playing when the caller speaks again.
export const RAMBLE = Array.from({ length: 200 }, (_, place) => `word${place}`).join(" ");

/** What a scripted model says next, and what it was shown. A prompt is a list of [role, text]. */
export class Script {
  replies = [];
  prompts = [];

  answer(prompt) {
    this.prompts.push(prompt);
    return this.replies.shift() ?? "Noted.";
  }
}

export async function until(condition) {
  for (const end = Date.now() + 30_000; !condition(); await sleep(5)) {
    if (Date.now() > end) throw new Error(`still false: ${condition}`);
  }
}
