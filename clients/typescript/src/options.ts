import type { Operation } from "../gen/regulars/v1/entry_pb.js";
import type { Call } from "./call.js";
import type { Logger } from "./log.js";

/** The options of a client. What is not given comes from the REGULARS_* variables. */
export interface ClientOptions {
  /** HOST:PORT or unix:PATH. */
  address?: string;
  key?: string;
  /** Whether to use TLS. Beyond loopback it is used unless this is false. */
  tls?: boolean;
  /** The PEM file of a private authority. */
  tlsCa?: string;
  tlsServerName?: string;
  /** The folder in which calls wait for a server that is out of reach, or "off". */
  outbox?: string;
  /** Where warnings and errors go. The default is `console`. */
  logger?: Logger;
}

/** The options of a call. With no `id` and no usable `number` the caller is nobody. */
export interface CallOptions {
  number?: string | null;
  id?: string | null;
  person?: string | null;
  /** The call's id. Give it again, with `startedAt`, to continue a chat thread. */
  callId?: string;
  startedAt?: Date;
  timeZone?: string;
  language?: string;
  /** Tool names, which no entry may mention. */
  tools?: string[];
  /** The length limit of the block. The default is 12,000. */
  maxCharacters?: number;
  /** How long a recall may take. The default is 200. */
  deadlineMs?: number;
  /** After this long, hang-up starts no new attempt. The default is 2,000. */
  retryForMs?: number;
  /** Called once if anything was written at hang-up. */
  onMemory?: (operations: Operation[], call: Call) => unknown;
  sandbox?: boolean;
}

type Names<Options> = Record<keyof Options, unknown>;

export const CLIENT_OPTIONS: Names<ClientOptions> = {
  address: true,
  key: true,
  tls: true,
  tlsCa: true,
  tlsServerName: true,
  outbox: true,
  logger: true,
};

const CALL_OPTIONS: Names<CallOptions> = {
  number: true,
  id: true,
  person: true,
  callId: true,
  startedAt: true,
  timeZone: true,
  language: true,
  tools: true,
  maxCharacters: true,
  deadlineMs: true,
  retryForMs: true,
  onMemory: true,
  sandbox: true,
};

const SMALLEST_BLOCK = 100;
// A longer timer fires at once, and the API's integers end here too.
const LARGEST_NUMBER = 2 ** 31 - 1;

/**
 * Throws on an unknown option. In plain JavaScript a mistyped `number` would otherwise make every
 * caller nobody, with no error.
 */
export function checkNames(what: string, options: object, known: object): void {
  if (typeof options !== "object") throw new TypeError(`${what} takes an object of options`);
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(known, name));
  if (unknown) throw new TypeError(`${what} has no option "${unknown}"`);
}

export function checkCallOptions(options: CallOptions): void {
  checkNames("call()", options, CALL_OPTIONS);
  for (const name of ["number", "id", "person", "callId", "timeZone", "language"] as const) {
    if (typeof (options[name] ?? "") !== "string") throw new TypeError(`${name} is a string`);
  }
  if (!Array.isArray(options.tools ?? [])) throw new TypeError("tools is an array of names");
  checkDate("startedAt", options.startedAt);
  checkNumber("maxCharacters", options.maxCharacters, SMALLEST_BLOCK);
  checkNumber("deadlineMs", options.deadlineMs, 1);
  checkNumber("retryForMs", options.retryForMs, 0);
}

export function checkDate(name: string, date: Date | undefined): void {
  if (date !== undefined && !(date instanceof Date && Number.isFinite(date.getTime()))) {
    throw new TypeError(`${name} is a valid Date`);
  }
}

function checkNumber(name: string, value: number | undefined, least: number): void {
  if (value === undefined) return;
  if (!Number.isInteger(value) || value < least || value > LARGEST_NUMBER) {
    throw new RangeError(`${name} is a whole number from ${least} to ${LARGEST_NUMBER}`);
  }
}
