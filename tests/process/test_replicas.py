import os
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest

from regulars_service.process.network import Address
from tests.support import Proxy, eventually, free_port, missing_tool
from tests.support.postgres import sql


def test_replicas_that_start_together_migrate_once_and_need_no_console_port(start_server, postgres):
    shared = {"database_url": postgres.new_database(), "owner_key": "one-key-for-both"}
    with ExitStack() as stack:
        # If something else has the console's default port, that serves as well.
        with suppress(OSError):
            stack.enter_context(socket.create_server(("127.0.0.1", 8051)))
        pair = [start_server(start=False, console_listen=None, **shared).launch() for _ in "ab"]
        first, second = (server.ready() for server in pair)

    logs = first.log() + second.log()
    assert logs.count('"migrated"') == len(first.sql("select version from migrations"))
    assert logs.count("console_off") == 2
    first.api().publish()
    first.api().write("allergies", "Allergic to latex")
    assert second.api().values("gloves") == ["Allergic to latex"]


@pytest.fixture
def pgbouncer(postgres, tmp_path):
    """Transaction mode, with fewer connections to PostgreSQL than the server opens to it."""
    if not shutil.which("pgbouncer"):
        missing_tool("pgbouncer")
    port = free_port()
    # It refuses to run as root, and as another user it cannot reach the private socket.
    user = ["--user=nobody"] if os.geteuid() == 0 else []
    with Proxy(postgres.socket) as upstream, (tmp_path / "pgbouncer.log").open("w") as log:
        (tmp_path / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={upstream.port} user=regulars\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 3\n"
            "server_round_robin = 1\n"
        )
        with subprocess.Popen(["pgbouncer", *user, tmp_path / "pgbouncer.ini"], stderr=log) as run:
            try:
                eventually(Address("", "127.0.0.1", port).accepts)
                yield SimpleNamespace(port=port)
            finally:
                run.kill()


def test_a_server_works_behind_pgbouncer_in_transaction_mode(pgbouncer, start_server, postgres):
    url = postgres.through(pgbouncer, postgres.new_database())
    api = start_server(database_url=url, database_prepare=False).api()
    api.publish()

    def lifetime(number):
        caller = {"id": f"patient-{number}"}
        api.write("preferences", f"Prefers room {number}", caller=caller)
        api.remember("agent: Any allergies?", "I'm allergic to penicillin.", caller=caller)
        assert f"Prefers room {number}" in api.values("which room?", caller=caller)
        assert api.reset(caller=caller).entries >= 1
        return api.values(caller=caller)

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(lifetime, range(18))) == [[]] * 18
    assert sql(url, "select count(*) from regulars.receipts") == [(18,)]
