import type { Call } from "./call.js";

/** The block of a speech-to-speech model, which keeps its context and may answer at any time. */
export class LiveBlock {
  text = "";
  /** The call's `standing` when `text` was recalled. Undefined if memory could not be reached. */
  standing?: string;
  #asking?: { question: string; done: Promise<void> };

  constructor(readonly call: Call) {}

  /** Whether the app has named or verified the caller since the last good recall. */
  get outdated(): boolean {
    return this.standing !== this.call.standing;
  }

  /** Recalls for the caller's latest words. A slow answer never replaces a later one. */
  refresh(): Promise<void> {
    const question = this.call.standing + this.call.lastSpeech().words;
    if (this.#asking?.question === question) return this.#asking.done;
    const done: Promise<void> = this.call.recallAgain().then(({ block, available }) => {
      if (this.#asking?.done !== done) return this.#asking?.done;
      this.#asking = undefined;
      this.text = block;
      if (available) this.standing = this.call.standing;
      else if (this.outdated) this.standing = undefined;
    });
    this.#asking = { question, done };
    return done;
  }
}
