"""Catches a fact that is only the agent's remark, with an unrelated quote of the caller's."""

import re

from regulars_service.language.packs import vocabulary
from regulars_service.language.words import sentences, stems
from regulars_service.reading.transcript import Answer

_ASSENT = vocabulary("speech.yes speech.assent speech.yes_sounds")
_NAME = re.compile(r"(?<=\w )[A-Z]\w+|(?<=\bDr\. )\w+|(?<=\bDra\. )\w+")


def echoes_agent(value: str, answer: Answer) -> bool:
    """Whether the value comes from what the agent stated, and the caller took none of it up."""
    stated = stems(value)
    remarks = "".join(part for part in sentences(answer.question) if not part.endswith("?"))
    borrowed = stated & stems(remarks)
    if len(borrowed) < 2 and not borrowed & stems(" ".join(_NAME.findall(remarks))):
        return False
    asked = "".join(part for part in sentences(answer.question) if part.endswith("?"))
    if stated & stems(f"{asked} {answer.earlier}"):
        return False
    said = [word.text for word in answer.words]
    return _ASSENT.isdisjoint([*said, "".join(said[:2])]) and not stated & stems(answer.text)
