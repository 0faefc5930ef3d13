"""Runs the README's first screen and the policy page as a newcomer would type them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import missing_tool

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


@pytest.fixture
def run(api, tmp_path):
    programs = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    keys = {"REGULARS_KEY": api.key, "REGULARS_OWNER_KEY": api.key}

    def run(*command):
        environment = api.server.env | keys | {"PATH": programs}
        done = subprocess.run(
            command, env=environment, cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_the_readme_leads_to_a_recalled_fact(api, run):
    if not shutil.which("grpcurl"):
        missing_tool("grpcurl")
    script = blocks("README.md", "sh")[1].removeprefix("source .venv/bin/activate")
    promised = re.search(r"The answer has `(.*?)`", (ROOT / "README.md").read_text())[1]
    for each in (script, blocks("README.md", "sh")[2]):
        each = each.replace("127.0.0.1:50051", api.address)
        printed = run("bash", "-ec", each.replace("http://127.0.0.1:8050", api.server.url))
        assert promised in printed.partition('"facts"')[2]
    assert "penicillin" in run(sys.executable, "-c", blocks("README.md", "python")[0])


def test_the_policy_pages_example_goes_live(api, run, tmp_path):
    (tmp_path / "clinic.yaml").write_text(blocks("docs/policy.md", "yaml")[0])
    run("bash", "-ec", blocks("docs/policy.md", "sh")[0])
    assert api.recall().unknown_fields == ["first_name"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        headings = (
            re.findall(r"^#+ (.*)", path.read_text(), re.M) if anchor and path.exists() else []
        )
        anchors = {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}
        if not path.exists() or (anchor and anchor not in anchors):
            broken.append(f"{target}#{anchor}")
    assert broken == []
