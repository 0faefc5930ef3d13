"""Wires the stores, use cases and handlers into one running server."""

import asyncio
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta
from pathlib import Path

import grpc
import structlog

from regulars_service.api.gate import Gate
from regulars_service.api.grpc.server import GrpcServer
from regulars_service.api.handlers.activity import ActivityHandlers
from regulars_service.api.handlers.calls import CallHandlers
from regulars_service.api.handlers.connections import ConnectionHandlers, WebhookHandlers
from regulars_service.api.handlers.contacts import ContactHandlers
from regulars_service.api.handlers.entries import EntryHandlers
from regulars_service.api.handlers.messages import event_as_json
from regulars_service.api.handlers.policies import PolicyHandlers
from regulars_service.api.handlers.records import RecordHandlers
from regulars_service.api.handlers.workspaces import WorkspaceHandlers
from regulars_service.api.http.bodies import Bodies
from regulars_service.api.http.hooks import Hooks
from regulars_service.api.http.server import HttpServer
from regulars_service.api.routes import routes
from regulars_service.domain.errors import DatabaseDown, StartupError
from regulars_service.language import detection
from regulars_service.outbound.addresses import AddressGuard
from regulars_service.postgres.database import Database
from regulars_service.postgres.indexing import installation
from regulars_service.postgres.migrate import migrate
from regulars_service.postgres.recall import rehearse
from regulars_service.reading.service import ReadingService
from regulars_service.rules.credentials import Vault
from regulars_service.search.engine import Search
from regulars_service.search.errors import EmbedderDown
from regulars_service.settings import Settings
from regulars_service.usecases.activity import Activity
from regulars_service.usecases.changes import Changes
from regulars_service.usecases.connections import Connections
from regulars_service.usecases.contacts import Contacts
from regulars_service.usecases.edits import Edits
from regulars_service.usecases.erasing import Eraser
from regulars_service.usecases.imports import Imports
from regulars_service.usecases.indexing import Indexer
from regulars_service.usecases.indexing_backlog import Backlog
from regulars_service.usecases.keys import Keys
from regulars_service.usecases.moves import Moves
from regulars_service.usecases.policies import Policies
from regulars_service.usecases.purging import Purger
from regulars_service.usecases.recall.answer import Recalls
from regulars_service.usecases.recall.cache import RecallCache
from regulars_service.usecases.records import Records
from regulars_service.usecases.remember.answer import Remembers
from regulars_service.usecases.remember.attempts import Attempts
from regulars_service.usecases.remember.background import BackgroundReader
from regulars_service.usecases.remember.people import PeopleReader
from regulars_service.usecases.remember.storage import QueueStorage
from regulars_service.usecases.shared_topics import SharedTopics
from regulars_service.usecases.verify import Verifier
from regulars_service.usecases.watch import Watches
from regulars_service.usecases.webhooks.delivery import Deliveries
from regulars_service.usecases.webhooks.subscriptions import Webhooks
from regulars_service.usecases.workspaces import Workspaces
from regulars_service.usecases.writes import Writes

log = structlog.get_logger()


