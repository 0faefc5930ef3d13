"""API keys, callers' secrets and providers' keys, none of which is stored as given."""

import hashlib
import hmac
import secrets
from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet, InvalidToken

from regulars_service.domain.errors import BadInput
from regulars_service.domain.text import fold
from regulars_service.rules import inputs

_SHORTEST_SECRET = 4


def new_key() -> str:
    return "rg_" + secrets.token_urlsafe(32)


def bearer(authorization: str) -> str:
    scheme, _, secret = authorization.strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


def key_hash(key: str) -> bytes:
    """Returns an API key's SHA-256. Keys are long and random, so a fast hash is enough."""
    return hashlib.sha256(key.encode()).digest()


def spoken_form(secret: str) -> str:
    """Returns only a secret's letters and digits, without case or accents.

    Speech-to-text writes one secret as "4821", "48 21" and "4-8-2-1".
    """
    return "".join(filter(str.isalnum, fold(inputs.name(secret, "secret", required=True))))


def hash_secret(spoken: str) -> str:
    """Returns a salted hash of a caller's secret. It is slow, so call it off the event loop."""
    if len(spoken) < _SHORTEST_SECRET:
        raise BadInput("secret", f"needs at least {_SHORTEST_SECRET} letters or digits")
    return _scrypt(spoken, secrets.token_hex(16))


def secret_matches(spoken: str, stored: str | None) -> bool:
    """Whether the secret matches the stored hash. It takes just as long when none is stored."""
    salt = stored.split("$")[1] if stored else "00"
    return hmac.compare_digest(_scrypt(spoken, salt), stored or "")


def _scrypt(spoken: str, salt: str) -> str:
    digest = hashlib.scrypt(spoken.encode(), salt=bytes.fromhex(salt), n=2**14, r=8, p=1)
    return f"scrypt${salt}${digest.hex()}"


class Vault:
    """Encrypts provider keys, and what is kept of a call for a while, under a secret of its own."""

    def __init__(self, secret: str) -> None:
        key = hmac.digest(secret.encode(), b"regulars provider keys", "sha256")
        self._fernet = Fernet(urlsafe_b64encode(key))

    def seal(self, plain: bytes) -> bytes:
        return self._fernet.encrypt(plain)

    def open(self, sealed: bytes) -> bytes | None:
        """Returns the decrypted bytes, or None if they were encrypted under another secret."""
        try:
            return self._fernet.decrypt(sealed)
        except InvalidToken:
            return None

    def open_text(self, sealed: bytes | None) -> str:
        """Returns the decrypted text, or "" if there is none or it can't be decrypted."""
        return ((sealed and self.open(sealed)) or b"").decode()
