from dataclasses import dataclass

from regulars_service.domain.call import Reading
from regulars_service.reading.case import Case
from regulars_service.reading.extractors.llm.reply import reading_in
from regulars_service.reading.extractors.llm.shortlist import shortlist


@dataclass(frozen=True)
class ModelReply:
    """An extractor that proposes what a language model has already answered.

    The server waits for the model's answer, so that no worker has to.
    """

    text: str

    def propose(self, case: Case) -> Reading:
        return reading_in(self.text, shortlist(case.masked_call, case.policy, case.held))
