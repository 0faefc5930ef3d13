"""The processes that one scenario owns, and may therefore break."""

import os
from contextlib import ExitStack, closing
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

import psutil
import psycopg

from regulars_service.process.embedded.cluster import cluster_folder
from tests.support import Postgres, Server, eventually
from tests.support.postgres import sql

OWNER_KEY = "the-fault-suites-own-owner-key-0123456789"


class Rig(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self._folder = folder

    @cached_property
    def postgres(self):
        return self.enter_context(Postgres.running(self._folder))

    def server(self, **settings):
        """Not started yet. With no `database_url` it brings up a PostgreSQL of its own."""
        folder = Path(mkdtemp(prefix="server-", dir=self._folder))
        return self.enter_context(closing(Server(folder, owner_key=OWNER_KEY, **settings)))

    def restart_postgres(self, how):
        """Signals the postmaster, and waits for the one that takes its place."""
        pid = int((cluster_folder(self._folder) / "postmaster.pid").read_text().split()[0])
        postmaster = psutil.Process(pid)
        assert postmaster.ppid() == os.getpid()
        postmaster.send_signal(how)
        eventually(lambda: not postmaster.is_running() and self._postgres_answers(), timeout=120)

    def _postgres_answers(self):
        try:
            return sql(self.postgres.url, "select true")
        except psycopg.OperationalError:
            return False


def start_together(*servers):
    for server in servers:
        server.launch()
    return [server.ready() for server in servers]


def word(number):
    """A made-up word that no other number has. Digits could be taken for a PIN."""
    syllables = []
    for _ in range(4):
        number, place = divmod(number, 70)
        syllables.append("bdfgklmnprstvz"[place // 5] + "aeiou"[place % 5])
    return "".join(syllables)


def phone(number):
    return f"+346001{number:05}"
