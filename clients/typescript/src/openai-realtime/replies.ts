// Makes the model's replies wait for the block.

import type { RealtimeTransportLayer } from "@openai/agents-realtime";

/** Asks for a reply, unless it is no longer `wanted` once the block is there. */
type Reply = (wanted: () => boolean) => void;

/** Holds every request for a reply, the app's or the SDK's, until `ready` is done. */
export function holdReplies(transport: RealtimeTransportLayer, ready: () => Promise<void>): Reply {
  const sendEvent = transport.sendEvent.bind(transport);
  const requestResponse = transport.requestResponse?.bind(transport);
  // One of the two methods may be written in terms of the other.
  let letThrough = false;

  const hold = (request: () => void) => {
    if (letThrough || transport.status !== "connected") return request();
    ready()
      .then(() => {
        letThrough = true;
        try {
          if (transport.status === "connected") request();
        } finally {
          letThrough = false;
        }
      })
      .catch((error) => transport.emit("error", { type: "error", error }));
  };

  transport.sendEvent = (event) =>
    event.type === "response.create" ? hold(() => sendEvent(event)) : sendEvent(event);
  if (requestResponse) transport.requestResponse = (given) => hold(() => requestResponse(given));
  const ask = requestResponse ?? (() => sendEvent({ type: "response.create" }));
  return (wanted) => hold(() => wanted() && ask());
}

/** Stops the model from answering by itself, and asks for those replies in its place. */
export function answerAfterTranscripts(transport: RealtimeTransportLayer, reply: Reply): void {
  const sendEvent = transport.sendEvent.bind(transport);
  let wouldAnswer = false;
  let latestSpeech: string | undefined;

  transport.sendEvent = (event) => {
    const detection = event.session?.audio?.input?.turn_detection;
    if (event.type !== "session.update" || detection === undefined) return sendEvent(event);
    wouldAnswer = detection !== null && detection.create_response !== false;
    const changed = structuredClone(event);
    if (detection) changed.session.audio.input.turn_detection.create_response = false;
    sendEvent(changed);
  };
  transport.on("*", (event) => {
    if (event.type === "input_audio_buffer.speech_started") latestSpeech = event.item_id;
    if (event.type !== "input_audio_buffer.committed" || !wouldAnswer) return;
    // If the caller goes on speaking, the end of that speech gets the reply.
    reply(() => latestSpeech === event.item_id);
  });
}
