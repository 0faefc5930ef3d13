"""Notices a prompt that its server cut to fit, as Ollama does. Only the token count shows it."""

from dataclasses import replace

from regulars_service.domain.call import FailureCause, ReadingFailed, Usage
from regulars_service.reading.extractors.llm.providers.base import (
    Completion,
    Dialect,
    ModelRequest,
    Provider,
)
from regulars_service.reading.extractors.llm.providers.errors import HttpError

# No context is smaller. A lower count is a placeholder, or leaves out what was cached.
_SMALLEST_CONTEXT = 500
_MOST_CHARACTERS_A_TOKEN = 5
_PADDING = "\n\nReply with the JSON object alone, and with nothing before it or after it."


async def complete_uncut(provider: Provider, request: ModelRequest, dialect: Dialect) -> Completion:
    """Calls `provider.complete`, and raises ReadingFailed if the server cut the prompt."""
    completion = await provider.complete(request, dialect)
    usage, prompt = completion.usage, request.instructions + request.data
    read = usage.input_tokens
    if not provider.third_party or read < _SMALLEST_CONTEXT:
        return completion
    if read < len(prompt.split()):
        raise _cut(read, usage)
    # Ollama keeps a whole context or half of one, give or take a few tokens.
    fills_a_context = (read + 1) % 1024 <= 5
    if not (fills_a_context or read * _MOST_CHARACTERS_A_TOKEN < len(prompt)):
        return completion
    # That may be chance. A longer prompt settles it: its count grows unless it is cut.
    longer = replace(request, instructions=request.instructions + _PADDING, max_tokens=16)
    try:
        probe = (await provider.complete(longer, dialect)).usage
    except HttpError as error:
        if error.transient:
            raise
        # Some hosted models reject a reply this short. They reject a long prompt too.
        return completion
    usage = Usage(usage.model, read + probe.input_tokens, usage.output_tokens + probe.output_tokens)
    if probe.input_tokens <= read:
        raise _cut(read, usage)
    return replace(completion, usage=usage)


def _cut(read: int, usage: Usage) -> ReadingFailed:
    detail = (
        f"The prompt is too long for the model's context: its server cut it to {read:,} tokens. "
        "Raise the context length (for Ollama, OLLAMA_CONTEXT_LENGTH)."
    )
    return ReadingFailed(FailureCause.MODEL_REJECTED, detail, usage, about_the_call=True)
