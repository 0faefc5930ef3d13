"""Connections, and the one place where the driver's errors become the service's."""

import asyncio
import json
import os
import selectors
import shutil
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg
from psycopg.rows import TupleRow
from psycopg.types.string import TextLoader
from psycopg_pool import AsyncConnectionPool, PoolTimeout

from regulars_service.domain.errors import DatabaseBusy, DatabaseDown, DiskFull

Connection = psycopg.AsyncConnection[TupleRow]
Params = Mapping[str, Any]
Rehearse = Callable[[Connection], Awaitable[None]]

_POOL_WAIT_SECONDS = 2
_HOLD_SECONDS = 20
# Postgres stops altogether when it has no room for its log, which grows 16 MB at a time.
_SPARE_BYTES = 48 * 2**20
_PROBE_SECONDS = 0.5
_PROBE_PATIENCE_SECONDS = 3
OPTIONS: dict[str, Any] = {
    "autocommit": True,
    "connect_timeout": 3,
    "client_encoding": "utf8",
    "application_name": "regulars",
    # A standby may be behind, and would recall what has been erased.
    "target_session_attrs": "primary",
}


@dataclass(slots=True)
class Waiting:
    """The time at which a request began to wait on Postgres, on the event loop's clock."""

    since: float | None = None


waiting: ContextVar[Waiting] = ContextVar("waiting")


class Database:
    """The connection pools. Recall has its own, so that no other work makes it queue."""

    def __init__(
        self, url: str, connections: int, prepare: bool, rehearse: Rehearse, folder: Path | None
    ) -> None:
        """Makes the pools, without opening them.

        `rehearse` runs on each of Recall's connections before it is used. `folder` is where the
        embedded Postgres keeps its files.
        """
        self._url = url
        self._folder = folder
        self._down = False
        self._answered_at = 0.0
        for_recall = max(2, connections // 4)
        self._recall_pool = _pool(url, for_recall, prepare, rehearse)
        self._pool = _pool(url, connections - for_recall, prepare)

    async def open(self) -> None:
        await self._recall_pool.open()
        await self._pool.open()

    async def close(self) -> None:
        await asyncio.gather(self._recall_pool.close(1), self._pool.close(1))

    async def monitor(self, report: Callable[[bool], Awaitable[None]]) -> None:
        """Keeps checking that Postgres answers, and passes each result to `report`.

        It uses a connection of its own, so that a busy pool is not taken for an outage.
        """
        loop = asyncio.get_running_loop()
        while True:
            connected = False
            with suppress(psycopg.OperationalError):
                async with await psycopg.AsyncConnection.connect(self._url, **OPTIONS) as probe:
                    while True:
                        with _cut_after(_PROBE_PATIENCE_SECONDS, probe):
                            await probe.execute("SELECT", prepare=False)
                        connected, self._answered_at, self._down = True, loop.time(), False
                        await report(True)
                        await asyncio.sleep(_PROBE_SECONDS)
            # One lost connection is no outage. Failing to make another is.
            if not connected:
                self._down = True
                await report(False)
                await asyncio.sleep(_PROBE_SECONDS / 5)

    @asynccontextmanager
    async def connection(self, *, for_recall: bool = False) -> AsyncIterator[Connection]:
        """Yields a connection in autocommit mode, which is cut if it is held too long."""
        if self._down:
            raise self._outage()
        pool = self._recall_pool if for_recall else self._pool
        loop = asyncio.get_running_loop()
        request = waiting.get(None) or Waiting()
        request.since = loop.time()
        try:
            connection = await _live_connection(pool)
            try:
                with _cut_after(_HOLD_SECONDS, connection):
                    yield connection
            finally:
                await pool.putconn(connection)
        except PoolTimeout as error:
            answering = loop.time() - self._answered_at < 2 * _PROBE_SECONDS
            raise DatabaseBusy if answering else self._outage() from error
        except psycopg.errors.DiskFull as error:
            raise DiskFull from error
        except (psycopg.OperationalError, psycopg.errors.ReadOnlySqlTransaction) as error:
            raise self._outage() from error
        finally:
            request.since = None

    @asynccontextmanager
    async def transaction(
        self, *, commit: bool = True, needs_room: bool = True
    ) -> AsyncIterator[Connection]:
        """Yields a connection in a transaction.

        One that `needs_room` is refused on a nearly full disk, so that Recall can go on.
        """
        if needs_room and self.disk_is_full:
            raise DiskFull
        async with (
            self.connection() as connection,
            connection.transaction(force_rollback=not commit),
        ):
            yield connection

    @property
    def disk_is_full(self) -> bool:
        return self._folder is not None and shutil.disk_usage(self._folder).free < _SPARE_BYTES

    def _outage(self) -> DatabaseDown:
        return DiskFull() if self.disk_is_full else DatabaseDown()


async def rows(connection: Connection, query: str, params: Params) -> list[TupleRow]:
    return await (await connection.execute(query, params)).fetchall()


async def row(connection: Connection, query: str, params: Params) -> TupleRow | None:
    return await (await connection.execute(query, params)).fetchone()


async def one(connection: Connection, query: str, params: Params) -> TupleRow:
    """Returns the row of a query that always has exactly one."""
    (found,) = await rows(connection, query, params)
    return found


async def planned_rows(connection: Connection, query: str, params: Params) -> list[TupleRow]:
    """Returns the rows of a query that is planned afresh each time, and never prepared.

    It is for a query whose best plan depends on its values, as with optional filters.
    """
    return await (await connection.execute(query, params, prepare=False)).fetchall()


def as_json(items: Iterable[object]) -> str:
    """Encodes many rows as one JSON parameter.

    A query that takes JSON is not planned anew each time, as one that takes an array is.
    """
    return json.dumps(list(items), ensure_ascii=False, default=str)


def _pool(
    url: str, size: int, prepare: bool, rehearse: Rehearse | None = None
) -> AsyncConnectionPool[Connection]:
    async def configure(connection: Connection) -> None:
        connection.adapters.register_loader("uuid", TextLoader)
        if rehearse and prepare:
            with _cut_after(_HOLD_SECONDS, connection):
                await rehearse(connection)

    return AsyncConnectionPool(
        url,
        min_size=2,
        max_size=size,
        open=False,
        configure=configure,
        timeout=_POOL_WAIT_SECONDS,
        # The pool backs off without bound. Giving up early leaves the next request to reconnect.
        reconnect_timeout=1,
        kwargs=OPTIONS | {"prepare_threshold": 2 if prepare else None},
    )


async def _live_connection(pool: AsyncConnectionPool[Connection]) -> Connection:
    """Takes a connection from the pool, skipping any that a restart of Postgres has closed.

    An idle connection has nothing to read unless the server has closed it.
    """
    while True:
        connection = await pool.getconn()
        with selectors.PollSelector() as selector:
            selector.register(connection.fileno(), selectors.EVENT_READ)
            if not selector.select(0):
                return connection
        await connection.close()
        await pool.putconn(connection)


@contextmanager
def _cut_after(seconds: float, connection: Connection) -> Iterator[None]:
    """Shuts down the connection's socket if the block takes longer than `seconds`.

    Cancelling the query would wait for the server, which is no use when the server is what hangs.
    """
    watchdog = asyncio.get_running_loop().call_later(seconds, _cut, connection)
    try:
        yield
    finally:
        watchdog.cancel()


def _cut(connection: Connection) -> None:
    with (
        suppress(OSError, psycopg.OperationalError),
        socket.socket(fileno=os.dup(connection.fileno())) as duplicate,
    ):
        duplicate.shutdown(socket.SHUT_RDWR)
