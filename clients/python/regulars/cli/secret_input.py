import sys

import click

from regulars.cli.errors import Exit, Failure


def read_secret(name: str, *, required: bool = True) -> str:
    """Reads a secret from a hidden prompt or stdin, since other users can read a command line."""
    if sys.stdin.isatty():
        default = None if required else ""
        asked = click.prompt(
            name,
            default,
            hide_input=True,
            confirmation_prompt=required,
            show_default=False,
            err=True,
        )
        secret = str(asked)
    else:
        # Windows editors and PowerShell put a byte order mark first.
        secret = sys.stdin.readline().removeprefix("\ufeff")
    if required and not secret.strip():
        raise Failure(f"{name}: none was given on standard input.", Exit.BAD_INPUT)
    return secret.strip()
