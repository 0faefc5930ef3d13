"""Brings the schema up to date at start. A released migration is never edited.

Everything is in the schema `regulars`, which other roles have no rights on. Queries name it, since
PgBouncer does not keep a connection's search path.
"""

from importlib.resources import files
from typing import Any

import psycopg
import structlog
from psycopg.sql import SQL, Identifier

from regulars_service.domain.errors import StartupError
from regulars_service.postgres.database import OPTIONS, Connection, one, row, rows

log = structlog.get_logger()

SCHEMA = "regulars"
# The schema that holds Regulars' tables, if any does. Format 1 used whichever came first.
WHERE_STORED = f"""
    SELECT schemaname FROM pg_tables
    WHERE tablename IN ('migrations', 'ledgers', 'tombstones', 'write_requests')
        AND (schemaname IN ('{SCHEMA}', 'public') OR schemaname = ANY(current_schemas(false)))
    GROUP BY schemaname HAVING count(*) = 4 ORDER BY schemaname <> '{SCHEMA}' LIMIT 1"""

_FORMAT_1 = {
    "TABLE": """migrations workspaces ledgers keys provider_keys agents policies contacts entries
        holds credentials calls readings write_requests tombstones receipts erasures
        audit_events""",
    "VIEW": "live_entries",
    "FUNCTION": "plain_words(text) tails(text) on_hold(uuid,text,text)",
}
_GRANTEES = f"""
    SELECT DISTINCT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
    FROM (SELECT nspowner, nspacl FROM pg_namespace WHERE nspname = '{SCHEMA}'
        UNION ALL SELECT relowner, relacl FROM pg_class
            WHERE relnamespace = '{SCHEMA}'::regnamespace) objects (owner, acl), aclexplode(acl)
    WHERE grantee <> owner AND pg_get_userbyid(grantee) <> current_user"""


async def migrate(url: str, *, restored: bool = False) -> None:
    try:
        options: dict[str, Any] = OPTIONS | {"autocommit": False, "connect_timeout": 10}
        connection = await psycopg.AsyncConnection.connect(url, prepare_threshold=None, **options)
    except psycopg.ProgrammingError:
        # The driver's message quotes the URL, password and all.
        raise StartupError("REGULARS_DATABASE_URL is not a Postgres URL.") from None
    except psycopg.OperationalError as error:
        raise StartupError(f"Postgres can't be reached: {error}") from None
    try:
        async with connection:
            await _apply_missing(connection, restored)
    except psycopg.Error as error:
        raise StartupError(
            f"The schema can't be set up: {error.diag.message_primary}. Regulars needs a UTF-8 "
            f"database on PostgreSQL 14 or later, in which it may create the schema `{SCHEMA}` or "
            "already owns it."
        ) from None


async def _apply_missing(connection: Connection, restored: bool) -> None:
    # Replicas that start together queue here, and all but the first find nothing to do.
    await connection.execute("SELECT pg_advisory_xact_lock(hashtext('regulars migrations'), 0)")
    await _enter_schema(connection)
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
    if applied < 2 or restored:
        await _revoke_default_grants(connection)


async def _enter_schema(connection: Connection) -> None:
    stored = await row(connection, WHERE_STORED, {})
    # Even with IF NOT EXISTS, creating it needs a right that its owner may lack.
    if (await one(connection, f"SELECT to_regnamespace('{SCHEMA}') IS NULL", {}))[0]:
        await connection.execute(f"CREATE SCHEMA {SCHEMA}")
    if stored and stored[0] != SCHEMA:
        for kind, names in _FORMAT_1.items():
            for name in names.split():
                move = SQL(f"ALTER {kind} {{}}.{name} SET SCHEMA {SCHEMA}")
                await connection.execute(move.format(Identifier(stored[0])))
    # A hosted database may limit a statement's time, which a large table's migration would pass.
    await connection.execute(f"SET LOCAL search_path = {SCHEMA}; SET LOCAL statement_timeout = 0")


async def _revoke_default_grants(connection: Connection) -> None:
    """Revokes other roles' rights on the schema, its tables and its sequences.

    Supabase, for one, grants its anonymous role every table that is made in `public`.
    """
    for (role,) in await rows(connection, _GRANTEES, {}):
        for objects in ("SCHEMA", "ALL TABLES IN SCHEMA", "ALL SEQUENCES IN SCHEMA"):
            await connection.execute(f"REVOKE ALL ON {objects} {SCHEMA} FROM {role}")
