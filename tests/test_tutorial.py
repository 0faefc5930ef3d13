"""Follows the tutorial from top to bottom, and checks each output that it shows."""

import io
import os
import re
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path
from unittest.mock import patch

PAGE = Path(__file__).parents[1] / "docs" / "tutorial.md"


class Terminal:
    """Keeps exported variables and the working folder from one block to the next."""

    def __init__(self, env, folder):
        programs = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"
        self.env = env | {"PATH": programs, "PWD": str(folder), "TMPDIR": str(folder)}
        self.saved = folder / "environment"
        # PATH has the programs already, so there is nothing for this script to do.
        (folder / ".venv/bin").mkdir(parents=True)
        (folder / ".venv/bin/activate").touch()

    def sh(self, script):
        done = subprocess.run(
            ["bash", "-ec", f'{script}env -0 > "$0"', self.saved],
            env=self.env,
            cwd=self.env["PWD"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, f"{script}\n{done.stderr}"
        self.env = dict(each.split("=", 1) for each in self.saved.read_text().split("\0")[:-1])
        return done.stdout

    def python(self, script):
        with patch.dict(os.environ, self.env, clear=True), redirect_stdout(io.StringIO()) as out:
            exec(script, {})
        return out.getvalue()


def plain(output):
    """Returns the output without its dates and the padding of its columns."""
    undated = re.sub(r"\d{4}-\d\d-\d\d", "DATE", output)
    lines = "".join(f"{' '.join(line.split())}\n" for line in undated.splitlines())
    # Facts that nearly tie may come in another order on another processor.
    return re.sub(
        r'(?m)(^- ".*\n)+', lambda facts: "".join(sorted(facts[0].splitlines(True))), lines
    )


def pattern(shown):
    """On a line of its own, "…" stands for any lines. Elsewhere it stays within its line."""
    return "".join(
        r"(?:.*\n)*" if line == "…" else re.escape(line).replace("…", ".+") + r"\n"
        for line in plain(shown).splitlines()
    )


def test_each_step_prints_what_the_page_shows(api, tmp_path, monkeypatch):
    # The machine may be too busy for the default deadline.
    monkeypatch.setattr("regulars._conversation._RECALL_SECONDS", 20)
    terminal = Terminal(api.server.env | {"REGULARS_OWNER_KEY": api.key}, tmp_path)
    run = {"sh": terminal.sh, "python": terminal.python}
    blocks = re.findall(r"```(\w+)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
    assert {language for language, _ in blocks} == {"sh", "python", "text"}

    printed = ""
    for language, block in blocks:
        if language == "text":
            assert re.fullmatch(pattern(block), plain(printed)), f"{block}\nbut got:\n{printed}"
        else:
            printed = run[language](block)
