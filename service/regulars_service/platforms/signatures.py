"""Checks that a request comes from the platform, and that an app id was signed by its owner."""

import hmac
import time

from regulars_service.domain.errors import BadInput, Reason, Refused


def check_signature(secret: str, signed: bytes, given: str, at: float, seconds: float) -> None:
    """Raises Refused unless `given` is the right signature and `at` is within `seconds` of now.

    `at` is the time that is part of what was signed.
    """
    if not secret:
        raise unauthenticated("the connection has no signing secret yet; connect it again")
    if not _matches(_digest(secret, signed), given):
        raise unauthenticated("the signature does not match the connection's secret")
    if abs(time.time() - at) > seconds:
        raise unauthenticated("the signature is too old, or a clock is wrong")


def check_token(secret: str, given: str) -> None:
    if not (secret and _matches(secret, given.strip())):
        raise unauthenticated("the request has no signature, and not the right token")


def unauthenticated(why: str) -> Refused:
    return Refused(Reason.BAD_KEY, why)


def app_id_in(token: str, secret: str) -> str:
    """Returns the app id in a caller token. Raises BadInput if the token is badly signed.

    A browser sets a web call's variables, so an id counts only with its owner's signature.
    """
    app_id, _, given = token.rpartition(".")
    if token and not (secret and _matches(_digest(secret, f"caller:{app_id}".encode()), given)):
        raise BadInput("caller_token", "is not signed with the connection's secret")
    return app_id


def _digest(secret: str, signed: bytes) -> str:
    return hmac.digest(secret.encode(), signed, "sha256").hex()


def _matches(expected: str, given: str) -> bool:
    return hmac.compare_digest(expected.encode(), given.encode(errors="replace"))
