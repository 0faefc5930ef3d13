"""Spots a voicemail greeting or a phone menu, which is not the caller and gives no facts."""

from regulars_service.reading.case import Case
from regulars_service.reading.model import skimming

# The skim is cheap and needs no download, so only what it suspects goes to the reader.
_SUSPECT = 0.1
_CHARACTERS = 600


def is_machine(case: Case, answer: str) -> bool:
    text = answer[:_CHARACTERS]
    return skimming.skim("", text).machine >= _SUSPECT and case.reader.is_machine(text)
