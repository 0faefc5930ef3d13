"""The log line and the metrics for what came of a Remember."""

import structlog
from prometheus_client import Counter

from regulars_service.domain.memory import Memory
from regulars_service.rules.scrubbing import loggable
from regulars_service.usecases.remember.parts import Remembered

log = structlog.get_logger()

_FAILED = Counter("regulars_remember_failed", "Attempts to read a call that failed.", ["cause"])
_REFUSALS = Counter("regulars_refusals", "Proposals that a guard dropped.", ["reason"])
_TOKENS = Counter("regulars_model_tokens", "Tokens spent on reading calls.", ["direction"])


def report(result: Remembered, memory: Memory, call_id: str) -> None:
    about = log.bind(
        workspace=memory.workspace_id, agent=memory.agent, call_id=loggable(call_id, memory.caller)
    )
    if result.failure:
        about.warning("remember_failed", cause=result.failure.cause.value, recoverable=True)
        _FAILED.labels(result.failure.cause.value).inc()
    else:
        counts = {"operations": len(result.operations), "refusals": len(result.refusals)}
        about.info("remembered", outcome=result.outcome.value, replayed=result.replayed, **counts)
    if not result.replayed:
        for refusal in result.refusals:
            _REFUSALS.labels(refusal.reason.value).inc()
        _TOKENS.labels("input").inc(result.usage.input_tokens)
        _TOKENS.labels("output").inc(result.usage.output_tokens)
