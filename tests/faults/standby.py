"""A primary with a synchronous standby, on a disk of their own that can be filled."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import psycopg

from regulars_service.process.embedded.programs import postgres_programs
from regulars_service.settings import Settings
from tests.support import eventually
from tests.support.disks import small_disk
from tests.support.postgres import sql

_SETTINGS = """
listen_addresses = ''
synchronous_standby_names = '*'
wal_keep_size = 256MB
max_wal_size = 128MB
wal_retrieve_retry_interval = 200ms
"""
_MEGABYTES = 3000


class Pair:
    def __init__(self, disk):
        self.disk = disk
        # Each folder is named for its socket's port.
        self.primary, self.standby = disk.path / "5432", disk.path / "5433"
        self.url = f"host={disk.path},{disk.path} port=5432,5433 user=regulars dbname=postgres"
        self._programs = postgres_programs(Settings().cache_dir)

    @classmethod
    @contextmanager
    def running(cls):
        # Not in the rig's folder, which the account that runs Postgres could not enter.
        with TemporaryDirectory() as folder, small_disk(Path(folder), _MEGABYTES) as disk:
            pair = cls(disk)
            try:
                pair._run("initdb", "-D", pair.primary, "-Uregulars", "-Atrust", "--locale=C.UTF-8")
                with (pair.primary / "postgresql.conf").open("a") as file:
                    file.write(_SETTINGS)
                pair._start(pair.primary)
                pair._new_standby()
                yield pair
            finally:
                pair._kill(pair.primary)
                pair._kill(pair.standby)

    def fail_over(self):
        """Kills the primary, promotes the standby, and makes a new standby of the old one."""
        self._kill(self.primary)
        self.primary, self.standby = self.standby, self.primary
        self._run("pg_ctl", "promote", "-D", self.primary)
        self._new_standby()

    def recover(self):
        """Starts whichever a full disk has stopped."""

        def whole():
            for node in (self.primary, self.standby):
                if not self._processes(node):
                    self._start(node)
            return self._in_step()

        eventually(whole, 60)

    def _new_standby(self):
        shutil.rmtree(self.standby, ignore_errors=True)
        source = (f"--dbname={self._primary_url}", "--checkpoint=fast", "--no-manifest")
        self._run("pg_basebackup", "-D", self.standby, "--write-recovery-conf", *source)
        self._start(self.standby)
        eventually(self._in_step, 120)

    @property
    def _primary_url(self):
        return f"host={self.disk.path} port={self.primary.name} user=regulars dbname=postgres"

    def _in_step(self):
        query = "select from pg_stat_replication where sync_state = 'sync' and state = 'streaming'"
        with suppress(psycopg.OperationalError):
            return sql(self._primary_url, query)

    def _start(self, node):
        # A killed postmaster that has not been reaped yet would seem to hold these.
        for lock in (node / "postmaster.pid", self.disk.path / f".s.PGSQL.{node.name}.lock"):
            lock.unlink(missing_ok=True)
        options = f"-k {self.disk.path} -p {node.name}"
        self._run("pg_ctl", "start", "-D", node, "-o", options, "-l", os.devnull)

    def _kill(self, node):
        processes = self._processes(node)
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        eventually(lambda: not self._processes(node))

    @staticmethod
    def _processes(node):
        return [p for p in psutil.process_iter(["cwd"]) if p.info["cwd"] == str(node)]

    def _run(self, program, *arguments):
        account = {"user": "nobody", "group": "nogroup"} if os.geteuid() == 0 else {}
        command = [self._programs / program, *arguments]
        subprocess.run(command, cwd="/", check=True, stdout=subprocess.DEVNULL, **account)