@asynccontextmanager
async def running(
    settings: Settings,
    *,
    database_url: str,
    owner_key: str,
    credentials: grpc.ServerCredentials | None,
    local_socket: Path,
    http_sockets: list[socket.socket],
) -> AsyncIterator[int]:
    """Runs the server until the `with` block ends, and yields its gRPC port."""
    async with AsyncExitStack() as stack:
        await migrate(database_url)
        reader = ReadingService(settings)
        stack.push_async_callback(reader.close)
        # The reader starts in other processes, while this one loads its embedder.
        starting = asyncio.create_task(reader.start())
        stack.push_async_callback(_cancel, starting)
        detector = asyncio.create_task(asyncio.to_thread(detection.identifier))
        database = Database(
            database_url,
            settings.database_connections,
            settings.database_prepare,
            rehearse,
            None if settings.database_url else settings.data_dir,
        )
        await database.open()
        stack.push_async_callback(database.close)
        sealing = settings.encryption_key
        vault = Vault(sealing.get_secret_value() if sealing else owner_key)
        keys = Keys(database, vault)
        try:
            # A key from the settings revokes the earlier server keys; a generated one does not.
            await keys.install_server_key(owner_key, revoke_others=settings.owner_key is not None)
            search = await Search.open(settings, await installation(database))
        except (DatabaseDown, EmbedderDown) as error:
            raise StartupError(str(error)) from None
        stack.push_async_callback(search.close)
        await starting
        await detector

        backlog = Backlog(database, search)
        topics = SharedTopics(database, reader)
        stack.push_async_callback(topics.close)
        cache = RecallCache(database, topics)
        recalls = Recalls(database, cache, search, backlog, vault)
        indexer = Indexer(database, search, backlog, cache.forget, recalls.seconds_idle)
        purger = Purger(database, indexer, timedelta(seconds=settings.repeat_seconds))
        verifier = Verifier(database, vault)
        watches = Watches(database, settings.heartbeat_seconds)
        people = PeopleReader(database, reader, topics)
        attempts = Attempts(database, people, indexer, vault, settings.retry_seconds)
        storage = QueueStorage(database, reader, attempts, vault)
        background = BackgroundReader(database, attempts, storage, settings.remember_seconds)
        stack.push_async_callback(background.close)
        remembers = Remembers(
            database, vault, attempts, storage, background, settings.remember_seconds
        )
        stack.push_async_callback(remembers.close)
        writes = Writes(database, indexer)
        edits, imports = Edits(database, indexer), Imports(database, indexer)
        moves, eraser = Moves(database, indexer), Eraser(database, indexer)
        connections = Connections(database, vault, settings.public_url or "")
        guard = AddressGuard(settings.webhook_networks)
        deliveries = Deliveries(database, vault, guard, event_as_json, settings.retry_seconds)
        stack.push_async_callback(deliveries.close)
        handlers = [
            CallHandlers(remembers, recalls, verifier),
            EntryHandlers(writes, edits, moves, eraser, Changes(database), watches, imports),
            PolicyHandlers(Policies(database, search, reader)),
            ContactHandlers(Contacts(database), moves, verifier),
            ActivityHandlers(Activity(database)),
            ConnectionHandlers(connections),
            WebhookHandlers(Webhooks(database, vault, guard)),
            WorkspaceHandlers(Workspaces(database, purger), keys),
            RecordHandlers(Records(database, vault), background),
        ]
        gate, table, bodies = Gate(keys, settings), routes(handlers), Bodies()
        server = GrpcServer(gate, table)
        web = HttpServer(gate, table, bodies, Hooks(gate, bodies, connections, recalls, remembers))
        port = await server.start(settings.listen, credentials, local_socket)
        if http_sockets:
            web.start(http_sockets, settings.tls_cert, settings.tls_key)

        async def set_serving(serving: bool) -> None:
            web.serving = serving
            await server.set_serving(serving)

        async def stop(grace_seconds: float) -> None:
            await asyncio.gather(server.stop(grace_seconds), web.stop(grace_seconds))

        keep_notices = timedelta(seconds=settings.cursor_seconds)
        for job in (
            indexer.run,
            topics.run,
            watches.run,
            deliveries.run,
            connections.save_notes,
            background.run,
            background.expire_and_count,
            lambda: purger.run(settings.purge_seconds, keep_notices),
            lambda: database.monitor(set_serving),
        ):
            stack.push_async_callback(_cancel, asyncio.create_task(_keep_running(job)))
        stack.push_async_callback(stop, settings.remember_seconds + 2)
        stack.callback(watches.close)
        yield port


async def _keep_running(job: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await job()
        except Exception:
            log.exception("background_job_failed")
            await asyncio.sleep(5)


async def _cancel(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task], timeout=1)
