"""Fills a data folder with real sentences and synthetic vectors, past the API."""

import asyncio
import hashlib
import shutil
import sys
from contextlib import closing
from importlib.resources import files

import numpy as np
import psycopg

from regulars_service.process.embedded.cluster import embedded_postgres
from regulars_service.search.embedders.built_in import ENGLISH
from regulars_service.search.embedders.embedder import unit_rows
from regulars_service.search.embedders.model_files import find_model
from regulars_service.search.vectors.embedded import EmbeddedVectors
from regulars_service.search.vectors.store import Space
from regulars_service.settings import Settings
from tests.support import Server

AGENT = "clinic"
FACTS_A_CALLER = 20
_WIDTH = 384

_CONTACTS = """
    INSERT INTO contacts (id, group_id, workspace_id, caller_key)
    SELECT md5(n::text)::uuid, md5(n::text)::uuid, (SELECT id FROM workspaces),
        'id:caller-' || to_char(n, 'FM00000')
    FROM generate_series(0, %(callers)s - 1) n"""
# Callers take turns, so that one caller's rows and points lie far apart, as they do in life.
_ENTRIES = """
    INSERT INTO entries (workspace_id, id, vector_id, contact_id, agent, caller_id, kind, category,
        category_key, value, source, confidence, since, created_at, stated_at, renewed_at, seq)
    SELECT (SELECT id FROM workspaces), gen_random_uuid(), gen_random_uuid(), md5(caller)::uuid,
        %(agent)s, 'caller-' || lpad(caller, 5, '0'), 'fact', 'note', 'note', texts.value,
        'owner', 1, at, at, at, at, n + 1
    FROM generate_series(0, %(facts)s - 1) n,
        LATERAL (SELECT (n %% %(callers)s)::text caller,
            now() - (%(facts)s - n) * interval '30 seconds' AS at) made,
        unnest(%(texts)s::text[]) WITH ORDINALITY texts (value, place)
    WHERE place = 1 + abs(hashint4(n) %% %(count)s)
    ORDER BY n"""


def filled(work, facts, texts):
    """The folder of a server with that many facts. It is kept for the next run."""
    schema = hashlib.sha256()
    for migration in sorted(files("regulars_service.postgres").joinpath("migrations").iterdir()):
        schema.update(migration.read_bytes())
    folder = work / f"facts-{facts}-{schema.hexdigest()[:8]}"
    if not (folder / "filled").exists():
        print(f"Loading {facts:,} facts into {folder}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        with closing(Server(folder)) as server:
            server.start().api().publish(AGENT)
        _fill(server.data_dir, facts, texts)
        (folder / "filled").touch()
    return folder


def _fill(data_dir, facts, texts):
    cache = Settings().cache_dir
    quick = {"shared_buffers": "2GB", "max_wal_size": "8GB", "work_mem": "256MB"}
    sizes = {"facts": facts, "callers": facts // FACTS_A_CALLER, "count": len(texts)}
    with (
        embedded_postgres(data_dir, cache, quick) as url,
        psycopg.connect(url, autocommit=True) as connection,
    ):
        connection.execute(_CONTACTS, sizes)
        connection.execute(_ENTRIES, sizes | {"agent": AGENT, "texts": texts})
        connection.execute("UPDATE ledgers SET seq = %(facts)s, facts = %(facts)s", sizes)
        connection.execute("VACUUM ANALYZE")
        points = connection.execute("SELECT contact_id::text, vector_id::text FROM entries")
        space = Space(find_model(ENGLISH.name, cache / "models").fingerprint, _WIDTH)
        asyncio.run(_put(EmbeddedVectors(data_dir / "qdrant"), space, points))


async def _put(store, space, points):
    random = np.random.default_rng(0)
    for contact_id, vector_id in points:
        vector = unit_rows(random.standard_normal((1, _WIDTH), np.float32))
        await store.put(space, contact_id, [vector_id], vector)
    await store.close()
