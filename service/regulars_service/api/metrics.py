"""Prometheus metrics. No label holds a workspace, an agent or a caller."""

from prometheus_client import Counter, Histogram

RPC_SECONDS = Histogram(
    "regulars_rpc_seconds",
    "Time to answer an RPC.",
    ["rpc", "code"],
    buckets=(0.001, 0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 16),
)
DEGRADED_RECALLS = Counter("regulars_degraded_recalls", "Recalls ranked without meaning.")
