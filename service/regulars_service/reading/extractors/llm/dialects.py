"""Changes a rejected request into one that its server may take."""

from collections.abc import Mapping
from dataclasses import replace

from regulars_service.reading.extractors.llm.providers.base import Dialect, ModelRequest, Option
from regulars_service.reading.extractors.llm.providers.errors import UNSUPPORTED, HttpError

# For each option, the index of the value that is in use.
Steps = Mapping[Option, int]

# Groq counts the reply's limit against the tokens that a minute allows.
_OVER_ALLOWANCE = r"Limit (\d{1,9}), Requested (\d{1,9})"
_COUNTS_LIMIT = (
    r"max_(?:completion_|new_)?tokens|(?:in|for) the (?:completion|output)|output tokens"
)
_SHORTEST_REPLY = 256


class Negotiation:
    """One call's request, as its server's errors have shaped it."""

    def __init__(self, request: ModelRequest, options: tuple[Option, ...], known: Steps) -> None:
        self.request = request
        self._steps = {option: known.get(option, 0) for option in options}
        # The steps that hold for other calls too.
        self.lasting = dict(known)

    @property
    def dialect(self) -> Dialect:
        return {option: option.values[step] for option, step in self._steps.items()}

    def concede(self, error: HttpError) -> bool:
        """Changes the request to suit the error, and returns whether to send it again at once."""
        if error.filtered or error.retry_after:
            return False
        if over := error.says(_OVER_ALLOWANCE):
            limit = self.request.max_tokens or 0
            room = min(limit - (int(over[2]) - int(over[1])), limit // 2)
            return room >= _SHORTEST_REPLY and self._limit_to(room)
        if error.too_long:
            return bool(error.says(_COUNTS_LIMIT)) and self._limit_to(None)
        if error.status not in (400, 422):
            return False
        for option, step in self._steps.items():
            if step + 1 < len(option.values) and error.says(option.named_by):
                self._steps[option] = step + 1
                if error.says(UNSUPPORTED) and self.lasting.get(option, 0) == step:
                    self.lasting[option] = step + 1
                return True
        return False

    def _limit_to(self, max_tokens: int | None) -> bool:
        changed = max_tokens != self.request.max_tokens
        self.request = replace(self.request, max_tokens=max_tokens)
        return changed
