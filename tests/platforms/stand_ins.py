"""Sends what each platform sends. `test_sdk_types.py` checks these against the platforms' SDKs."""

import hmac
import json
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from uuid import uuid4

from retell.lib.webhook_auth import symmetric

from regulars.v1 import connection_pb2
from tests.support.api import AGENT, NUMBER

SECRET = "a secret that the platform signs with"
OWN_NUMBER = "+34910000000"


def digest(secret, text):
    return hmac.digest(secret.encode(), text.encode(), "sha256").hex()


def caller_token(app_id, secret=SECRET):
    return f"{app_id}.{digest(secret, f'caller:{app_id}')}"


@dataclass
class Call:
    """`lines` are the caller's unless they start with "agent: ", "system: " or "tool: "."""

    lines: tuple = ()
    number: str = NUMBER
    # Or "outbound", or "web".
    kind: str = "inbound"
    token: str = ""
    summary: str = ""
    id: str = field(default_factory=lambda: uuid4().hex)
    started: float = field(default_factory=time.time)

    def said(self):
        for line in self.lines:
            role, _, text = line.partition(": ")
            yield (role, text) if role in ("agent", "system", "tool") else ("user", line)

    @property
    def variables(self):
        return {"caller_token": self.token} if self.token else {}

    @property
    def ends(self):
        """Who dialled, and whom."""
        return (OWN_NUMBER, self.number) if self.kind == "outbound" else (self.number, OWN_NUMBER)


class Platform:
    def __init__(self, api, agent=AGENT, **fields):
        self.api, self.agent, self.client = api, agent, api.server.http.client
        request = connection_pb2.CreateConnectionRequest(
            agent=agent, platform=f"PLATFORM_{self.name.upper()}", **{"secret": SECRET} | fields
        )
        made = api.connections.CreateConnection(request)
        self.id, self.url, self.token = made.connection.id, made.connection.url, made.token

    def post(self, payload, headers=None, secret=SECRET, age=0):
        body = json.dumps(payload)
        headers = self.signature(body, secret, time.time() - age) if headers is None else headers
        return self.client.post(self.url, content=body, headers=headers)

    def report(self, call, **signing):
        return self.post(self.report_of(call), **signing)

    @property
    def last_request(self):
        asked = connection_pb2.ListConnectionsRequest(agent=self.agent)
        listed = self.api.connections.ListConnections(asked).connections
        return next(each.last_request for each in listed if each.id == self.id)


class Vapi(Platform):
    name = "vapi"

    @staticmethod
    def signature(body, secret, at):
        stamp = str(int(at * 1000))
        return {"x-timestamp": stamp, "x-signature": digest(secret, f"{stamp}.{body}")}

    @staticmethod
    def record(call):
        started = datetime.fromtimestamp(call.started, UTC).isoformat()
        kind = "webCall" if call.kind == "web" else f"{call.kind}PhoneCall"
        return {
            "id": call.id,
            "orgId": "org",
            "type": kind,
            "createdAt": started,
            "updatedAt": started,
            "startedAt": started,
            "assistantOverrides": {"variableValues": call.variables},
            "artifact": {"messages": [Vapi.message(*each) for each in call.said()]},
            "analysis": {"summary": call.summary},
        } | ({} if call.kind == "web" else {"customer": {"number": call.number}})

    @staticmethod
    def message(role, text):
        times = {"time": 1, "secondsFromStart": 1}
        if role == "tool":
            return times | {
                "role": "tool_call_result",
                "toolCallId": "1",
                "name": "t",
                "result": text,
            }
        return times | {"role": role.replace("agent", "bot"), "message": text, "endTime": 2}

    @classmethod
    def about(cls, call, kind, **fields):
        record = cls.record(call)
        outer = {name: record.pop(name) for name in ("artifact", "analysis")}
        outer |= {"customer": record["customer"]} if "customer" in record else {}
        return {"message": {"type": kind, "call": record, **outer, **fields}}

    @classmethod
    def report_of(cls, call):
        return cls.about(call, "end-of-call-report", endedReason="customer-ended-call")

    @classmethod
    def inbound_of(cls, call):
        return cls.about(call, "assistant-request")

    @classmethod
    def tool_of(cls, call, **arguments):
        function = {"name": "recall_caller_memory", "arguments": json.dumps(arguments)}
        calls = [{"id": "tool-1", "type": "function", "function": function}]
        return cls.about(call, "tool-calls", toolCallList=calls, toolWithToolCallList=[])

    def inbound(self, call, **signing):
        return self.post(self.inbound_of(call), **signing)

    def tool(self, call, **arguments):
        return self.post(self.tool_of(call, **arguments))

    @staticmethod
    def memory_in(answer):
        if results := answer.json().get("results"):
            return results[0]["result"]
        return answer.json()["assistantOverrides"]["variableValues"]["caller_memory"]


