"""A client of the Connect protocol."""

import json
import struct

import grpc
import httpx
from google.protobuf import descriptor_pool, json_format
from google.protobuf.message_factory import GetMessageClass


class HttpError(grpc.RpcError):
    def __init__(self, error):
        super().__init__(error)
        self.error = error

    def code(self):
        return grpc.StatusCode[self.error["code"].upper()]

    def details(self):
        return self.error["message"]


def enveloped(body):
    return struct.pack(">BI", 0, len(body)) + body


def messages_in(response):
    """Yields each message of a stream as JSON data, and raises the error that ends it."""
    pending = b""
    for chunk in response.iter_bytes():
        pending += chunk
        while len(pending) >= 5 and len(pending) >= (end := 5 + int.from_bytes(pending[1:5])):
            flags, data, pending = pending[0], json.loads(pending[5:end]), pending[end:]
            if not flags:
                yield data
            elif "error" in data:
                raise HttpError(data["error"])


class Http:
    def __init__(self, url, **options):
        self.client = httpx.Client(base_url=url, trust_env=False, timeout=60, **options)

    def answers(self, method, key, request):
        """Yields the responses to one RPC, whether it streams or not."""
        if isinstance(method, str):
            method = descriptor_pool.Default().FindMethodByName(f"regulars.v1.{method}")
        path = f"/{method.containing_service.full_name}/{method.name}"
        body = json_format.MessageToJson(request).encode()
        headers = {"authorization": f"Bearer {key}"} if key else {}
        response_type = GetMessageClass(method.output_type)
        if not method.server_streaming:
            headers["content-type"] = "application/json"
            response = self.client.post(path, content=body, headers=headers)
            if response.is_error:
                raise HttpError(response.json())
            yield json_format.Parse(response.content, response_type())
            return
        headers["content-type"] = "application/connect+json"
        with self.client.stream("POST", path, content=enveloped(body), headers=headers) as response:
            for data in messages_in(response):
                yield json_format.ParseDict(data, response_type())
