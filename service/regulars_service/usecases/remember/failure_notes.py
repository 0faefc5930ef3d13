"""Who a failed call was from and why it failed, kept encrypted for the owner's list."""

from dataclasses import replace

from pydantic import TypeAdapter

from regulars_service.domain.call import ReadingFailed
from regulars_service.domain.caller import Caller
from regulars_service.domain.workspace import FailedRemember
from regulars_service.rules.credentials import Vault
from regulars_service.usecases.remember.parts import Part

_notes = TypeAdapter(tuple[Caller, str])


def note_on(vault: Vault, part: Part, failure: ReadingFailed | None) -> bytes:
    detail = failure.detail if failure else ""
    if failure and failure.about_the_call and not part.workspace.queue_calls:
        # The provider's reason may quote the call, and this workspace stores no transcript.
        detail = detail.partition(":")[0] + "."
    return vault.seal(_notes.dump_json((part.memory.caller, detail)))


def with_note(vault: Vault, failure: FailedRemember, sealed: bytes | None) -> FailedRemember:
    if not (opened := sealed and vault.open(sealed)):
        return failure
    caller, detail = _notes.validate_json(opened)
    return replace(failure, caller=caller, detail=detail)
