"""What the reader notes about the call itself: its summary, its promises and who is speaking."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import shorten

from regulars_service.domain import limits
from regulars_service.domain.call import Proposal
from regulars_service.domain.entry import Kind, Op
from regulars_service.language.words import stems
from regulars_service.reading.extractors.local.findings import Heard
from regulars_service.reading.model.heads import Tag

_SURE = 0.65
_MOST_TASKS = 10
# Fewer words than this are a fragment, such as "I'll".
_LEAST_WORDS = 3


@dataclass
class Notes:
    # For each tag, each text that had it, with its chance.
    _marked: dict[Tag, dict[str, float]] = field(default_factory=dict)

    def take(self, heard: Heard) -> None:
        for tag in (Tag.ME, Tag.FORGET, Tag.WHY, Tag.TODO, Tag.DONE):
            for text, chance in heard.marked(tag, by_caller=tag not in (Tag.TODO, Tag.DONE)):
                whole = tag is Tag.ME or len(text.split()) >= _LEAST_WORDS
                if text and whole and chance >= _SURE:
                    self._marked.setdefault(tag, {})[text] = chance

    @property
    def speaker(self) -> str:
        return self._likeliest(Tag.ME)

    @property
    def asked_to_be_forgotten(self) -> bool:
        return Tag.FORGET in self._marked

    def proposals(self) -> Iterator[Proposal]:
        """Yields the call's summary and its tasks.

        The summary has quotation marks to show whose words they are, since both sides say "I".
        """
        why, done = next(iter(self._marked.get(Tag.WHY, ())), ""), self._likeliest(Tag.DONE)
        room = limits.CHARACTERS_A_VALUE // 2 - len("Caller: “.” ")
        parts = [
            f"{who}: “{_cut(text, room)}.”"
            for who, text in (("Caller", why), ("Agent", done))
            if text
        ]
        if parts:
            yield Proposal(Op.ADD, Kind.SUMMARY, value=" ".join(parts))
        promised: list[set[str]] = []
        for text, chance in list(self._marked.get(Tag.TODO, {}).items())[:_MOST_TASKS]:
            if not any(stems(text) <= earlier for earlier in promised):
                promised.append(stems(text))
                yield Proposal(
                    Op.ADD,
                    Kind.TASK,
                    value=_cut(text, limits.CHARACTERS_A_VALUE),
                    confidence=chance,
                )

    def _likeliest(self, tag: Tag) -> str:
        chances = self._marked.get(tag, {})
        return max(chances, key=chances.__getitem__, default="")


def _cut(text: str, room: int) -> str:
    return shorten(text, room, placeholder="…")
