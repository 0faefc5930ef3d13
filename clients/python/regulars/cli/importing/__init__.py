"""`regulars import`, of an export, a CRM's table or Mem0's memories."""

from regulars.cli.importing.command import import_

__all__ = ["import_"]
