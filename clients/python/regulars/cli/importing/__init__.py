"""`regulars import`, of an export or of a CRM's table."""

from regulars.cli.importing.command import import_

__all__ = ["import_"]
