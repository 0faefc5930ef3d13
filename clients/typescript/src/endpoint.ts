// Where the server is, and how to reach it safely.

import { readFileSync } from "node:fs";
import { BlockList, isIP } from "node:net";
import type { ClientOptions } from "./options.js";

const DEFAULT_ADDRESS = "127.0.0.1:50051";
const YES = ["1", "true", "t", "yes", "y", "on"];
const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

export interface Endpoint {
  address: string;
  socket: { path: string } | { host: string; port: number };
  /** What requests are addressed to. */
  origin: string;
  tls?: { ca?: Buffer; serverName: string };
}

export function setting(name: string): string {
  return process.env[`REGULARS_${name}`]?.trim() ?? "";
}

export function resolveEndpoint(options: ClientOptions): Endpoint {
  let address = options.address || setting("ADDRESS");
  let ca = options.tlsCa || setting("TLS_CA");
  if (!address) {
    // These are the settings of a server on this machine, so its certificate is trusted.
    address = reachable(setting("LISTEN") || DEFAULT_ADDRESS);
    ca ||= setting("TLS_CERT");
  }
  const socket = parse(address);
  const host = "path" in socket ? "localhost" : socket.host;
  const plaintext = isLoopback(host) || YES.includes(setting("ALLOW_PLAINTEXT").toLowerCase());
  const authority = "path" in socket ? host : address;
  if (!(options.tls ?? (ca || !plaintext))) {
    return { address, socket, origin: `http://${authority}` };
  }
  const serverName = options.tlsServerName || setting("TLS_SERVER_NAME") || host;
  const tls = { ca: ca ? readFileSync(ca) : undefined, serverName };
  return { address, socket, origin: `https://${authority}`, tls };
}

/** Returns the address to dial. A server that listens everywhere is reached on loopback. */
function reachable(listen: string): string {
  return listen.replace(/^(0\.0\.0\.0)?:(?=\d+$)/, "127.0.0.1:").replace(/^\[::]:/, "[::1]:");
}

function parse(address: string): Endpoint["socket"] {
  if (address.startsWith("unix:")) return { path: address.replace(/^unix:(\/\/)?/, "") };
  const [, ipv6, name, port = "443"] = /^(?:\[(.+)]|([^:/@\s]+))(?::(\d+))?$/.exec(address) ?? [];
  const host = ipv6 ?? name;
  if (!host || !URL.canParse(`http://${address}`)) {
    throw new TypeError("the address is HOST:PORT or unix:PATH, not a URL");
  }
  return { host, port: Number(port) };
}

function isLoopback(host: string): boolean {
  const version = isIP(host);
  if (!version) return host.toLowerCase() === "localhost";
  return LOOPBACK.check(host, version === 6 ? "ipv6" : "ipv4");
}
