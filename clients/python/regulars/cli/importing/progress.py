import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click


@contextmanager
def progress(total: int, dry_run: bool) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal."""
    with click.progressbar(
        length=total,
        label="Checking" if dry_run else "Importing",
        show_pos=True,
        file=sys.stderr,
        hidden=not (total and sys.stderr.isatty()),
    ) as bar:
        yield bar.update
