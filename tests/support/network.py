import asyncio
import socket
import threading
from contextlib import suppress
from pathlib import Path

_given = set()


def free_port():
    while True:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        if port not in _given:
            _given.add(port)
            return port


class Proxy:
    """A loopback TCP proxy to "HOST:PORT" or a unix socket's Path. Use it in a `with`."""

    def __init__(self, target):
        self._target = target
        self._writers = set()
        self._refusing = False
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.port = self._server.sockets[0].getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"

    def cut(self):
        """Breaks every connection, and each new one until `heal`."""
        self._run(self._set(refusing=True, flowing=True))

    def hang(self):
        """Keeps connections open, and holds back their bytes until `heal`."""
        self._run(self._set(refusing=False, flowing=False))

    def heal(self):
        self._run(self._set(refusing=False, flowing=True))

    def close(self):
        self.cut()
        self._run(self._finish())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _set(self, refusing, flowing):
        self._refusing = refusing
        if refusing:
            for writer in self._writers:
                writer.transport.abort()
        (self._flowing.set if flowing else self._flowing.clear)()

    async def _finish(self):
        self._server.close()
        if connections := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(connections, timeout=5)

    async def _connect(self, client_reader, client):
        writers = {client}
        with suppress(OSError):
            if isinstance(self._target, Path):
                target_reader, target = await asyncio.open_unix_connection(self._target)
            else:
                target_reader, target = await asyncio.open_connection(*self._target.rsplit(":", 1))
            writers.add(target)
            self._writers |= writers
            if not self._refusing:
                await asyncio.gather(
                    self._pump(client_reader, target), self._pump(target_reader, client)
                )
        self._writers -= writers
        for writer in writers:
            writer.close()

    async def _pump(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                await self._flowing.wait()
                writer.write(data)
                await writer.drain()
        await self._flowing.wait()
        writer.close()
