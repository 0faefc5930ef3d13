"""Backups of the database, in pg_dump's custom format. The vectors are rebuilt from it."""

import asyncio
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.sql import SQL, Identifier

from regulars_service.domain.errors import StartupError
from regulars_service.postgres.feed import NEW_TIMELINE
from regulars_service.postgres.migrate import WHERE_STORED, migrate
from regulars_service.process import folders
from regulars_service.process.configuration import read_settings
from regulars_service.process.embedded.cluster import cluster_folder, cluster_url, embedded_postgres
from regulars_service.process.embedded.programs import MAJOR_VERSION, FetchFailed, postgres_programs
from regulars_service.settings import Settings

_MAGIC = b"PGDMP"
# In pg_restore's listing, the schema that holds Regulars' tables.
_LISTED = re.compile(rb" TABLE (\S+) write_requests ")
# pg_restore always sets this, and PostgreSQL before 17 does not know it.
_NEWER_SETTING = b"SET transaction_timeout = 0;\n"


def backup(path: Path) -> None:
    """Writes one consistent snapshot, whether or not a server is running."""
    settings = read_settings()
    if path.exists():
        raise StartupError(f"{path} already exists. Name a new file.")
    if not settings.database_url and not cluster_folder(settings.data_dir).exists():
        raise StartupError(
            f"There is no database in {settings.data_dir}. "
            "Use the server's REGULARS_DATA_DIR or REGULARS_DATABASE_URL."
        )
    with _explained(path), _database(settings, beside_a_server=True) as url:
        schema, version = _inspect(url)
        if not schema:
            raise StartupError("The database holds no Regulars data.")
        programs = _programs_for(version, settings)
        with folders.written_privately(path) as draft:
            dump = [f"{programs}/pg_dump", "--format=custom", "--no-owner", "--no-privileges"]
            dump.append(f'--schema="{schema}"')
            with _running("The backup failed", [*dump, f"--file={draft}"], url):
                pass


def restore(path: Path) -> None:
    """Loads a backup into a database that has no Regulars data, whole or not at all."""
    settings = read_settings()
    with _explained(path), path.open("rb") as file:
        if file.read(len(_MAGIC)) != _MAGIC:
            raise StartupError(f"{path} is not a Regulars backup.")
        with _database(settings, beside_a_server=False) as url:
            in_use, version = _inspect(url)
            if in_use:
                fresh = (
                    "DATABASE_URL to an empty one"
                    if settings.database_url
                    else "DATA_DIR to a new folder"
                )
                raise StartupError(
                    "The database already holds data, and a restore never overwrites any. "
                    f"Set REGULARS_{fresh}."
                )
            _load(file, _programs_for(version, settings), url)
            asyncio.run(migrate(url, restored=True))
            with psycopg.connect(url, connect_timeout=10) as connection:
                connection.execute(NEW_TIMELINE)


def _programs_for(version: int, settings: Settings) -> Path:
    """Returns a folder of PostgreSQL programs that are new enough for a server of `version`.

    pg_dump refuses a server that is newer than itself.
    """
    if version <= MAJOR_VERSION:
        return postgres_programs(settings.cache_dir)
    if installed := shutil.which("pg_dump"):
        told = subprocess.run([installed, "--version"], capture_output=True, text=True).stdout
        if (found := re.search(r"\d+", told)) and int(found[0]) >= version:
            return Path(installed).parent
    try:
        return postgres_programs(settings.cache_dir, version)
    except FetchFailed:
        raise StartupError(
            f"The database is PostgreSQL {version}, whose programs could not be fetched. "
            f"Install pg_dump, pg_restore and psql {version} on the PATH."
        ) from None


def _schema_in(file: IO[bytes], programs: Path) -> str:
    os.lseek(file.fileno(), 0, os.SEEK_SET)
    listing = subprocess.run([programs / "pg_restore", "--list"], stdin=file, capture_output=True)
    os.lseek(file.fileno(), 0, os.SEEK_SET)
    if not (listed := _LISTED.search(listing.stdout)):
        reason = listing.stderr.decode(errors="replace").strip()
        raise StartupError(f"{file.name} is not a Regulars backup that can be read. {reason}")
    return listed[1].decode()


