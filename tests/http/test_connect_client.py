"""Connect's own client for Node, against the HTTP listener."""

import json
import os

import pytest

from tests.sdk.typescript.project import evaluate, installed

PROGRAM = """
import { createClient } from "@connectrpc/connect";
import { compressionGzip, createConnectTransport } from "@connectrpc/connect-node";
import { MemoryService } from "regulars/v1/memory_pb";

const { URL, KEY, BINARY } = process.env;
const transport = createConnectTransport({
  baseUrl: URL,
  httpVersion: "1.1",
  useBinaryFormat: BINARY === "True",
  sendCompression: compressionGzip,
  compressMinBytes: 0,
  defaultTimeoutMs: 30_000,
});
const memory = createClient(MemoryService, transport);
const options = { headers: { authorization: `Bearer ${KEY}` } };
const caller = { number: "+34600123456" };
const recalled = await memory.recall({ agent: "clinic", caller }, options);
const watched = await memory.watch({}, options)[Symbol.asyncIterator]().next();
const refusals = [
  await memory.recall({ agent: "nobody" }, options).catch((error) => error),
  await memory.watch({})[Symbol.asyncIterator]().next().catch((error) => error),
];
const values = [recalled.facts[0].entry.value, watched.value.event.value.entry.value];
const reasons = refusals.map((error) => [error.code, error.details[0].type]);
console.log(JSON.stringify([values, reasons]));
process.exit();
"""


@pytest.mark.parametrize("binary", [False, True])
def test_it_recalls_watches_and_reads_refusals(api, tmp_path_factory, binary):
    api.publish()
    api.write("allergies", "Latex")
    env = os.environ | {"URL": api.server.url, "KEY": api.key, "BINARY": str(binary)}
    values, refusals = json.loads(evaluate(PROGRAM, installed(tmp_path_factory.getbasetemp()), env))
    assert values == ["Latex", "Latex"]
    assert refusals == [[5, "google.rpc.ErrorInfo"], [16, "google.rpc.ErrorInfo"]]
