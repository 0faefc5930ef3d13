// Saves the open calls when the process is told to stop, or exits, and leaves the exit as it was.

import { isMainThread } from "node:worker_threads";
import { KEEP_MS, type State } from "./outbox.js";
import type { SavedCall } from "./saved.js";

const SIGNALS = ["SIGTERM", "SIGINT"] as const;

// The calls with caller speech that have not ended, and when each last had a turn, oldest first.
const openCalls = new Map<SavedCall, number>();
const unsaved = new Set<SavedCall>();
// Whether the end may come without warning. A worker thread hears no signals.
let exposed = !isMainThread;

/**
 * Has the call saved if the process ends. It is called on every turn, since the app may have put a
 * listener in front since the last.
 */
export function protect(call: SavedCall): void {
  openCalls.delete(call);
  openCalls.set(call, performance.now());
  for (const [other, lastTurn] of openCalls) {
    if (performance.now() - lastTurn < KEEP_MS) break;
    // An app that never hangs up must not fill the memory.
    other.end();
  }
  listen();
  // Once for all the turns that are added together.
  if (exposed && !unsaved.has(call)) {
    unsaved.add(call);
    queueMicrotask(() => {
      unsaved.delete(call);
      call.save("open");
    });
  }
}

export function unprotect(call: SavedCall): void {
  if (!openCalls.delete(call) || openCalls.size) return;
  // Later, since a signal that has come is lost if its listener goes before it is delivered.
  setTimeout(() => setImmediate(stopListeningIfIdle).unref()).unref();
}

function listen(): void {
  if (!process.listeners("exit").includes(onExit)) process.prependListener("exit", onExit);
  for (const signal of isMainThread ? SIGNALS : []) {
    // First, so that it sees the listeners that remove themselves when they run.
    if (process.listeners(signal)[0] === onSignal) continue;
    process.off(signal, onSignal).prependListener(signal, onSignal);
  }
}

function stopListeningIfIdle(): void {
  if (openCalls.size) return;
  process.off("exit", onExit);
  for (const signal of SIGNALS) process.off(signal, onSignal);
}

function onExit(): void {
  saveAll("call");
}

function onSignal(signal: NodeJS.Signals): void {
  exposed = true;
  // Some libraries end the process only if theirs is the last listener.
  process.off(signal, onSignal);
  if (!process.listenerCount(signal)) {
    saveAll("call");
    // This does not return, except in a container's first process, which ignores the signal.
    process.kill(process.pid, signal);
  }
  saveAll("open");
}

function saveAll(state: State): void {
  for (const call of openCalls.keys()) call.save(state);
}
