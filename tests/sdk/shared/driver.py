"""A program that is told what to do, one line of JSON at a time."""

import json
import subprocess


class Driver:
    def __init__(self, *command, cwd=None):
        self._command, self._cwd = command, cwd
        self._process = None

    def __call__(self, action, *arguments):
        """Starts the program if need be, and returns its answer."""
        if not self._process:
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(
                self._command, cwd=self._cwd, stdin=pipe, stdout=pipe, encoding="utf-8"
            )
        print(json.dumps([action, *arguments]), file=self._process.stdin, flush=True)
        # A framework may log to the same stream.
        for line in self._process.stdout:
            if line.startswith("answer "):
                return json.loads(line.removeprefix("answer "))
        raise AssertionError(f"the program ended with status {self.stop()} at {action!r}")

    def stop(self, signal=9):
        """Returns the exit status."""
        process, self._process = self._process, None
        if process:
            with process:
                process.send_signal(signal)
                return process.wait(60)
        return None
