"""Reading and writing the files that verbs name. "-" is standard input or output."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

import click

from regulars.cli.errors import Exit, Failure

INPUT = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
OUTPUT = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
STANDARD = Path("-")


def read_text(path: Path, encoding: str | None = None, hint: str = "Save it as UTF-8.") -> str:
    data = sys.stdin.buffer.read() if path == STANDARD else path.read_bytes()
    try:
        return data.decode(encoding or json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = f"{path}, line {line}: this is not {error.encoding.upper()} text."
        raise Failure(message, Exit.BAD_INPUT, hint) from None
    except LookupError:
        raise Failure(f"There is no encoding called {encoding}.", Exit.BAD_INPUT) from None


@contextmanager
def private_output(path: Path) -> Iterator[IO[bytes]]:
    """Opens a file for writing that has mode 0600, and appears whole or not at all."""
    if path == STANDARD:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if path.exists() and not path.is_file():
        # A pipe or a device must not be replaced by a file.
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    if not path.parent.is_dir():
        raise Failure(f"There is no folder {path.parent}.", Exit.BAD_INPUT)
    with NamedTemporaryFile(dir=path.parent, prefix=".regulars-", delete=False) as draft:
        try:
            yield draft
            draft.flush()
            os.fsync(draft)
            draft.close()
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