def _load(file: IO[bytes], programs: Path, url: str) -> None:
    schema = _schema_in(file, programs)
    # The script ends in COMMIT, so one that breaks off early leaves nothing behind.
    read = [
        f"{programs}/pg_restore",
        "--single-transaction",
        "--no-owner",
        "--no-privileges",
        f"--schema={schema}",
        "-f-",
    ]
    # An error's own text could quote a row, so only its code is shown.
    apply = [f"{programs}/psql", "--no-psqlrc", "-vON_ERROR_STOP=1", "-vVERBOSITY=sqlstate"]
    with (
        _running("Nothing was restored", apply, url, stdin=subprocess.PIPE) as psql,
        _running("The backup is damaged", read, None, stdin=file, stdout=subprocess.PIPE) as script,
    ):
        assert psql.stdin and script.stdout
        for line in chain([_create_if_missing(schema, url)], script.stdout):
            # When psql has stopped, its own status says why.
            with suppress(BrokenPipeError):
                if line != _NEWER_SETTING:
                    psql.stdin.write(line)


@contextmanager
def _running(
    failure: str,
    command: list[str],
    url: str | None,
    stdin: int | IO[bytes] = subprocess.DEVNULL,
    stdout: int = subprocess.DEVNULL,
) -> Iterator[subprocess.Popen[bytes]]:
    env = dict(os.environ)
    if url:
        # Any user can read a command line, so the password goes by the environment.
        parts = {name: str(value) for name, value in conninfo_to_dict(url).items()}
        if "password" in parts:
            env["PGPASSWORD"] = parts.pop("password")
        command = [*command, "--no-password", f"--dbname={make_conninfo(**parts)}"]
    with TemporaryFile("w+", errors="replace") as errors:
        process = subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=errors, env=env)
        try:
            yield process
        finally:
            process.communicate()
        if process.returncode:
            errors.seek(0)
            raise StartupError(f"{failure}: {errors.read().strip()}")


@contextmanager
def _database(settings: Settings, *, beside_a_server: bool) -> Iterator[str]:
    if settings.database_url:
        yield settings.database_url.get_secret_value()
        return
    with ExitStack() as stack:
        try:
            stack.enter_context(folders.locked(settings.data_dir))
            database = embedded_postgres(settings.data_dir, settings.cache_dir)
        except folders.FolderInUse:
            if not beside_a_server:
                raise
            database = cluster_url(settings.data_dir)
        yield stack.enter_context(database)


def _inspect(url: str) -> tuple[str | None, int]:
    """Returns the schema with Regulars' tables, if there is one, and the server's major version."""
    with psycopg.connect(url, connect_timeout=10) as connection:
        stored = connection.execute(WHERE_STORED).fetchone()
        return stored[0] if stored else None, connection.info.server_version // 10_000


def _create_if_missing(schema: str, url: str) -> bytes:
    """Returns SQL that creates the schema, or nothing if the schema exists.

    pg_restore leaves that statement out when it is told to restore one schema.
    """
    with psycopg.connect(url, connect_timeout=10) as connection:
        exists = connection.execute(
            "SELECT FROM pg_namespace WHERE nspname = %s", [schema]
        ).rowcount
        return (
            b""
            if exists
            else SQL("BEGIN; CREATE SCHEMA {};\n").format(Identifier(schema)).as_bytes()
        )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StartupError(f"Cannot use {path}: {error.strerror}.") from None
    except psycopg.ProgrammingError:
        # libpq's message would quote the URL, password and all.
        raise StartupError("REGULARS_DATABASE_URL is not a PostgreSQL URL.") from None
    except psycopg.OperationalError as error:
        raise StartupError(f"Cannot reach the database: {error}") from None