class Retell(Platform):
    name = "retell"

    @staticmethod
    def signature(body, secret, at):
        return {"x-retell-signature": symmetric["sign"](body, secret, int(at * 1000))}

    @staticmethod
    def record(call):
        spoken = [
            {"role": role, "content": text, "words": []}
            for role, text in call.said()
            if role in ("agent", "user")
        ]
        results = [
            {"role": "tool_call_result", "tool_call_id": "1", "content": text}
            for role, text in call.said()
            if role == "tool"
        ]
        record = {
            "call_id": call.id,
            "agent_id": "agent",
            "agent_version": 1,
            "call_status": "ended",
            "start_timestamp": int(call.started * 1000),
            "retell_llm_dynamic_variables": call.variables,
            "transcript_object": spoken,
            "transcript_with_tool_calls": spoken + results,
            "call_analysis": {"call_summary": call.summary},
        }
        if call.kind == "web":
            return record | {"call_type": "web_call", "access_token": "token"}
        ends = dict(zip(("from_number", "to_number"), call.ends, strict=True))
        return record | ends | {"call_type": "phone_call", "direction": call.kind}

    @classmethod
    def report_of(cls, call):
        return {
            "event": "call_analyzed" if call.summary else "call_ended",
            "call": cls.record(call),
        }

    def inbound(self, call, **signing):
        ends = {"from_number": call.number, "to_number": OWN_NUMBER, "call_id": call.id}
        return self.post({"event": "call_inbound", "call_inbound": ends}, **signing)

    def tool(self, call, **arguments):
        return self.post({"name": "recall", "call": self.record(call), "args": arguments})

    @staticmethod
    def memory_in(answer):
        data = answer.json()
        return data.get("call_inbound", {}).get("dynamic_variables", data)["caller_memory"]


class ElevenLabs(Platform):
    name = "elevenlabs"

    @staticmethod
    def signature(body, secret, at):
        return {"elevenlabs-signature": f"t={int(at)},v0={digest(secret, f'{int(at)}.{body}')}"}

    @staticmethod
    def record(call):
        metadata = {"start_time_unix_secs": int(call.started), "call_duration_secs": 60}
        if call.kind != "web":
            metadata["phone_call"] = {
                "type": "twilio",
                "direction": call.kind,
                "external_number": call.number,
                "agent_number": OWN_NUMBER,
            } | dict.fromkeys(("phone_number_id", "stream_sid", "call_sid"), "id")
        return {
            "conversation_id": call.id,
            "agent_id": "agent",
            "status": "done",
            "metadata": metadata,
            "transcript": [ElevenLabs.turn(*each) for each in call.said()],
            "analysis": {"call_successful": "success", "transcript_summary": call.summary},
            "conversation_initiation_client_data": {"dynamic_variables": call.variables},
            **{f"has_{each}audio": False for each in ("", "user_", "response_", "auxiliary_")},
        }

    @staticmethod
    def turn(role, text):
        turn = {"role": role, "message": text, "time_in_call_secs": 1}
        if role in ("agent", "user"):
            return turn
        return turn | {"role": "user", "contextual_update_info": {"context_id": role}}

    @classmethod
    def report_of(cls, call):
        return {"type": "post_call_transcription", "data": cls.record(call)}

    def inbound(self, call, secret=SECRET, headers=None):
        ends = {"caller_id": call.number, "called_number": OWN_NUMBER}
        token = self.token if secret == SECRET else secret
        headers = {"authorization": f"Bearer {token}"} if headers is None else headers
        return self.post(ends | {"agent_id": "agent", "call_sid": "id"}, headers)

    def tool(self, call, **arguments):
        headers = {"authorization": f"Bearer {self.token}", "x-conversation-id": call.id}
        if call.kind == "web":
            return self.post(arguments, headers | {"x-caller-token": call.token})
        ends = dict(zip(("x-caller-id", "x-called-number"), call.ends, strict=True))
        return self.post(arguments, headers | ends)

    @staticmethod
    def memory_in(answer):
        return answer.json().get("dynamic_variables", answer.json())["caller_memory"]


PLATFORMS = [Vapi, Retell, ElevenLabs]
