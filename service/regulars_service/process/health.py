"""A container's health check: `python -m regulars_service.process.health`.

It asks over the private socket, so it needs neither the server's address nor its certificate.
"""

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from regulars_service.process.configuration import read_settings
from regulars_service.process.folders import local_socket


def main() -> str | None:
    """Returns what is wrong with the server, or None if it is serving."""
    data_dir = read_settings().data_dir
    with local_socket(data_dir) as path, grpc.insecure_channel(f"unix:{path}") as channel:
        try:
            check = health_pb2_grpc.HealthStub(channel).Check  # type: ignore[attr-defined]
            response = check(health_pb2.HealthCheckRequest(), timeout=3)
        except grpc.RpcError:
            return "The server does not answer."
    return None if response.status == response.SERVING else "The server is not serving."


if __name__ == "__main__":
    raise SystemExit(main())
