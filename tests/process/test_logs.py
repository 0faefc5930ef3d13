import json
import subprocess
import sys

FAILURES = """
import asyncio, logging, threading, structlog
from regulars_service.process.logs import configure_logging

configure_logging("info")
said = "penicillin".upper()

def fail():
    try:
        int(said)
    except ValueError as error:
        raise ExceptionGroup(said, [KeyError(said)]) from error

async def forgotten():
    fail()

async def main():
    asyncio.create_task(forgotten())
    await asyncio.sleep(0)

try:
    fail()
except Exception:
    structlog.get_logger().exception("handled")
logging.getLogger("library").info("chatter")
logging.getLogger("library").warning("bad row %s", said)
asyncio.run(main())
thread = threading.Thread(target=fail)
thread.start()
thread.join()
fail()
"""


def test_a_failure_is_logged_as_json_with_its_place_but_not_its_text():
    output = subprocess.run([sys.executable, "-c", FAILURES], capture_output=True, text=True).stderr
    assert "PENICILLIN" not in output
    events = [json.loads(line) for line in output.splitlines()]
    assert [event["event"] for event in events] == [
        "handled",
        "library_message",
        "library_message",
        "crashed",
        "crashed",
    ]
    for part in ("ExceptionGroup", "KeyError", "ValueError", "in fail"):
        assert part in events[0]["exception"]
