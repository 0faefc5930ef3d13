"""A database that others use too, with default grants such as Supabase's."""

import os
import subprocess
from uuid import uuid4

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from regulars_service.domain.errors import StartupError
from regulars_service.process import backup as backups
from regulars_service.process.backup import backup, restore
from regulars_service.process.embedded.programs import FetchFailed, postgres_programs
from regulars_service.settings import Settings
from tests.process.test_formats import KEY, load_unmigrated
from tests.support.postgres import sql

OTHERS = "select tablename from pg_tables where schemaname = 'public' order by 1"


@pytest.fixture
def anonymous(postgres):
    role = f"anon_{uuid4().hex}"
    sql(postgres.url, f"create role {role} login")
    return role


@pytest.fixture
def hosted(postgres, anonymous):
    def hosted():
        url = postgres.new_database()
        sql(url, f"alter default privileges in schema public grant all on tables to {anonymous}")
        sql(url, f"alter default privileges grant usage on schemas to {anonymous}")
        sql(url, "create table public.orders as select 'theirs' as item")
        return url

    return hosted


def is_closed_to(role, url):
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        sql(make_conninfo(url, user=role), "select from regulars.entries")
    granted = "select from information_schema.table_privileges where table_schema = 'regulars'"
    return not sql(url, f"{granted} and grantee = %s", [role])


@pytest.mark.parametrize("from_format_1", [False, True])
def test_other_roles_can_reach_nothing(start_server, hosted, anonymous, from_format_1):
    url = hosted()
    if from_format_1:
        load_unmigrated(url)
        assert sql(make_conninfo(url, user=anonymous), "select from public.entries")
    else:
        sql(url, "create table public.migrations as select 99 as version")
    api = start_server(database_url=url, owner_key=KEY).api()
    api.publish()
    api.write("allergies", "Latex")
    assert len(api.values()) == 1 + 2 * from_format_1
    assert is_closed_to(anonymous, url)
    assert sql(url, OTHERS) == [("migrations",), ("orders",)][from_format_1:]


def test_backup_and_restore_touch_only_our_schema(
    start_server, hosted, anonymous, monkeypatch, tmp_path
):
    source, target = hosted(), hosted()
    api = start_server(database_url=source).api()
    api.publish()
    api.write("allergies", "Latex")
    sql(source, "create table public.secrets as select 1")
    for url, step in ((source, backup), (target, restore)):
        monkeypatch.setenv("REGULARS_DATABASE_URL", url)
        step(tmp_path / "backup")
    assert b"secrets" not in (tmp_path / "backup").read_bytes()
    assert (sql(target, OTHERS), sql(target, "table public.orders")) == (
        [("orders",)],
        [("theirs",)],
    )
    assert sql(target, "select value from entries") == [("Latex",)]
    assert is_closed_to(anonymous, target)


def test_a_newer_server_is_dumped_with_programs_of_its_own_version(server, monkeypatch, tmp_path):
    """No newer PostgreSQL can be installed yet, so the bundled one is made out to be older."""
    programs = postgres_programs(Settings().cache_dir)
    asked = []

    def fetch(_, version=17):
        asked.append(version)
        raise FetchFailed

    monkeypatch.setattr(backups, "MAJOR_VERSION", 17)
    monkeypatch.setattr(backups, "postgres_programs", fetch)
    monkeypatch.setenv("REGULARS_DATABASE_URL", server.database_url)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(StartupError, match="Install pg_dump, pg_restore and psql 18"):
        backup(tmp_path / "backup")
    monkeypatch.setenv("PATH", os.fspath(programs))
    backup(tmp_path / "backup")
    assert asked == [18]
    assert b"entries" in subprocess.check_output(["pg_restore", "--list", tmp_path / "backup"])
