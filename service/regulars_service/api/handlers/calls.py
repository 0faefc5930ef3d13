"""The handlers of the MemoryService RPCs that a voice runtime calls."""

from dataclasses import dataclass

from regulars.v1 import memory_pb2 as pb
from regulars_service.api import metrics
from regulars_service.api.handlers.messages import (
    CAUSES,
    SPEAKERS,
    Enums,
    caller_from,
    time_from,
    to_entry,
    to_operation,
    to_refusal,
    to_time,
)
from regulars_service.domain import limits
from regulars_service.domain.call import Submission, Turn
from regulars_service.domain.workspace import Actor
from regulars_service.rules import inputs
from regulars_service.usecases.recall.answer import Query, Recalls
from regulars_service.usecases.remember.answer import Remembers
from regulars_service.usecases.remember.parts import Outcome
from regulars_service.usecases.verify import Verifier

_OUTCOMES = Enums(Outcome, pb.Outcome, "OUTCOME")


@dataclass(frozen=True)
class CallHandlers:
    remembers: Remembers
    recalls: Recalls
    verifier: Verifier

    async def Remember(self, request: pb.RememberRequest, actor: Actor) -> pb.RememberResponse:
        inputs.at_most(request.turns, limits.TURNS_A_CALL, "turns", "turns")
        submission = Submission(
            request.call_id,
            tuple(_turn(turn, place) for place, turn in enumerate(request.turns)),
            time_from(request, "started_at"),
            time_from(request, "sent_at"),
            request.time_zone,
            request.language,
            tuple(request.tools),
            request.defer or request.backfill,
            request.summary,
            request.backfill,
            request.facts_only,
        )
        caller = caller_from(request.caller)
        result = await self.remembers.remember(actor, request.agent, caller, submission)
        failure, usage = result.failure, result.usage
        return pb.RememberResponse(
            outcome=_OUTCOMES.to_proto(result.outcome),
            operations=map(to_operation, result.operations),
            refusals=map(to_refusal, result.refusals),
            failure=(
                pb.Failure(
                    cause=CAUSES.to_proto(failure.cause),
                    detail=failure.detail,
                    will_retry=result.will_retry,
                )
                if failure
                else None
            ),
            usage=pb.Usage(
                model=usage.model,
                input_tokens=usage.input_tokens,
                output_tokens=usage.output_tokens,
            ),
            replayed=result.replayed,
            speaker=result.speaker,
            asked_to_be_forgotten=result.asked_to_be_forgotten,
        )

    async def Recall(self, request: pb.RecallRequest, actor: Actor) -> pb.RecallResponse:
        skipped = max(len(request.context) - limits.TURNS_A_CONTEXT, 0)
        query = Query(
            request.agent,
            caller_from(request.caller),
            request.query,
            [
                Turn(SPEAKERS.from_proto(turn.speaker, f"context[{place}].speaker"), turn.text)
                for place, turn in enumerate(request.context[skipped:], skipped)
            ],
            request.limit,
            request.call_id,
            request.max_characters,
            request.time_zone,
            request.interim,
        )
        found = await self.recalls.recall(actor, query)
        if found.degraded:
            metrics.DEGRADED_RECALLS.inc()
        summary = found.last_summary
        return pb.RecallResponse(
            facts=[
                pb.ScoredFact(entry=to_entry(entry, with_caller=False), score=score, pinned=pinned)
                for entry, score, pinned in found.facts
            ],
            degraded=found.degraded,
            last_summary=to_entry(summary, with_caller=False) if summary else None,
            open_tasks=[to_entry(task, with_caller=False) for task in found.open_tasks],
            unknown_fields=found.unknown_fields,
            verified=found.verified,
            pinned_left_out=found.pinned_left_out,
            block=found.block,
            people=found.people,
            speaker=found.speaker,
        )

    async def Verify(self, request: pb.VerifyRequest, actor: Actor) -> pb.VerifyResponse:
        caller = caller_from(request.caller)
        verified, locked_until = await self.verifier.verify(
            actor, request.agent, caller, request.call_id, request.secret, request.signed_in
        )
        return pb.VerifyResponse(verified=verified, locked_until=to_time(locked_until))


def _turn(turn: pb.Turn, place: int) -> Turn:
    at = f"turns[{place}]."
    speaker = SPEAKERS.from_proto(turn.speaker, f"{at}speaker")
    return Turn(speaker, turn.text, time_from(turn, "at", at))
