import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import missing_tool
from tests.support.scripted_model import add

FOLDER = Path(__file__).parents[2] / "clients" / "typescript"


@pytest.fixture(autouse=True)
def node():
    if not shutil.which("node"):
        missing_tool("node")
    if not (FOLDER / "node_modules").is_dir():
        missing_tool("clients/typescript/node_modules (npm ci)")


def test_the_typescript_example_remembers_and_recalls(clinic, model):
    model.reply([add("allergies", "Allergic to penicillin", "allergic to penicillin")])
    settings = {
        "REGULARS_URL": f"http://{clinic.address}",
        "REGULARS_KEY": clinic.new_key("runtime").key,
    }
    command = ["node", "--import", "tsx", "example.ts"]
    ran = subprocess.run(
        command, cwd=FOLDER, env=os.environ | settings, capture_output=True, text=True, timeout=60
    )
    assert (ran.returncode, ran.stdout) == (0, 'allergies: "Allergic to penicillin"\n'), ran.stderr
