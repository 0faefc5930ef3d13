"""A remark in a category."""

from dataclasses import dataclass

from regulars_service.extraction.builtin.filing.profiles import Profile
from regulars_service.extraction.builtin.hearing.questions import Question
from regulars_service.extraction.builtin.hearing.remark import Remark

# Evidence is counted so that 1 is just enough, and a cue of the vocabulary is worth 2.
ENOUGH = 1.0
CUED = 2.0


@dataclass(frozen=True)
class Filed:
    remark: Remark
    profile: Profile
    evidence: float = 0.0
    # The question that it answers.
    question: Question | None = None
    # A cue of the vocabulary is in its own words.
    stated: bool = False
    # It corrects the last thing filed, or a held fact that was just mentioned.
    takes_back: bool = False
