"""Random sequences of operations through gRPC, each step compared with the oracle."""

from collections import Counter
from datetime import UTC, datetime
from itertools import count

import hypothesis
from hypothesis import strategies as st
from hypothesis.stateful import (
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from regulars.v1 import contact_pb2, entry_pb2, memory_pb2, workspace_pb2
from tests.faults.choices import (
    AGENTS,
    EVIDENCE,
    HOME,
    PEOPLE,
    WORK,
    agents,
    categories,
    people,
    picks,
    policies,
    proposals_of,
    rarely,
    reply_with,
    secrets,
    speeches,
    values,
)
from tests.faults.comparison import Comparison, agree
from tests.faults.mirror import Mirror, whole_history
from tests.faults.oracle import FACT, SUMMARY, TASK, Oracle, Refusal, Who
from tests.faults.report import Report
from tests.faults.rig import word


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


class Machine(Comparison):
    def __init__(self, replicas, model, oracle, tally):
        super().__init__(replicas, oracle, tally)
        self.model, self.mirror, self.serials = model, Mirror(), count()
        self.starts, self.writes, self.readings = {}, [], []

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
        self.oracle.policies[agent] = policy._replace(
            single=policy.single & policy.remember,
            verified_only=policy.verified_only & policy.remember,
        )

    @rule(agent=agents, who=people, category=categories, value=values, replace=rarely)
    def write_fact(self, agent, who, category, value, replace):
        self._write(agent, who, FACT, category, value, replace)

    @rule(agent=agents, who=people, kind=st.sampled_from([SUMMARY, TASK]), value=values)
    def write_note(self, agent, who, kind, value):
        self._write(agent, who, kind, "", value, False)

    @precondition(lambda self: self.writes)
    @rule(pick=picks)
    def write_again(self, pick):
        request, row = _recent(self.writes, pick)

        def nothing_happens():
            if row not in self.oracle.rows:
                raise Refusal("ERASED")

        if response := self.both("Write again", nothing_happens, "Write", request)[1]:
            agree((response.entry.id, response.existed), (self.ids[row], True))

    @precondition(lambda self: self.ids)
    @rule(pick=picks, value=st.none() | values)
    def correct_or_retract(self, pick, value):
        row = _recent(list(self.ids), pick)
        entry = {"agent": row.agent, "id": self.ids[row]}
        if value:
            request = memory_pb2.CorrectRequest(**entry, value=value)
            self.both("Correct", lambda: self.oracle.correct(row, value), "Correct", request)
        else:
            request = memory_pb2.RetractRequest(**entry)
            self.both("Retract", lambda: self.oracle.retract(row), "Retract", request)

    @rule(agent=agents, who=people, signed_in=rarely)
    def begin_call(self, agent, who, signed_in):
        call = self.oracle.begin_call(agent, who)
        self.starts[call] = datetime.now(UTC)
        if signed_in:
            call.verified = True
            assert self._verify(call, signed_in=True)

    @rule(agent=agents, who=people, signed_in=rarely, speech=speeches)
    def whole_call(self, agent, who, signed_in, speech):
        self.begin_call(agent, who, signed_in)
        self.late_call(0, speech)

    @precondition(lambda self: self.starts)
    @rule(pick=picks, speech=speeches)
    def late_call(self, pick, speech):
        """Ends a call that began some steps ago, or carries on one that was read already."""
        call = _recent(self.oracle.calls, pick)
        proposals = proposals_of(self.oracle, call, self.serials, **speech)
        request = memory_pb2.RememberRequest(
            **_of_call(call),
            started_at=self.starts[call],
            turns=[
                {"speaker": "SPEAKER_CALLER", "text": text}
                for text in (word(next(self.serials)), *EVIDENCE)
            ],
        )
        self.model.default = lambda asked: reply_with(proposals, asked.data["held"])
        response = self._remember(call, request)
        if response.outcome == memory_pb2.OUTCOME_REMEMBERED:
            reasons = [memory_pb2.RefusalReason.Name(r.reason)[15:] for r in response.refusals]
            agree(sorted(reasons), sorted(self.oracle.remember(call, proposals)))
            self.readings.append((call, request, response))
            self.tally.update(f"Remember dropped {reason}" for reason in reasons)
            self.tally.update(f"Remember {entry_pb2.Op.Name(o.op)}" for o in response.operations)

    @precondition(lambda self: self.readings)
    @rule(pick=picks)
    def remember_again(self, pick):
        call, request, first = _recent(self.readings, pick)
        asked = len(self.model.requests)
        response = self._remember(call, request, "Remember again")
        agree(len(self.model.requests), asked)
        if response.outcome == memory_pb2.OUTCOME_REMEMBERED:
            left = {self.ids[row] for row in self.oracle.rows}
            kept = [o.entry.id for o in first.operations if o.entry.id in left]
            assert response.replayed
            agree([o.entry.id for o in response.operations], kept)

    @precondition(lambda self: self.starts)
    @rule(pick=picks, new_secret=st.none() | secrets, secret=secrets)
    def verify(self, pick, new_secret, secret):
        call = _recent(self.oracle.calls, pick)
        if new_secret:
            request = contact_pb2.SetCredentialRequest(
                agent=call.agent, caller=call.who._asdict(), secret=new_secret
            )
            self.apis[0].contacts.SetCredential(request)
            self.oracle.credentials[call.agent, call.who.filed_under] = (call.who, new_secret, 0)
        agree(self._verify(call, secret=secret), self.oracle.verify(call, secret))

    @rule(agent=st.none() | agents, who=st.sampled_from(PEOPLE))
    def reset(self, agent, who):
        request = memory_pb2.ResetRequest(
            agent=agent, all_agents=not agent, caller=who._asdict(), reason="asked", confirm=True
        )
        rows, response = self.both("Reset", lambda: self.oracle.reset(agent, who), "Reset", request)
        agree(response and response.receipt.entries, rows)

    @rule(room=st.sampled_from([None, None, None, -1, 0, 1, 2]))
    def set_quota(self, room):
        self.oracle.quota = quota = None if room is None else max(0, self.oracle.facts + room)
        request = workspace_pb2.SetQuotaRequest(id=self.apis[0].workspace_id, fact_quota=quota)
        self.apis[0].server.api().workspace.SetQuota(request)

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

    @rule(afresh=st.booleans())
    def watch(self, afresh):
        api = next(self.turns)
        mirror = (Mirror() if afresh else self.mirror).catch_up(api)
        agree(mirror.differences(whole_history(api, page_size=7)), [])
        self.tally["Watch replays"] += 1

    def _write(self, agent, who, kind, category, value, replace):
        said = {"kind": kind, "category": category, "value": value, "replace": replace}
        request = memory_pb2.WriteRequest(
            agent=agent, caller=who._asdict(), request_id=word(next(self.serials)), **said
        )
        row, _ = self.both("Write", lambda: self.oracle.write(agent, who, **said), "Write", request)
        if row:
            self.writes.append((request, row))

    def _remember(self, call, request, label="Remember"):
        response = next(self.turns).memory.Remember(request)
        outcome = memory_pb2.Outcome.Name(response.outcome).removeprefix("OUTCOME_")
        agree(outcome, self.oracle.hang_up(call))
        self.tally[f"{label} {outcome}"] += 1
        return response

    def _verify(self, call, **proof):
        request = memory_pb2.VerifyRequest(**_of_call(call), **proof)
        verified = next(self.turns).memory.Verify(request).verified
        self.tally[f"Verify {verified}"] += 1
        return verified


def _of_call(call):
    return {"agent": call.agent, "caller": call.who._asdict(), "call_id": call.id}


def _recent(items, pick):
    return items[-1 - pick % len(items)]
