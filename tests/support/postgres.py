import itertools
from contextlib import contextmanager
from pathlib import Path

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from regulars_service.process.embedded.cluster import embedded_postgres
from regulars_service.settings import Settings


def sql(database_url, query, params=None):
    """Runs one statement, and returns its rows as tuples."""
    with psycopg.connect(database_url, autocommit=True) as connection:
        connection.execute("set search_path = regulars")
        cursor = connection.execute(query, params)
        return cursor.fetchall() if cursor.description is not None else []


class Postgres:
    """The product's embedded PostgreSQL, with a new database for whoever asks."""

    def __init__(self, url):
        self.url = url
        self.socket = Path(conninfo_to_dict(url)["host"], ".s.PGSQL.5432")
        self._numbers = itertools.count(1)

    @classmethod
    @contextmanager
    def running(cls, folder):
        # No test cuts the power, so nothing needs to wait for the disk.
        quick = {"max_connections": "400", "fsync": "off"}
        with embedded_postgres(folder, Settings().cache_dir, quick) as url:
            yield cls(url)

    def new_database(self):
        name = f"test_{next(self._numbers)}"
        sql(self.url, f"create database {name}")
        # The role is named as the schema is, which would hide a query that forgets to name that.
        sql(self.url, f"alter database {name} set search_path = public")
        return self.url.replace("/postgres?", f"/{name}?", 1)

    @staticmethod
    def through(proxy, database_url):
        """The same database by way of a `Proxy(postgres.socket)`, or anything with a `.port`."""
        return make_conninfo(database_url, host="127.0.0.1", port=proxy.port)
