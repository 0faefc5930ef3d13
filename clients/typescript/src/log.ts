/** Receives the SDK's log, which never has facts, speech or numbers. */
export interface Logger {
  warn(message: string): void;
  error(message: string): void;
}

export type Log = (level: keyof Logger, message: string) => void;

export function logTo(logger: Logger): Log {
  return (level, message) => logger[level](`regulars: ${message}`);
}

export function callLog(log: Log, agent: string, callId: string): Log {
  // Only the id's end, since a chat thread's id is often its phone number.
  const call = `agent ${JSON.stringify(agent)}, call ...${callId.slice(-4)}`;
  return (level, message) => log(level, `${call}: ${message}`);
}
