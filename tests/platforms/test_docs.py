"""Runs each platform's page from top to bottom."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.platforms.stand_ins import SECRET, caller_token
from tests.test_manual import blocks


@pytest.fixture
def run(cli, api, tmp_path):
    def run(script, **variables):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        script = script.replace("http://127.0.0.1:8050", api.server.url)
        ran = subprocess.run(
            ["bash", "-ec", script],
            cwd=tmp_path,
            env=cli.env | {"PATH": path} | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert ran.returncode == 0, ran.stderr
        return ran.stdout

    return run


@pytest.mark.parametrize("page", ["vapi", "retell", "elevenlabs"])
def test_a_page_leads_from_nothing_to_a_remembered_caller(run, page):
    script = "".join(blocks(f"docs/platforms/{page}.md", "sh"))
    # A reader pauses here, and a busy machine may need longer than the page says.
    wait = "until regulars show +34600123456 | grep -q penicillin; do sleep 0.2; done"
    assert "sleep 3" in script
    printed = run(script.replace("sleep 3", wait), SECRET=SECRET, ASSISTANT_ID="ada")
    assert "penicillin" in printed.partition('"caller_memory"')[2]
    assert page in printed.splitlines()[-1]


def test_the_shared_page_signs_an_id_and_fetches_a_block(run, api):
    api.publish()
    api.write("allergies", "Penicillin")
    script = "".join(blocks("docs/platforms/README.md", "sh"))
    printed = run(script, SECRET=SECRET)
    assert caller_token("user-7") in printed and "Penicillin" in printed


def test_the_command_prints_one_url_and_removes_a_connection(cli, api):
    api.publish()
    made = cli.json("connect", "retell", "--agent", "clinic", input=f"\ufeff{SECRET}\r\n")
    assert made["url"] == f"{api.server.url}/hooks/retell/{made['id']}"
    again = cli("connect", "retell", input=SECRET)
    assert again.stdout == f"{made['url']}\n" and "REGULARS_PUBLIC_URL" in again.stderr
    assert "none was given" in cli("connect", "vapi", input="", code=2).stderr
    assert "--assistant" in cli("connect", "vapi", input=SECRET).stderr
    assert SECRET not in cli("connect").stdout
    cli("connect", "remove", "retell", "--yes")
    cli("connect", "remove", "retell", "--yes", code=3)
    assert [each["platform"] for each in cli.json("connect")["connections"]] == ["PLATFORM_VAPI"]
