import stat

import pytest

from regulars.v1 import memory_pb2
from regulars_service.domain.errors import StartupError
from regulars_service.process.backup import backup, restore
from tests.support import eventually, refused
from tests.support.postgres import sql

TABLES = "select count(*) from pg_tables where schemaname in ('public', 'regulars')"


@pytest.fixture
def configure(monkeypatch, tmp_path):
    def configure(database_url="", data_dir=tmp_path / "data"):
        monkeypatch.setenv("REGULARS_DATABASE_URL", database_url)
        monkeypatch.setenv("REGULARS_DATA_DIR", str(data_dir))
        return database_url

    return configure


@pytest.fixture
def saved(configure, server, api, tmp_path):
    """A backup of a database that is in use."""
    api.publish()
    api.write("allergies", "Allergic to penicillin")
    configure(server.database_url)
    backup(tmp_path / "saved.backup")
    return tmp_path / "saved.backup"


def test_the_embedded_database_is_backed_up_while_serving_and_restored(
    configure, start_server, tmp_path
):
    original = start_server(database_url=None)
    api = original.new_workspace()
    api.publish()
    wrong = api.write("allergies", "Allergic to nuts")
    awkward = "Allergic to penicillin \\. 'ñ' \\N"
    api.memory.Correct(memory_pb2.CorrectRequest(agent="clinic", id=wrong.id, value=awkward))
    api.write("preferences", "Prefers mornings")
    history = api.memory.Changes(memory_pb2.ChangesRequest()).history
    cursor = next(api.memory.Watch(memory_pb2.WatchRequest(from_now=True))).cursor

    configure(data_dir=original.data_dir)
    file = tmp_path / "-my backup"
    backup(file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    with pytest.raises(StartupError, match="Another Regulars server"):
        restore(file)
    original.stop()
    backup(tmp_path / "while stopped")
    with pytest.raises(StartupError, match="never overwrites"):
        restore(file)

    configure(data_dir=tmp_path / "restored")
    restore(file)
    api = api.on(start_server(database_url=None, data_dir=tmp_path / "restored"))
    assert api.memory.Changes(memory_pb2.ChangesRequest()).history == history
    eventually(lambda: not api.recall("antibiotics").degraded)
    assert api.values("antibiotics") == [awkward, "Prefers mornings"]
    api.write("preferences", "Prefers Dr. Vega")
    with refused("OUT_OF_RANGE", reason="CURSOR_EXPIRED"):
        next(api.memory.Watch(memory_pb2.WatchRequest(cursor=cursor)))


def test_an_external_database_is_restored_once_and_never_overwritten(
    configure, saved, postgres, api
):
    url = configure(postgres.new_database())
    restore(saved)
    held = "select value from entries where workspace_id = %s"
    assert sql(url, held, [api.workspace_id]) == [("Allergic to penicillin",)]
    with pytest.raises(StartupError, match="never overwrites"):
        restore(saved)


def test_a_backup_that_was_cut_short_restores_nothing(configure, saved, postgres):
    saved.write_bytes(saved.read_bytes()[:-100])
    url = configure(postgres.new_database())
    with pytest.raises(StartupError, match="damaged"):
        restore(saved)
    assert sql(url, TABLES) == [(0,)]


def test_a_restore_that_the_database_refuses_leaves_nothing(configure, saved, postgres):
    url = configure(postgres.new_database())
    sql(url, "create schema regulars; create view regulars.receipts as select")
    with pytest.raises(StartupError, match="Nothing was restored"):
        restore(saved)
    assert sql(url, TABLES) == [(0,)]


def test_a_backup_never_replaces_a_file(saved):
    before = saved.read_bytes()
    with pytest.raises(StartupError, match="already exists"):
        backup(saved)
    assert saved.read_bytes() == before


def test_wrong_files_and_folders_are_named_and_nothing_is_made(configure, tmp_path):
    configure()
    (tmp_path / "notes.txt").write_text("migrations")
    with pytest.raises(StartupError, match="not a Regulars backup"):
        restore(tmp_path / "notes.txt")
    with pytest.raises(StartupError, match="No such file"):
        restore(tmp_path / "missing")
    with pytest.raises(StartupError, match="There is no database in"):
        backup(tmp_path / "new")
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
