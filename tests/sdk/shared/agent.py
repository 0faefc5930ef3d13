"""Does the cases' steps with the Python SDK. `agent.mjs` is the same program in JavaScript."""

import json
import logging
import sys
from datetime import datetime

from regulars import Client
from regulars.v1.memory_pb2 import Outcome


class Agent(logging.Handler):
    def emit(self, record):
        self.log.append(record.levelname.lower())

    def connect(self, options):
        self.client, self.log = Client(**options), []

    def disconnect(self):
        self.client.close()

    def call(self, options):
        if "started_at" in options:
            options["started_at"] = datetime.fromisoformat(options["started_at"])
        self.announced = []

        def on_memory(operations, _):
            self.announced.append([operation.entry.value for operation in operations])

        self.current = self.client.call("clinic", **options, on_memory=on_memory)

    def heard(self, text):
        self.current.heard(text)

    def said(self, text):
        self.current.said(text)

    def identify(self, name):
        self.current.identify(name)

    def prefetch(self, text):
        self.current.prefetch(text)

    def remembers(self, text):
        return self.current.remembers(text)

    def verify(self, secret):
        return self.current.verify(secret or "", signed_in=secret is None)

    def recall(self, text):
        memory = self.current.recall(text)
        return {
            "block": memory.block,
            "facts": sorted(fact.value for fact in memory.facts),
            "unknown_fields": memory.unknown_fields,
            "people": memory.people,
            "speaker": memory.speaker,
            "available": memory.available,
            "error": described(memory.error),
        }

    def hang_up(self, _):
        response = self.current.hang_up()
        return response and {
            "outcome": Outcome.Name(response.outcome).removeprefix("OUTCOME_"),
            "kept": [operation.entry.value for operation in response.operations],
        }

    def state(self):
        call = self.current
        return {
            "verified": call.verified,
            "locked": call.locked_until is not None,
            "pending": call.pending,
            "error": described(call.error),
            "announced": self.announced,
            "log": self.log,
        }


def described(error):
    return error and f"{error.code.name} {error.reason}".strip()


if __name__ == "__main__":
    agent = Agent()
    logging.getLogger("regulars").addHandler(agent)
    for line in sys.stdin:
        action, *arguments = json.loads(line)
        print("answer", json.dumps(getattr(agent, action)(*arguments)), flush=True)
