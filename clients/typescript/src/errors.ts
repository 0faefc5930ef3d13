import { Code, ConnectError } from "@connectrpc/connect";

const TEMPORARY = [Code.Unavailable, Code.DeadlineExceeded, Code.Canceled, Code.ResourceExhausted];
// Without a reason these come from a proxy that has lost the server.
const FROM_A_PROXY = [Code.Internal, Code.Unknown, Code.Unimplemented];
// Connect's codes for a broken connection, which other gRPC clients call unavailable.
const BROKEN = [Code.Aborted, Code.Internal, Code.Unknown];

/** A refusal or failure, as the server described it. */
export class RegularsError extends Error {
  override readonly name = "RegularsError";

  constructor(
    readonly code: Code,
    message: string,
    /** An `ErrorReason`, or a hang-up's `Outcome`, without its prefix. Empty with no answer. */
    readonly reason = "",
    readonly field = "",
    readonly requestId = "",
  ) {
    super(`${Code[code]}: ${message}${requestId && ` (request ${requestId})`}`);
  }

  /** Reads the error that a typed client threw. */
  static from(thrown: unknown): RegularsError {
    const { code, rawMessage, metadata } = ConnectError.from(thrown);
    // Connect reports a stream that was lost with its connection as cancelled.
    const broken = BROKEN.includes(code) || rawMessage.startsWith("http/2 stream closed");
    return new RegularsError(
      broken && !metadata.has("grpc-status") ? Code.Unavailable : code,
      rawMessage,
      metadata.get("regulars-reason") ?? "",
      metadata.get("regulars-field") ?? "",
      metadata.get("x-request-id") ?? "",
    );
  }

  /** Whether the same request may fare better later. */
  get isTemporary(): boolean {
    return TEMPORARY.includes(this.code) || (FROM_A_PROXY.includes(this.code) && !this.reason);
  }
}
