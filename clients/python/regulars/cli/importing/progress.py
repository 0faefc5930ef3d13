import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from regulars.cli.output import say

_SECONDS_BETWEEN_LINES = 30


@contextmanager
def progress(total: int, dry_run: bool) -> Iterator[Callable[[int], None]]:
    """Shows progress on standard error: a bar on a terminal, and else a line now and then."""
    label = "Checking" if dry_run else "Importing"
    hidden = not (total and sys.stderr.isatty())
    done, told_at = 0, time.monotonic()

    def advance(steps: int) -> None:
        nonlocal done, told_at
        bar.update(steps)
        done += steps
        if hidden and time.monotonic() - told_at > _SECONDS_BETWEEN_LINES:
            told_at = time.monotonic()
            say(f"{label}: {done:,} of {total:,}", err=True)

    with click.progressbar(
        length=total, label=label, show_pos=True, file=sys.stderr, hidden=hidden
    ) as bar:
        yield advance
