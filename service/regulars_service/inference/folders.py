"""Fills a model's folder once, however many processes ask for it together."""

from collections.abc import Callable
from pathlib import Path

from filelock import FileLock


def unfinished(folder: Path) -> Path:
    return folder.with_name(f"{folder.name}.partial")


def filled(folder: Path, fill: Callable[[Path], None]) -> Path:
    """Returns the folder, after making it with `fill` if it does not exist.

    The folder appears only once whole, so a broken download is never taken for a model.
    """
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not folder.is_dir():
                fill(unfinished(folder))
                unfinished(folder).rename(folder)
    return folder
