"""The default server: its own PostgreSQL and console, here in the most awkward of folders."""

import json
import signal
import stat
import subprocess
import sys
import urllib.request
from contextlib import suppress

import psutil
import psycopg
import pytest

from tests.support import eventually, free_port

ALLERGY = "Allergic to penicillin"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    home.chmod(0o700)
    return home


@pytest.fixture(scope="module")
def own(start_module_server, home):
    server = start_module_server(
        database_url=None,
        data_dir=home / 'Ana\'s "données", 100% $HOME?' / ("long" * 40),
        console_listen=f"127.0.0.1:{free_port()}",
        start=False,
    )
    # Settings meant for another PostgreSQL must not reach this one.
    server.env |= {"PGPORT": "6543", "PGDATA": "/nonexistent", "PGUSER": "other", "LC_ALL": "C"}
    return server.start()


@pytest.fixture
def api(own):
    api = eventually(own.new_workspace)
    api.publish()
    api.write("allergies", ALLERGY)
    return api


def postmaster(server):
    lines = (server.data_dir / "postgres/postmaster.pid").read_text().splitlines()
    return psutil.Process(int(lines[0]))


def family(server):
    return psutil.Process(server.pid).children(recursive=True)


def gone(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.status() != psutil.STATUS_ZOMBIE:
                return False
    return True


def console_answers(server):
    with suppress(OSError):
        return urllib.request.urlopen(f"http://{server.env['REGULARS_CONSOLE_LISTEN']}").read()


def test_it_says_what_to_try_next_and_never_prints_the_key(own):
    assert "regulars demo" in own.log()
    assert f"http://{own.env['REGULARS_CONSOLE_LISTEN']}" in own.log()
    assert own.key not in own.log()


def test_the_key_and_the_data_are_private(own, home):
    def mode(path):
        return stat.S_IMODE(path.stat().st_mode)

    assert mode(own.data_dir / "owner.key") == 0o600
    assert {mode(home), mode(own.data_dir), mode(own.data_dir / "postgres")} == {0o700}
    assert postmaster(own).uids().effective != 0
    assert own.sql("show listen_addresses") == [("",)]


def test_the_database_is_durable_and_speaks_unicode(own):
    for setting in ("fsync", "synchronous_commit", "full_page_writes", "data_checksums"):
        assert own.sql(f"show {setting}") == [("on",)]
    assert own.sql("select current_setting('server_encoding'), lower('ÑÁ')") == [("UTF8", "ñá")]


def test_the_postgres_log_never_quotes_a_statement_or_a_row(own):
    own.sql("create table scratch (value text primary key check (value <> 'shellfish'))")
    for failing in ("insert into scratch values (%s)", "select %s::text::uuid, 'shellfish'"):
        with pytest.raises(psycopg.Error, match="shellfish"):
            own.sql(failing, ["shellfish"])
    log = (own.data_dir / "postgres.log").read_text()
    assert "ready to accept connections" in log
    assert "shellfish" not in log


def test_postgres_and_the_console_come_back_when_they_die(own, api):
    (console,) = [each for each in family(own) if "regulars_console" in each.cmdline()]
    console.kill()
    postmaster(own).kill()
    eventually(lambda: own.log().count("child_restarted") == 2)
    eventually(lambda: api.values("antibiotics") == [ALLERGY])
    assert console_answers(own)


def test_nothing_outlives_a_killed_server_and_nothing_is_lost(own, api):
    children = family(own)
    own.kill()
    eventually(lambda: gone(children))
    own.start()
    assert api.values("antibiotics") == [ALLERGY]


def test_it_starts_again_after_everything_is_killed_and_the_pid_is_reused(own, api):
    everything = [psutil.Process(own.pid), *family(own)]
    for how in (signal.SIGSTOP, signal.SIGKILL):
        for process in everything:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(how)
    own.process.wait()
    eventually(lambda: gone(everything))
    pid_file = own.data_dir / "postgres/postmaster.pid"
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        pid_file.write_text("\n".join([str(bystander.pid), *pid_file.read_text().split("\n")[1:]]))
        own.start()
        assert bystander.poll() is None
    assert api.values("antibiotics") == [ALLERGY]


def test_a_postgres_that_was_left_running_is_replaced(own, api):
    left = postmaster(own)
    (watchdog,) = [each for each in family(own) if each.cmdline()[:1] == ["/bin/sh"]]
    watchdog.kill()
    own.kill()
    assert not gone([left])
    own.start()
    assert gone([left])
    assert api.values("antibiotics") == [ALLERGY]


def test_the_health_check_follows_the_server_which_stops_with_all_its_children(own):
    def healthy():
        check = [sys.executable, "-m", "regulars_service.process.health"]
        return subprocess.run(check, env=own.env, capture_output=True).returncode == 0

    assert healthy()
    children = family(own)
    assert own.stop() == 0
    assert gone(children)
    assert not healthy()
    assert json.loads(own.log().splitlines()[-1])["event"] == "stopped"
    assert "Traceback" not in own.log()
