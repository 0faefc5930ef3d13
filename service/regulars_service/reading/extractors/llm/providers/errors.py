"""Interprets a model server's errors. Servers agree on little, so it goes mostly by the text."""

import re
import time
from collections.abc import Iterator, Mapping
from email.utils import mktime_tz, parsedate_tz

from pydantic_core import from_json

from regulars_service.domain.call import FailureCause, ReadingFailed
from regulars_service.language.words import one_line

# An error about what the server can do, rather than about one request.
UNSUPPORTED = (
    r"support|unknown|unrecogni[sz]ed|unexpected|unavailable"
    r"|not (?:permitted|allowed|enabled)|extra_forbidden|must be"
)
_FILTERED = (
    r"content_filter|content_policy_violation|content management policy"
    r"|(?:input|prompt|request) was flagged|requires moderation"
)
_TOO_LONG = (
    r"context.(?:length|size|window|limit)|(?:prompt|input) is too long|maximum model length"
    r"|input token count.*exceeds|maximum prompt length|reduce the length"
)
_RATE_LIMITED = r"rate.?limit|tokens per min"
# Anthropic answers an empty account with a 400, and Gemini a wrong key.
_ACCOUNT = r"credit balance|api.key"
# Fields that quote the call or the reply, and so may hold any word.
_QUOTES = ("input", "flagged_input", "failed_generation")
# Providers quote a wrong key back with its middle starred out.
_KEY_LIKE = re.compile(r"\bsk-[\w*.-]+|[\w-]*\*{3,}[\w-]*")
_LONGEST_WAIT = 24 * 3600


class Unreachable(Exception):
    """The model's server could not be reached, or sent no answer."""


class HttpError(Exception):
    """An answer that reports an error. With no `status`, one is inferred from its text."""

    def __init__(self, status: int | None, body: object, headers: Mapping[str, str]) -> None:
        super().__init__(status)
        self._reason = _reason(body)
        self._text = "\n".join(_strings(body))[:4000]
        self.status = status or self._implied_status()
        self.transient = self.status in (408, 429) or self.status >= 500
        self.retry_after = _retry_after(headers) if self.transient else None
        self.filtered = self.status in (400, 403, 422) and bool(self.says(_FILTERED))
        self._rate_limited = self.status == 429 or (
            self.status == 413 and bool(self.says(_RATE_LIMITED))
        )
        self.too_long = (self.status == 413 and not self._rate_limited) or (
            self.status in (400, 422) and bool(self.says(_TOO_LONG))
        )

    def says(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self._text, re.IGNORECASE | re.DOTALL)

    def failure(self, key: str) -> ReadingFailed:
        if self.filtered:
            cause = FailureCause.MODEL_REFUSED
        elif self._rate_limited:
            cause = FailureCause.MODEL_RATE_LIMITED
        elif self.transient:
            cause = FailureCause.MODEL_UNREACHABLE
        else:
            cause = FailureCause.MODEL_REJECTED
        reason = self._reason.replace(key, "[key]") if key else self._reason
        reason = _KEY_LIKE.sub("[key]", one_line(reason[:500]))
        return ReadingFailed(
            cause,
            f"The provider answered {self.status}: {reason or 'no reason'}",
            retry_after=self.retry_after or 0,
            about_the_call=self.status in (400, 413, 422)
            and not (self._rate_limited or self.says(_ACCOUNT)),
        )

    def _implied_status(self) -> int:
        if self.says(_RATE_LIMITED):
            return 429
        return 400 if self.says(f"invalid_request|{_FILTERED}|{_TOO_LONG}") else 502


def raise_for_body(content: bytes, headers: Mapping[str, str]) -> None:
    """Raises HttpError if the body of a successful response reports an error.

    OpenRouter sends its 200 before the model starts, and any later error in the body.
    """
    try:
        body = from_json(content)
    except ValueError:
        return
    match body:
        case {"error": error} if error:
            pass
        case {"choices": [{"error": error}, *_]} if error:
            pass
        case _:
            return
    code = str(error.get("code")) if isinstance(error, dict) else ""
    raise HttpError(int(code) if re.fullmatch(r"[45]\d\d", code) else None, error, headers)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        if re.fullmatch(r"\d+(?:\.\d+)?", value := headers.get(name, "").strip()):
            return min(float(value) / per_second, _LONGEST_WAIT)
    if (date := parsedate_tz(headers.get("retry-after", ""))) and date[0] <= 9999:
        return min(max(mktime_tz(date) - time.time(), 0), _LONGEST_WAIT)
    return None


def _strings(body: object) -> Iterator[str]:
    if isinstance(body, dict):
        body = [value for name, value in body.items() if name not in _QUOTES]
    if isinstance(body, list):
        for item in body:
            yield from _strings(item)
    elif isinstance(body, str):
        yield body


def _reason(body: object) -> str:
    match body:
        case [first, *_]:
            return _reason(first)
        # OpenRouter's own message is only "Provider returned error".
        case {"message": message, "metadata": {"raw": raw}}:
            return f"{message}: {_reason(raw)}"
        case dict():
            for field in ("error", "message", "detail", "msg"):
                if body.get(field):
                    return _reason(body[field])
    return str(body or "")
