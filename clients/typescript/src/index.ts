/// <reference lib="esnext.disposable" preserve="true" />

export { Code } from "@connectrpc/connect";
export type { Call } from "./call.js";
export { Client } from "./client.js";
export { RegularsError } from "./errors.js";
export type { Logger } from "./log.js";
export type { CallOptions, ClientOptions } from "./options.js";
export type { Recollection } from "./recollection.js";
