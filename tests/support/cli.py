import json
import os
import subprocess
import sys

from click.testing import CliRunner

from regulars.cli import main
from tests.support.server import environment


class Cli:
    """Runs `regulars` with these settings and no others."""

    def __init__(self, **settings):
        self.settings = settings

    def but(self, **settings):
        return Cli(**self.settings | settings)

    @property
    def env(self):
        return environment(**self.settings)

    def __call__(self, *args, code=0, input=None):
        """In this process. Checks the exit code."""
        env = dict.fromkeys(name for name in os.environ if name not in self.env)
        result = CliRunner().invoke(
            main, list(map(str, args)), input, env | self.env, catch_exceptions=False
        )
        assert result.exit_code == code, result.output
        return result

    def json(self, *args, **options):
        return json.loads(self(*args, "--json", **options).stdout)

    def start(self, *args, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        command = [sys.executable, "-m", "regulars.cli", *map(str, args)]
        return subprocess.Popen(command, env=self.env, **options)
