// The folder in which calls wait for the server, one file each. Writing is synchronous, since a
// process that is exiting runs nothing else.

import { createHash, randomBytes } from "node:crypto";
import fs from "node:fs";
import { lstat, open, readdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { fromBinary, toBinary } from "@bufbuild/protobuf";
import type { Caller } from "../gen/regulars/v1/entry_pb.js";
import { type RememberRequest, RememberRequestSchema } from "../gen/regulars/v1/memory_pb.js";
import { setting } from "./endpoint.js";
import type { Log } from "./log.js";

export const KEEP_MS = 24 * 60 * 60 * 1_000;
// Node has no file locks, so a process keeps touching the copy of a call that it still has.
export const TOUCH_MS = 2_000;
const ABANDONED_MS = 15_000;
const OFF = ["off", "0", "false", "no", "none"];
const FOLDER_NAME = /^[0-9a-f]{32}$/;
const FILE_NAME = /^\d{20}-[0-9a-f]{16}\.(call|open|part)$/;
// Enough to tell lines apart, and the same with or without a country code.
const DIGITS_COMPARED = 7;

/** A file's state. A "call" is ready to send, and an "open" one only once it is abandoned. */
export type State = "call" | "open";

/** Returns the folder that holds every outbox, or undefined if there is to be no outbox. */
export function outboxRoot(given: string | undefined, log: Log): string | undefined {
  const name = given?.trim() ?? setting("OUTBOX");
  if (OFF.includes(name.toLowerCase()) || process.platform === "win32") return undefined;
  try {
    if (name) return resolve(name.replace(/^~(?=\/|$)/, homedir));
    const state = process.env.XDG_STATE_HOME ?? "";
    return resolve(isAbsolute(state) ? state : join(homedir(), ".local/state"), "regulars/outbox");
  } catch {
    log("error", "there is no outbox, since this user has no home: set REGULARS_OUTBOX");
    return undefined;
  }
}

/** The calls for one address and key. */
export class Outbox {
  #callers = new Map<string, string[]>();
  // Files that are finished with, but that the disk would not delete.
  readonly #undeleted = new Set<string>();

  private constructor(readonly path: string) {}

  static of(root: string, address: string, key: string): Outbox {
    // Not the Python SDK's folder, where only a file lock tells an open call from a finished one.
    const hash = createHash("sha256").update(`node\n${address}\n${key}`).digest("hex");
    return new Outbox(join(root, hash.slice(0, 32)));
  }

  /** Adds a file, whole or not at all, and returns its name. Names sort by `time`. */
  write(request: RememberRequest, time: number, state: State): string {
    for (const folder of [dirname(this.path), this.path]) {
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      checkPrivate(folder, fs.lstatSync(folder));
    }
    fs.chmodSync(this.path, 0o700);
    const order = String(Math.round(time * 1_000)).padStart(20, "0");
    const stem = `${order}-${randomBytes(8).toString("hex")}`;
    const part = join(this.path, `${stem}.part`);
    try {
      fs.writeFileSync(part, toBinary(RememberRequestSchema, request), { flag: "wx", mode: 0o600 });
      fs.renameSync(part, join(this.path, `${stem}.${state}`));
    } finally {
      fs.rmSync(part, { force: true });
    }
    return `${stem}.${state}`;
  }

  /** Makes a file outlive a power cut, where the file system can. */
  async flush(name: string): Promise<void> {
    for (const path of [join(this.path, name), this.path]) {
      const file = await open(path).catch(ignore);
      await file?.sync().catch(ignore);
      await file?.close().catch(ignore);
    }
  }

  touch(name: string): void {
    fs.utimes(join(this.path, name), new Date(), new Date(), ignore);
  }

  has(name: string): boolean {
    return !this.#undeleted.has(name) && fs.existsSync(join(this.path, name));
  }

  /** Returns the names of the files that are ready to send, oldest first. */
  async waiting(): Promise<string[]> {
    const ready = [];
    for (const name of await this.#names()) {
      const abandoned = name.endsWith(".open") && (await this.#age(name)) > ABANDONED_MS;
      if (abandoned || name.endsWith(".call")) ready.push(name);
    }
    return ready;
  }

  /** Whether a waiting call may be from this caller. */
  async hasCallFrom(caller: Caller | undefined): Promise<boolean> {
    const callers = new Map<string, string[]>();
    for (const name of await this.waiting().catch(() => [])) {
      const known = this.#callers.get(name);
      callers.set(name, known ?? marks((await this.read(name).catch(ignore))?.caller));
    }
    this.#callers = callers;
    const waiting = new Set([...callers.values()].flat());
    return marks(caller).some((mark) => waiting.has(mark));
  }

  /** Returns the request in a file, or undefined if the file is damaged. */
  async read(name: string): Promise<RememberRequest | undefined> {
    const data = await readFile(join(this.path, name));
    try {
      return fromBinary(RememberRequestSchema, data);
    } catch {
      return undefined;
    }
  }

  delete(name: string): void {
    try {
      fs.rmSync(join(this.path, name), { force: true });
    } catch {
      this.#undeleted.add(name);
    }
  }

  async expired(name: string): Promise<boolean> {
    return (await this.#age(name)) > KEEP_MS;
  }

  /** Deletes the expired files of every outbox under the same root, and returns how many. */
  async deleteExpired(): Promise<number> {
    const root = dirname(this.path);
    const folders = await readdir(root).catch(() => []);
    let deleted = 0;
    for (const path of folders.filter((name) => FOLDER_NAME.test(name)).map((n) => join(root, n))) {
      const outbox = path === this.path ? this : new Outbox(path);
      for (const name of await outbox.#names().catch(() => [])) {
        if (!(await outbox.expired(name))) continue;
        outbox.delete(name);
        deleted++;
      }
    }
    return deleted;
  }

  async #names(): Promise<string[]> {
    if (!fs.existsSync(this.path)) return [];
    for (const folder of [dirname(this.path), this.path]) checkPrivate(folder, await lstat(folder));
    const names = await readdir(this.path);
    return names.filter((name) => FILE_NAME.test(name) && !this.#undeleted.has(name)).sort();
  }

  async #age(name: string): Promise<number> {
    const status = await lstat(join(this.path, name)).catch(ignore);
    return status ? Date.now() - status.mtimeMs : 0;
  }
}

function checkPrivate(path: string, status: fs.Stats): void {
  if (status.isSymbolicLink()) throw new Error(`${path} is a symbolic link`);
  if (status.uid !== process.geteuid?.()) throw new Error(`${path} belongs to another user`);
}

function marks(caller: Caller | undefined): string[] {
  const id = caller?.id.trim();
  const digits = caller?.number.normalize("NFKC").replace(/\D/g, "").slice(-DIGITS_COMPARED);
  return [...(id ? [`id ${id}`] : []), ...(digits ? [`number ${digits}`] : [])];
}

function ignore(): undefined {}
