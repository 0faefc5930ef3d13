"""Installs Mem0 from PyPI, with pgvector and spaCy's model from conda-forge, and drives it."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import venv
from contextlib import contextmanager
from pathlib import Path

import rattler
from rattler.package_streaming import download_and_extract

from regulars_service.process.embedded import cluster

MEM0 = "mem0ai[nlp]==2.2.1"
# What our English embedder was trained from, with eight-bit weights as ours has.
EMBEDDER = "Xenova/all-MiniLM-L6-v2"


def install(folder):
    if (folder / "installed").exists():
        return
    print(f"Installing {MEM0} in {folder}", file=sys.stderr)
    venv.create(folder / "venv", with_pip=True)
    pip = [folder / "venv/bin/python", "-m", "pip", "install", "--quiet"]
    subprocess.run([*pip, MEM0, "fastembed", "psycopg[binary,pool]"], check=True)
    asyncio.run(_fetch_from_conda_forge(folder))
    (folder / "installed").touch()


async def _fetch_from_conda_forge(folder):
    programs = await rattler.solve(
        ["conda-forge"],
        ["postgresql", "pgvector"],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(programs, folder / "pgvector", folder / "packages", show_progress=False)
    (records,) = await rattler.Gateway().query(
        ["conda-forge"], ["noarch"], ["spacy-model-en_core_web_sm 3.8.*"], recursive=False
    )
    await download_and_extract(rattler.Client(), records[0].url, folder / "spacy")


@contextmanager
def mem0(folder):
    """Yields a function that runs one of `mem0_side.Side`'s methods."""
    install(folder)
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch)
        # The product's own launcher and settings, with a build of PostgreSQL that has pgvector.
        postgres = cluster._Cluster(
            cluster.cluster_folder(data),
            folder / "pgvector/bin",
            data / "postgres.log",
            cluster._CONFIGURATION,
        )
        postgres.create()
        env = os.environ | {
            "PYTHONPATH": str(folder / "spacy/site-packages"),
            "MEM0_DIR": str(data / "mem0"),
            "FASTEMBED_CACHE_PATH": str(folder / "models"),
        }
        command = [folder / "venv/bin/python", "-P", Path(__file__).with_name("mem0_side.py")]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with (
            postgres.running(),
            cluster.cluster_url(data) as url,
            subprocess.Popen([*command, url, EMBEDDER], env=env, **pipes) as side,
        ):

            def run(*job):
                print(json.dumps(job), file=side.stdin, flush=True)
                return json.loads(side.stdout.readline())

            yield run
