"""Page tokens and cursors. Each is encrypted, so it is opaque and fits only its own request."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV

from regulars_service.domain.errors import BadInput
from regulars_service.domain.workspace import Actor

_LONGEST = 200


class Tokens:
    def __init__(self, actor: Actor, *filters: object, field: str = "page_token") -> None:
        workspace = actor.workspace
        self._cipher = AESSIV(workspace.hash("token mac") + workspace.hash("token cipher"))
        self._request = [json.dumps([actor.action, actor.sandbox, *filters]).encode()]
        self._field = field

    def seal(self, *position: int) -> str:
        sealed = self._cipher.encrypt(json.dumps(position).encode(), self._request)
        # The letter in front keeps a command line from reading a token as a flag.
        return "t" + urlsafe_b64encode(sealed).decode().rstrip("=")

    def open(self, token: str) -> list[int]:
        try:
            sealed = urlsafe_b64decode(token[1:_LONGEST] + "==")
            return list(json.loads(self._cipher.decrypt(sealed, self._request)))
        except (ValueError, InvalidTag):
            raise BadInput(self._field, "did not come from this request") from None
