"""Brings the schema up to date at start. A released migration is never edited."""

from importlib.resources import files

import psycopg
import structlog

from regulars_service.domain.errors import StartupError
from regulars_service.postgres.database import Connection, one

log = structlog.get_logger()


async def migrate(url: str) -> None:
    try:
        connection = await psycopg.AsyncConnection.connect(
            url, connect_timeout=10, prepare_threshold=None, client_encoding="utf8"
        )
    except psycopg.ProgrammingError:
        # The driver's message quotes the URL, password and all.
        raise StartupError("REGULARS_DATABASE_URL is not a Postgres URL.") from None
    except psycopg.OperationalError as error:
        raise StartupError(f"Postgres can't be reached: {error}") from None
    try:
        async with connection:
            await _apply_missing(connection)
    except psycopg.Error as error:
        raise StartupError(
            f"The schema can't be set up: {error.diag.message_primary}. Regulars needs a UTF-8 "
            "database of its own on PostgreSQL 14 or later."
        ) from None


async def _apply_missing(connection: Connection) -> None:
    # Replicas that start together queue here, and all but the first find nothing to do.
    await connection.execute("SELECT pg_advisory_xact_lock(hashtext('regulars migrations'), 0)")
    await connection.execute(
        """CREATE TABLE IF NOT EXISTS migrations (
            version integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())"""
    )
    (applied,) = await one(connection, "SELECT coalesce(max(version), 0) FROM migrations", {})
    folder = files("regulars_service.postgres") / "migrations"
    scripts = {int(script.name.split("_")[0]): script for script in folder.iterdir()}
    if applied > max(scripts):
        raise StartupError(
            f"The database has format {applied}, and this release reads up to {max(scripts)}. "
            "Upgrade Regulars."
        )
    for version in range(applied + 1, max(scripts) + 1):
        await connection.execute(scripts[version].read_text("utf-8"))
        await connection.execute("INSERT INTO migrations VALUES (%s)", [version])
        log.info("migrated", version=version)
