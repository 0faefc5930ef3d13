"""From turns to proposals."""

import re
from collections.abc import Sequence

from regulars_service.domain.call import Call, Proposal, Speaker
from regulars_service.domain.entry import Entry, Op
from regulars_service.domain.policy import Policy
from regulars_service.extraction.embed import Embed


class BuiltinExtractor:
    def __init__(self, embed: Embed) -> None:
        self._embed = embed

    async def propose(self, call: Call, policy: Policy, held: Sequence[Entry]) -> list[Proposal]:
        said = [
            sentence.strip()
            for turn in call.turns
            if turn.speaker is Speaker.CALLER
            for sentence in re.findall(r"[^.!?]+[.!?]?", turn.text)
            if re.search(r"(?i)\b(i|my)\b", sentence) and not sentence.endswith("?")
        ][:200]
        if not said or not policy.remember:
            return []
        names = [category.name.replace("_", " ") for category in policy.remember]
        vectors = await self._embed([*names, *said], policy.languages or ("en",))
        scores = vectors[: len(names)] @ vectors[len(names) :].T
        return [
            Proposal(Op.ADD, category=category.name, value=said[best][:300], quote=said[best])
            for category, row in zip(policy.remember, scores, strict=True)
            if row[best := int(row.argmax())] > 0.4
        ]
