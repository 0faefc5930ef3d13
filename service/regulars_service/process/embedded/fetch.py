"""Installs conda-forge's PostgreSQL: `python -m ...fetch SPEC PREFIX`.

This is a process of its own so that the installer's threads and memory never stay in the server.
"""

import asyncio
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import rattler


async def install(spec: str, prefix: Path) -> None:
    with TemporaryDirectory(dir=prefix) as downloads:
        records = await rattler.solve(
            ["conda-forge"],
            [spec],
            gateway=rattler.Gateway(cache_dir=Path(downloads, "index")),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        megabytes = sum(record.size or 0 for record in records) / 1e6
        print(f"Downloading {len(records)} packages, {megabytes:.0f} MB.", file=sys.stderr)
        await rattler.install(
            records,
            target_prefix=prefix,
            cache_dir=Path(downloads, "packages"),
            show_progress=sys.stderr.isatty(),
        )


if __name__ == "__main__":
    status = 0
    try:
        asyncio.run(install(sys.argv[1], Path(sys.argv[2])))
    except Exception as error:  # The installer's errors share no base class.
        print(error, file=sys.stderr)
        status = 1
    # The installer's threads may still call into Python while it shuts down.
    os._exit(status)
