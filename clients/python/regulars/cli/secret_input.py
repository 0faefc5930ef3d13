import sys

import click

from regulars.cli.errors import Exit, Failure


def read_secret(name: str) -> str:
    """From a hidden prompt or standard input, since other users can read a command line."""
    if sys.stdin.isatty():
        secret = str(click.prompt(name, hide_input=True, confirmation_prompt=True, err=True))
    else:
        secret = sys.stdin.readline()
    if not secret.strip():
        raise Failure(f"{name}: none was given on standard input.", Exit.BAD_INPUT)
    return secret.strip()
