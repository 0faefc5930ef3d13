"""`regulars backfill`, which reads past calls."""

from regulars.cli.backfill.command import backfill

__all__ = ["backfill"]
