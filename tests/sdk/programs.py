"""Agents as real processes, and what they leave in the outbox."""

import os
import subprocess
import sys
from contextlib import contextmanager
from textwrap import dedent

from regulars.v1.memory_pb2 import RememberRequest

NUMBER = "+34600123456"
WORDS = "I'm allergic to penicillin"
ALLERGY = "Allergic to penicillin"

_PRELUDE = f"""
import asyncio, os, signal, sys, threading, time
from regulars import AsyncClient, Client

def talk(client, **options):
    call = client.call("clinic", number={NUMBER!r}, **options)
    call.heard({WORDS!r})
    return call

def say(*words):
    print(*words, flush=True)
"""


@contextmanager
def program(source, address, key):
    env = os.environ | {"REGULARS_ADDRESS": address, "REGULARS_KEY": key}
    command = [sys.executable, "-c", _PRELUDE + dedent(source)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def files(outbox):
    return sorted(outbox.glob("*/*"))


def saved_words(outbox):
    requests = [RememberRequest.FromString(file.read_bytes()) for file in files(outbox)]
    return [[turn.text for turn in request.turns] for request in requests]
