"""The verbs that act on this machine's server rather than through its API."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import click

from regulars.cli.errors import Exit, Failure
from regulars.cli.session import Session, pass_session
from regulars.local import announced, data_dir, owner_key


@click.command()
def serve() -> None:
    """Run the server, until Ctrl-C.

    With no settings it brings up its own PostgreSQL and Qdrant, and listens on 127.0.0.1:50051.
    Its settings are REGULARS_* variables, such as REGULARS_LISTEN, REGULARS_DATA_DIR,
    REGULARS_DATABASE_URL, REGULARS_QDRANT_URL and REGULARS_MODEL.
    """
    with _service(), announced():
        from regulars_service.process.serve import main

        raise click.exceptions.Exit(main())


@click.command()
@pass_session
def key(session: Session) -> None:
    """Print the owner key of this machine's server, and nothing else."""
    _refuse_address()
    secret = owner_key()
    if not secret:
        hint = "`regulars serve` makes it at its first start."
        raise Failure(f"There is no owner key in {data_dir()}.", Exit.NOT_FOUND, hint)
    session.report({"key": secret}, secret)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@pass_session
def backup(session: Session, file: Path) -> None:
    """Back up this machine's server, with every workspace, to FILE."""
    with _service():
        from regulars_service.process import backup as backups

        backups.backup(file)
    session.report({"file": str(file)}, f"Backed up to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@pass_session
def restore(session: Session, file: Path) -> None:
    """Restore a backup into an empty server on this machine."""
    with _service():
        from regulars_service.process import backup as backups

        backups.restore(file)
    session.report({"file": str(file)}, f"Restored {file}.")


def _refuse_address() -> None:
    if Session.of(click.get_current_context()).address:
        raise click.UsageError("This verb follows the server's own settings, not --address.")


@contextmanager
def _service() -> Iterator[None]:
    _refuse_address()
    if find_spec("regulars_service") is None:
        hint = "Install the package `regulars`, which has the server too."
        raise Failure("This needs the server, and only the client is installed.", hint=hint)
    from regulars_service.domain.errors import StartupError

    try:
        yield
    except StartupError as error:
        raise Failure(str(error)) from error
