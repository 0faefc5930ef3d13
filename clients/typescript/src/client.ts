import { type Client as Typed, Code, createClient } from "@connectrpc/connect";
import { ActivityService } from "../gen/regulars/v1/activity_pb.js";
import { ConnectionService } from "../gen/regulars/v1/connection_pb.js";
import { ContactService } from "../gen/regulars/v1/contact_pb.js";
import { MemoryService } from "../gen/regulars/v1/memory_pb.js";
import { PolicyService } from "../gen/regulars/v1/policy_pb.js";
import { WebhookService } from "../gen/regulars/v1/webhook_pb.js";
import { WorkspaceService } from "../gen/regulars/v1/workspace_pb.js";
import { Call, type Resources } from "./call.js";
import { Connection } from "./connection.js";
import { resolveEndpoint, setting } from "./endpoint.js";
import { RegularsError } from "./errors.js";
import { logTo } from "./log.js";
import { type CallOptions, checkNames, CLIENT_OPTIONS, type ClientOptions } from "./options.js";
import { Outbox, outboxRoot } from "./outbox.js";
import { Sender } from "./sender.js";

/** A client of the server. It connects on first use. Keep one for the life of the process. */
export class Client implements AsyncDisposable {
  readonly address: string;
  readonly tls: boolean;
  readonly memory: Typed<typeof MemoryService>;
  readonly policy: Typed<typeof PolicyService>;
  readonly contacts: Typed<typeof ContactService>;
  readonly activity: Typed<typeof ActivityService>;
  readonly workspace: Typed<typeof WorkspaceService>;
  readonly connections: Typed<typeof ConnectionService>;
  readonly webhooks: Typed<typeof WebhookService>;

  readonly #connection: Connection;
  readonly #resources: Resources;

  constructor(options: ClientOptions = {}) {
    checkNames("Client", options, CLIENT_OPTIONS);
    const endpoint = resolveEndpoint(options);
    const key = checked(options.key ?? (setting("KEY") || setting("OWNER_KEY")));
    this.address = endpoint.address;
    this.tls = Boolean(endpoint.tls);
    this.#connection = new Connection(endpoint);
    const transport = this.#connection.transport(key);
    this.memory = createClient(MemoryService, transport);
    this.policy = createClient(PolicyService, transport);
    this.contacts = createClient(ContactService, transport);
    this.activity = createClient(ActivityService, transport);
    this.workspace = createClient(WorkspaceService, transport);
    this.connections = createClient(ConnectionService, transport);
    this.webhooks = createClient(WebhookService, transport);

    const log = logTo(options.logger ?? console);
    const root = outboxRoot(options.outbox, log);
    const outbox = root === undefined ? undefined : Outbox.of(root, endpoint.address, key);
    const sender = outbox && new Sender(outbox, endpoint, key, log);
    const connect = () => this.#connection.open();
    this.#resources = { memory: this.memory, connect, sender, hangingUp: new Set(), log };
    sender?.start();
  }

  /** Opens a call. Name the caller with `number`, or with your own `id` for them. */
  call(agent: string, options: CallOptions = {}): Call {
    // A closed client may be used again.
    this.#resources.sender?.start();
    return new Call(this.#resources, agent, options);
  }

  /** Closes the connection, after waiting for the calls that are hanging up. */
  async close(): Promise<void> {
    const { hangingUp, sender } = this.#resources;
    while (hangingUp.size) await Promise.allSettled(hangingUp);
    sender?.stop();
    this.#connection.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

function checked(key: string): string {
  // Node's own complaint about a bad header would print the key.
  if (/[^ -~]/.test(key.trim())) {
    const message = "the key has characters that no key has";
    throw new RegularsError(Code.Unauthenticated, message, "BAD_KEY");
  }
  return key.trim();
}
