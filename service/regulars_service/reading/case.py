"""One call with all that is needed to read it, as an extractor and the guards see it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from regulars_service.domain.call import Call
from regulars_service.domain.entry import Entry
from regulars_service.domain.policy import Policy
from regulars_service.language.detection import primary, spoken_in
from regulars_service.reading.guards.evidence import Evidence
from regulars_service.reading.model.files import model_for
from regulars_service.reading.model.reader import Reader, load
from regulars_service.reading.transcript import Transcript, wanted_by


@dataclass(frozen=True)
class Case:
    """A call, with the policy and the held entries that it is read against.

    Only the fields are sent to a worker. The properties are worked out there, when needed.
    """

    call: Call
    policy: Policy
    held: Sequence[Entry]
    # The folder of the reader's files.
    models: Path
    # The policies of the agents whose shared facts are among `held`.
    givers: Mapping[str, Policy] = field(default_factory=dict)

    @cached_property
    def transcript(self) -> Transcript:
        return Transcript(self.call.turns, wanted_by(self.policy))

    @cached_property
    def masked_call(self) -> Call:
        return replace(self.call, turns=self.transcript.masked_turns)

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence(self.transcript.answers)

    @property
    def tags(self) -> Sequence[str]:
        """The stated language tags, whose regions settle how dates and numbers are read."""
        return (self.call.language,) if self.call.language else self.policy.languages

    @cached_property
    def language(self) -> str:
        stated = [primary(tag) for tag in self.tags]
        heard = spoken_in([turn.text for turn in self.call.turns])
        # `spoken_in` also answers "en" for a call that has too few words to tell.
        return stated[0] if heard == "en" and stated and "en" not in stated else heard

    @property
    def reader(self) -> Reader:
        """The trained reader for the call's language. Raises ModelMissing."""
        return load(model_for(self.language), self.models)
