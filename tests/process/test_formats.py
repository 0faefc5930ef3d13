"""Every later release must open the backups in formats/, one for each released format.

When a new format is released, run this file once with SAVE_FORMAT=1 and commit the new backup.
"""

import os
import subprocess
from pathlib import Path

import pytest

from regulars.v1 import memory_pb2, workspace_pb2
from regulars_service.process.backup import backup, restore
from regulars_service.process.embedded.cluster import embedded_postgres
from regulars_service.process.embedded.programs import postgres_programs
from regulars_service.settings import Settings
from tests.support import eventually
from tests.support.postgres import sql

FORMATS = Path(__file__).with_name("formats")
KEY = "the-owner-key-of-the-saved-formats"
ERASED = "+34600999888"

SCHEMA = """
    select concat_ws(' ', table_name, column_name, data_type, is_nullable, column_default)
        from information_schema.columns where table_schema = 'regulars'
    union all select indexdef from pg_indexes where schemaname = 'regulars'
    union all select oid::regprocedure::text from pg_proc
        where pronamespace = 'regulars'::regnamespace
    order by 1
"""


def load_unmigrated(url):
    """Gives the database what release 0.1.0 left in one."""
    pg_restore = postgres_programs(Settings().cache_dir) / "pg_restore"
    subprocess.run([pg_restore, "--no-owner", "--dbname", url, FORMATS / "1.dump"], check=True)


def test_the_current_format_opens_with_its_memory_and_its_queue(
    postgres, server, start_server, monkeypatch, tmp_path
):
    [(version,)] = server.sql("select max(version) from migrations")
    path = (FORMATS if os.environ.get("SAVE_FORMAT") else tmp_path) / f"{version}.dump"
    source = start_server(owner_key=KEY)
    api = source.api()
    api.publish()
    api.remember("agent: Any allergies?", "I'm allergic to penicillin.", call_id="first-call")
    api.write("usual doctor", "Sees Dr. Vega")
    api.write("usual doctor", "Sees Dr. Osei", replace=True)
    api.write("allergies", "Allergic to latex", caller=ERASED, request_id="erased")
    api.reset(caller=ERASED)
    api.publish("outage", model="openai:has-no-key")
    assert api.remember("I'm allergic to latex.", agent="outage").failure.will_retry
    monkeypatch.setenv("REGULARS_DATABASE_URL", source.database_url)
    backup(path)
    test_a_saved_format_opens_with_its_memory(path, postgres, server, start_server, monkeypatch)


@pytest.mark.parametrize("path", sorted(FORMATS.glob("*.dump")), ids=lambda path: path.name)
def test_a_saved_format_opens_with_its_memory(path, postgres, server, start_server, monkeypatch):
    url = postgres.new_database()
    monkeypatch.setenv("REGULARS_DATABASE_URL", url)
    restore(path)
    waiting = sql(url, "update queue set queued_at = now() returning 1")
    assert len(waiting) == (path.stem != "1")
    opened = start_server(database_url=url, owner_key=KEY)
    has_its_memory(opened, server)
    if waiting:
        api = opened.api()
        api.publish("outage")
        api.workspace.RetryRemembers(workspace_pb2.RetryRemembersRequest())
        assert "latex" in eventually(lambda: api.values(agent="outage"))[0]


def test_a_data_folder_of_format_1_opens_with_its_memory(server, start_server, tmp_path):
    (tmp_path / "data").mkdir()
    with embedded_postgres(tmp_path / "data", Settings().cache_dir) as url:
        load_unmigrated(url)
    has_its_memory(
        start_server(database_url=None, data_dir=tmp_path / "data", owner_key=KEY), server
    )


def has_its_memory(opened, server):
    assert opened.sql(SCHEMA) == server.sql(SCHEMA), "A released migration was edited."

    api = opened.api()
    eventually(lambda: not api.recall("can I take this antibiotic?").degraded)
    allergy, doctor = (fact.entry for fact in api.recall("can I take this antibiotic?").facts)
    assert "penicillin" in allergy.value
    assert (allergy.call_id, doctor.value) == ("first-call", "Sees Dr. Osei")
    history = api.memory.Changes(memory_pb2.ChangesRequest()).history
    assert [entry.value for entry in history if entry.superseded] == ["Sees Dr. Vega"]
    assert api.values(caller=ERASED) == []
    call = ["agent: Any allergies?", "I'm allergic to penicillin."]
    assert api.remember(*call, call_id="first-call").replayed
    api.memory.Retract(memory_pb2.RetractRequest(agent="clinic", id=allergy.id))
    api.remember(*call, "Thanks.", call_id="first-call")
    assert api.values() == ["Sees Dr. Osei"]
    assert api.reset().facts == 3
