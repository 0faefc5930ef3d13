"""A refusal or failure, as the server described it."""

from typing import Self, cast

import grpc


class RegularsError(Exception):
    """A request that was refused or failed.

    `reason` is an `ErrorReason`, or a hang-up's `Outcome`, without its prefix. It is empty if the
    server never answered.
    """

    def __init__(
        self,
        code: grpc.StatusCode,
        message: str,
        reason: str = "",
        field: str = "",
        request_id: str = "",
    ) -> None:
        super().__init__(code, message, reason, field, request_id)
        self.code = code
        self.message = message
        self.reason = reason
        self.field = field
        self.request_id = request_id

    def __str__(self) -> str:
        request = f" (request {self.request_id})" if self.request_id else ""
        return f"{self.code.name}: {self.message}{request}"

    @classmethod
    def from_rpc(cls, error: grpc.RpcError) -> Self:
        """Reads the error that a raw stub raised, sync or async."""
        call = cast(grpc.Call, error)
        trailers = {name: str(value) for name, value in call.trailing_metadata() or ()}
        return cls(
            call.code(),
            call.details() or "",
            trailers.get("regulars-reason", ""),
            trailers.get("regulars-field", ""),
            trailers.get("x-request-id", ""),
        )
