"""Holds the service against the oracle, after every step of a sequence."""

from datetime import UTC, timedelta
from itertools import cycle, zip_longest

import grpc
from hypothesis.stateful import RuleBasedStateMachine, invariant

from regulars.v1 import entry_pb2, workspace_pb2
from tests.faults.mirror import whole_history
from tests.faults.records import FACT, TASK, Refusal, now

# The oracle reads the clock before a request is sent, and the service when it arrives.
_SLOWEST_REQUEST = timedelta(seconds=10)


class Comparison(RuleBasedStateMachine):
    def __init__(self, replicas, oracle, tally):
        super().__init__()
        workspace = replicas[0].new_workspace()
        self.apis = [workspace.on(replica) for replica in replicas]
        self.turns = cycle(self.apis)
        self.oracle, self.tally = oracle, tally
        # The service's id for each row that the oracle ever had.
        self.ids = {}
        # A time after each step.
        self.moments = []
        tally["sequences"] += 1

    def both(self, label, in_oracle, rpc, request):
        """Does it in the oracle and in the service, which must refuse alike."""
        predicted = response = None
        expected = got = "OK"
        try:
            predicted = in_oracle()
        except Refusal as refusal:
            expected = refusal.args[0]
        try:
            response = getattr(next(self.turns).memory, rpc)(request)
        except grpc.RpcError as error:
            got = dict(error.trailing_metadata()).get("regulars-reason", error.code().name)
        agree(got, expected)
        self.tally[f"{label} {got}"] += 1
        return predicted, response

    @invariant()
    def history_and_recall_agree(self):
        api, rows = next(self.turns), self.oracle.rows
        entries = whole_history(api)
        for row, entry in zip(rows, entries, strict=False):
            self.ids.setdefault(row, entry.id)
        agree(list(map(_described, entries)), list(map(self._expected, rows)))
        for row, entry in zip(rows, entries, strict=True):
            if abs((since := entry.since.ToDatetime(UTC)) - row.since) > _SLOWEST_REQUEST:
                agree(f"{entry.value} since {since}", f"since {row.since}")
        workspace = self.workspace()
        agree(
            (workspace.facts, workspace.queued_calls), (self.oracle.facts, len(self.oracle.queue))
        )
        for call in self.oracle.calls[-1:]:
            self._check_failures()
            # To name any other call would change how it is dated and erased.
            if call.recalled or call.started:
                self._check_recall(call.agent, call.who, call)
        # Every memory that ever held anything, so that a stale cache on a replica shows.
        for agent, who in {
            (r.agent, r.who.filed_under): (r.agent, r.who) for r in self.ids
        }.values():
            self._check_recall(agent, who, None)
        self.moments.append(now())
        self.tally["steps"] += 1

    def workspace(self):
        return (
            next(self.turns).workspace.GetWorkspace(workspace_pb2.GetWorkspaceRequest()).workspace
        )

    def failures(self):
        request = workspace_pb2.ListFailedRemembersRequest()
        return next(self.turns).workspace.ListFailedRemembers(request).failures

    def _check_failures(self):
        waiting = {message.call for message in self.oracle.queue}
        listed = [call for call in self.oracle.calls if call.failed or call in waiting]
        agree(
            sorted((each.call_id, each.agent, each.will_retry) for each in self.failures()),
            sorted((call.id, call.agent, call in waiting) for call in listed),
        )

    def _check_recall(self, agent, who, call):
        heard = self.oracle.audible(agent, who, bool(call and call.verified))
        found = next(self.turns).recall(
            agent=agent, caller=who._asdict(), limit=100, call_id=call and call.id
        )

        def ids(kind):
            rows = sorted((row for row in heard if row.kind == kind), key=lambda row: row.since)
            return [self.ids[row] for row in rows]

        agree(sorted(fact.entry.id for fact in found.facts), sorted(ids(FACT)))
        agree([task.id for task in found.open_tasks], ids(TASK))
        last = (row for row in self.oracle.last_summaries(agent, who) if row in heard)
        agree(found.last_summary.id, self.ids.get(next(last, None), ""))
        self.tally["Recall"] += 1

    def _expected(self, row):
        return {
            "id": self.ids.get(row),
            "whose": (row.agent, *row.who),
            "says": (row.kind, row.category, row.value),
            "call_id": row.call.id if row.call else "",
            "corrected_from": self.ids.get(row.replaces, ""),
            "superseded": row.ended is not None,
            "verified_only": row.protected,
        }


def agree(service, oracle):
    if isinstance(service, list):
        service, oracle = next(
            (pair for pair in zip_longest(service, oracle) if pair[0] != pair[1]), (None, None)
        )
    assert service == oracle, f"the service has {service}, and the oracle {oracle}"


def recent(items, pick):
    return items[-1 - pick % len(items)]


def _described(entry):
    return {
        "id": entry.id,
        "whose": (entry.agent, entry.caller.id, entry.caller.number, entry.caller.person),
        "says": (entry_pb2.Kind.Name(entry.kind), entry.category, entry.value),
        "call_id": entry.call_id,
        "corrected_from": entry.corrected_from,
        "superseded": entry.superseded,
        "verified_only": entry.verified_only,
    }
