"""Random sequences of operations through gRPC, each step compared with the oracle."""

from collections import Counter
from datetime import UTC, datetime

import grpc
import hypothesis
from hypothesis import strategies as st
from hypothesis.stateful import (
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from regulars.v1 import contact_pb2, memory_pb2, workspace_pb2
from tests.faults.calling import Calling
from tests.faults.choices import (
    AGENTS,
    HOME,
    PEOPLE,
    WORK,
    agents,
    categories,
    people,
    picks,
    policies,
    rarely,
    values,
)
from tests.faults.comparison import agree, recent
from tests.faults.mirror import Mirror, whole_history
from tests.faults.oracle import Oracle
from tests.faults.records import FACT, SUMMARY, TASK, Refusal, Who
from tests.faults.report import Report
from tests.faults.rig import word

_LONG_AGO = datetime(2019, 1, 1, tzinfo=UTC)


def run(replicas, model, *, seed, examples, steps=50, oracle=Oracle):
    tally = Counter()

    @hypothesis.seed(seed)
    def machine():
        return Machine(replicas, model, oracle(), tally)

    settings = hypothesis.settings(
        max_examples=examples,
        stateful_step_count=steps,
        deadline=None,
        database=None,
        derandomize=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        phases=[hypothesis.Phase.generate],
        report_multiple_bugs=False,
    )
    report = Report()
    try:
        run_state_machine_as_test(machine, settings=settings)
    except AssertionError as error:
        report.violations.append(
            "\n".join([str(error), *(n for n in error.__notes__ if "recall_agree()" not in n)])
        )
    report.figures = dict(sorted(tally.items()))
    return report


class Machine(Calling):
    """Adds what an owner does."""

    def __init__(self, replicas, model, oracle, tally):
        super().__init__(replicas, model, oracle, tally)
        self.mirror, self.writes = Mirror(), []

    @initialize(policy=policies)
    def publish(self, policy):
        for agent in AGENTS:
            self.change_policy(agent, policy._replace(enabled=True))

    @rule(agent=agents, policy=policies)
    def change_policy(self, agent, policy):
        remember = [
            {"name": c, "single": c in policy.single, "verified_only": c in policy.verified_only}
            for c in sorted(policy.remember)
        ]
        self.apis[0].publish(agent, remember, enabled=policy.enabled, languages=["en"])
        single, secret = policy.single & policy.remember, policy.verified_only & policy.remember
        self.oracle.publish(agent, policy._replace(single=single, verified_only=secret))

    @rule(
        agent=agents,
        who=people,
        category=categories,
        value=values,
        replace=rarely,
        steps_ago=st.none() | picks,
    )
    def write_fact(self, agent, who, category, value, replace, steps_ago):
        since = None if steps_ago is None else recent([_LONG_AGO, *self.moments[-7:]], steps_ago)
        self._write(agent, who, FACT, category, value, replace, since)

    @rule(agent=agents, who=people, kind=st.sampled_from([SUMMARY, TASK]), value=values)
    def write_note(self, agent, who, kind, value):
        self._write(agent, who, kind, "", value, False, None)

    @precondition(lambda self: self.writes)
    @rule(pick=picks)
    def write_again(self, pick):
        request, row = recent(self.writes, pick)

        def nothing_happens():
            if row not in self.oracle.rows:
                raise Refusal("ERASED")

        if response := self.both("Write again", nothing_happens, "Write", request)[1]:
            agree((response.entry.id, response.existed), (self.ids[row], True))

    @precondition(lambda self: self.ids)
    @rule(pick=picks, value=st.none() | values)
    def correct_or_retract(self, pick, value):
        row = recent(list(self.ids), pick)
        entry = {"agent": row.agent, "id": self.ids[row]}
        if value:
            request = memory_pb2.CorrectRequest(**entry, value=value)
            self.both("Correct", lambda: self.oracle.correct(row, value), "Correct", request)
        else:
            request = memory_pb2.RetractRequest(**entry)
            self.both("Retract", lambda: self.oracle.retract(row), "Retract", request)

    # Spaced out, or little would last long enough to collide.
    @precondition(lambda self: len(self.moments) % 4 == 3)
    @rule(agent=st.none() | agents, who=st.sampled_from(PEOPLE))
    def reset(self, agent, who):
        everywhere, _ = self.oracle.preview(None, who)
        agree(self._exported(who), [self.ids[row] for row in everywhere])
        rows, messages = self.oracle.preview(agent, who)
        counts = len(rows), sum(row.kind == FACT for row in rows), len(messages)
        whom = {"agent": agent, "all_agents": not agent, "caller": who._asdict()}
        preview = next(self.turns).memory.Reset(memory_pb2.ResetRequest(**whom, dry_run=True))
        agree(_counts(preview), counts)
        self.history_and_recall_agree()
        request = memory_pb2.ResetRequest(**whom, reason="asked", confirm=True)
        _, response = self.both("Reset", lambda: self.oracle.reset(agent, who), "Reset", request)
        agree(bool(preview.holds), not response)
        if response:
            agree(_counts(response), counts)

    @precondition(lambda self: len(self.moments) % 4 == 0)
    @rule(room=st.sampled_from([None, None, None, -1, 0, 1, 2]))
    def set_quota(self, room):
        self.oracle.quota = quota = None if room is None else max(0, self.oracle.facts + room)
        request = workspace_pb2.SetQuotaRequest(id=self.apis[0].workspace_id, fact_quota=quota)
        self.apis[0].server.api().workspace.SetQuota(request)

    @precondition(lambda self: len(self.moments) % 4 == 1)
    @rule(who=st.sampled_from([Who(), Who("ana"), Who(number=HOME), Who(number=WORK)]))
    def place_or_release_hold(self, who):
        workspace = self.apis[0].workspace
        if self.oracle.holds:
            (hold,) = workspace.ListHolds(workspace_pb2.ListHoldsRequest()).holds
            workspace.ReleaseHold(workspace_pb2.ReleaseHoldRequest(id=hold.id))
            self.oracle.holds.clear()
        else:
            whom = {"caller": who._asdict()} if any(who) else {"whole_workspace": True}
            workspace.PlaceHold(workspace_pb2.PlaceHoldRequest(**whom, reason="lawsuit"))
            self.oracle.holds.append(who)

    @precondition(lambda self: len(self.moments) % 4 == 2)
    @rule(afresh=st.booleans())
    def watch(self, afresh):
        api = next(self.turns)
        mirror = (Mirror() if afresh else self.mirror).catch_up(api)
        agree(mirror.differences(whole_history(api, page_size=7)), [])
        self.tally["Watch replays"] += 1

    def _write(self, agent, who, kind, category, value, replace, since):
        said = {
            "kind": kind,
            "category": category,
            "value": value,
            "replace": replace,
            "since": since,
        }
        request = memory_pb2.WriteRequest(
            agent=agent, caller=who._asdict(), request_id=word(next(self.serials)), **said
        )
        row, _ = self.both("Write", lambda: self.oracle.write(agent, who, **said), "Write", request)
        if row:
            self.writes.append((request, row))

    def _exported(self, who):
        request = contact_pb2.ExportContactRequest(caller=who._asdict())
        try:
            parts = list(next(self.turns).contacts.ExportContact(request))
        except grpc.RpcError as error:
            agree(error.code(), grpc.StatusCode.NOT_FOUND)
            return []
        return [entry.id for part in parts for entry in part.entries]


def _counts(reset):
    return reset.receipt.entries, reset.receipt.facts, reset.queued_calls
