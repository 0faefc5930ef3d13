import net from "node:net";
import tls from "node:tls";
import type { Transport } from "@connectrpc/connect";
import { createGrpcTransport, Http2SessionManager } from "@connectrpc/connect-node";
import type { Endpoint } from "./endpoint.js";
import { within } from "./time.js";

// How long a new connection, with its DNS look-up and TLS handshake, may hold up a first recall.
const FIRST_WAIT_MS = 1_000;
// The system's own limit is minutes, and a socket that is connecting keeps the process alive.
const CONNECT_MS = 5_000;
// Without a default, a server that has gone silent would hold its caller for ever.
const UNARY_MS = 60_000;
const LARGEST_RESPONSE = 64 * 1024 * 1024;
const KEEPALIVE = {
  // Notices a connection that a NAT or load balancer dropped without a word.
  pingIntervalMs: 60_000,
  pingTimeoutMs: 10_000,
  pingIdleConnection: true,
  idleConnectionTimeoutMs: Infinity,
};

/** One HTTP/2 connection, which opens on first use and again whenever it is lost. */
export class Connection {
  readonly #session: Http2SessionManager;
  #firstTry?: Promise<unknown>;

  /** A connection in the `background` never keeps the process alive, even during a request. */
  constructor(
    readonly endpoint: Endpoint,
    readonly background = false,
  ) {
    const createConnection = () => this.#dial();
    this.#session = new Http2SessionManager(endpoint.origin, KEEPALIVE, { createConnection });
  }

  /** Starts connecting. The result settles once the very first try is over or overdue. */
  open(): Promise<unknown> {
    const connecting = this.#session.connect();
    return (this.#firstTry ??= within(FIRST_WAIT_MS, connecting));
  }

  close(): void {
    this.#firstTry = undefined;
    this.#session.abort();
  }

  transport(key: string): Transport {
    const grpc = createGrpcTransport({
      baseUrl: this.endpoint.origin,
      sessionManager: this.#session,
      readMaxBytes: LARGEST_RESPONSE,
      interceptors: [
        (next) => (request) => {
          if (key) request.header.set("authorization", `Bearer ${key}`);
          return next(request);
        },
      ],
    });
    return {
      stream: grpc.stream,
      unary: (method, signal, timeoutMs, ...rest) =>
        grpc.unary(method, signal, timeoutMs ?? UNARY_MS, ...rest),
    };
  }

  #dial(): net.Socket {
    const { socket: target, tls: secure } = this.endpoint;
    const socket = secure
      ? tls.connect({
          ...target,
          ca: secure.ca,
          ALPNProtocols: ["h2"],
          servername: net.isIP(secure.serverName) ? undefined : secure.serverName,
          checkServerIdentity: (_, peer) => tls.checkServerIdentity(secure.serverName, peer),
        })
      : net.connect(target);
    const giveUp = () => socket.destroy(new Error("the connection took too long to open"));
    const timer = setTimeout(giveUp, CONNECT_MS).unref();
    socket.once(secure ? "secureConnect" : "connect", () => clearTimeout(timer));
    socket.unref();
    // Connect takes hold of the socket again for each request.
    if (this.background) socket.ref = () => socket;
    return socket;
  }
}
