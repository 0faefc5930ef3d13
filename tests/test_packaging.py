import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

from tests.support import missing_tool

ROOT = Path(__file__).parent.parent
SERVER, CLIENT = (
    tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    for folder in (ROOT, ROOT / "clients" / "python")
)


def plan_with(folder, **minors):
    """What `make run` would do on a machine that has only these Pythons."""
    for name, minor in minors.items():
        pretend = f"import sys; sys.version_info = (3, {minor}, 0); exec(sys.argv[2])"
        (folder / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "{pretend}" "$@"\n')
        (folder / name).chmod(0o755)
    for name in ("Makefile", "pyproject.toml", "requirements.lock"):
        shutil.copy(ROOT / name, folder)
    command = [shutil.which("make") or missing_tool("make"), "--dry-run", "run"]
    ran = subprocess.run(command, cwd=folder, env={"PATH": folder}, capture_output=True, text=True)
    return ran.stdout + ran.stderr


@pytest.mark.parametrize("minor", range(10, 17))
def test_make_takes_just_the_pythons_that_the_package_allows(tmp_path, minor):
    allowed = f"3.{minor}" in SpecifierSet(SERVER["requires-python"])
    expected = "python3 -m venv" if allowed else "needs Python 3.11 to 3.14"
    assert expected in plan_with(tmp_path, python3=minor)


def test_make_passes_over_a_python_that_has_no_wheels(tmp_path):
    assert "python3.14 -m venv" in plan_with(tmp_path, **{"python3": 15, "python3.14": 14})


@pytest.mark.parametrize("extra", ["livekit", "pipecat"])
def test_both_packages_ask_for_the_same_framework(extra):
    assert SERVER["optional-dependencies"][extra] == CLIENT["optional-dependencies"][extra]
