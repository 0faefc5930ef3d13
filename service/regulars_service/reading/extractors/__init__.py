"""An extractor proposes what to keep. It decides nothing: the guards do."""

from typing import Protocol

from regulars_service.domain.call import Reading
from regulars_service.reading.case import Case


class Extractor(Protocol):
    def propose(self, case: Case) -> Reading:
        """Returns what it proposes to keep. Raises ReadingFailed or ModelMissing.

        An extractor sees the call only with its secrets masked.
        """
        ...
