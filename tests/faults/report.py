import time
from dataclasses import dataclass, field

import grpc

from tests.support import eventually


@dataclass
class Report:
    """What a scenario measured, and the promises that it saw broken."""

    figures: dict = field(default_factory=dict)
    violations: list = field(default_factory=list)
    # Kept apart, since a busy machine causes these too: the full suite fails on them, CI doesn't.
    delays: list = field(default_factory=list)

    def require(self, holds, otherwise):
        if not holds:
            self.violations.append(otherwise)

    def eventually(self, condition, otherwise, timeout=60):
        """Returns how many seconds it took to hold."""
        began = time.monotonic()
        try:
            eventually(condition, timeout)
        except (AssertionError, grpc.RpcError):
            self.violations.append(otherwise)
        return time.monotonic() - began

    def within(self, seconds, most, what):
        if seconds > most:
            self.delays.append(f"{what} took {seconds:.2f} s; the most is {most:g} s")


def percentile(values, share):
    ordered = sorted(values)
    return ordered[min(int(len(ordered) * share), len(ordered) - 1)]


def spread(seconds):
    if not seconds:
        return "none"
    return (
        f"p50 {percentile(seconds, 0.5) * 1e3:.0f} ms, p99 {percentile(seconds, 0.99) * 1e3:.0f} ms"
    )
