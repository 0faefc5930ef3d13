"""The agent's remark, filed with a quote of the caller's that has nothing to do with it."""

import re

from regulars_service.rules.guards.transcript import Answer
from regulars_service.rules.guards.words import plain_words, sentences, vocabulary

_ASSENT = vocabulary(
    "yes yeah yep yup ok okay sure right correct exactly fine good great perfect lovely please "
    "thanks thank true works huh mhm indeed absolutely definitely si vale claro correcto exacto "
    "bien perfecto gracias acuerdo"
)
_COMMON = vocabulary("the and for with about that this you your has have are was que con los las")
_NAME = re.compile(r"(?<=\w )[A-Z]\w+|(?<=\bDr\. )\w+|(?<=\bDra\. )\w+")


def echoes_agent(value: str, answer: Answer) -> bool:
    """Whether the value comes from what the agent stated, and the caller took none of it up."""
    stated = _stems(value)
    remarks = "".join(part for part in sentences(answer.question) if not part.endswith("?"))
    borrowed = stated & _stems(remarks)
    if len(borrowed) < 2 and not borrowed & _stems(" ".join(_NAME.findall(remarks))):
        return False
    asked = "".join(part for part in sentences(answer.question) if part.endswith("?"))
    if stated & _stems(f"{asked} {answer.earlier}"):
        return False
    return not any(word.text in _ASSENT or word.text[:5] in stated for word in answer.words)


def _stems(text: str) -> set[str]:
    return {word[:5] for word in plain_words(text) if len(word) > 2 and word not in _COMMON}
