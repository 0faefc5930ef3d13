"""Grants, Resets and calls race on two replicas while Postgres restarts and a replica is killed.

Reception and the reminder agent share with each other. The reminder agent also shares with sales,
which must never hear what reception knows.
"""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from random import Random

import grpc

from regulars.v1.memory_pb2 import OUTCOME_REMEMBERED
from tests.faults.mirror import Mirror, counted_facts, whole_history
from tests.faults.report import Report
from tests.faults.rig import phone, start_together, word
from tests.support import eventually
from tests.support.scripted_model import Reply, ScriptedModel, add

_GIVER, _RECEIVER, _THIRD = "reception", "reminders", "sales"
_CATEGORIES = [
    "likes",
    {"name": "doctor", "single": True},
    {"name": "diagnoses", "verified_only": True},
]
_CALLERS = [phone(number) for number in range(3)]


@dataclass
class _Step:
    """When something was first sent, and when it was known to have happened."""

    sent: float = inf
    done: float = inf


@dataclass
class _Fact:
    caller: str
    protected: bool
    written: _Step = field(default_factory=_Step)
    erased: _Step = field(default_factory=_Step)


def run(rig, *, seed, rounds, faults):
    model = rig.enter_context(ScriptedModel())
    model.default = lambda asked: Reply.of([add("doctor", asked.caller_turns[0])])
    settings = {"model": "openai:scripted", "model_url": model.url, "model_key": "scripted"}
    settings["database_url"] = rig.postgres.new_database()
    replicas = start_together(rig.server(**settings), rig.server(**settings))
    race = _Race(replicas, Random(seed))
    with ThreadPoolExecutor(5) as pool:
        try:
            others = [pool.submit(race.recall), pool.submit(race.recall)]
            others += [pool.submit(race.call, agent) for agent in (_GIVER, _RECEIVER)]
            for fault in range(faults + 1):
                owner = pool.submit(race.manage, rounds // (faults + 1))
                time.sleep(0.2)
                if fault % 2:
                    replicas[1].kill()
                    replicas[1].start()
                elif fault:
                    rig.restart_postgres(signal.SIGQUIT)
                owner.result()
        finally:
            race.is_over = True
        for each in others:
            each.result()
    return race.judge()


class _Race:
    def __init__(self, replicas, random):
        self.api = replicas[0].new_workspace()
        self.apis, self.random = [self.api.on(each) for each in replicas], random
        self.api.publish(_GIVER, _CATEGORIES)
        self.api.publish(_RECEIVER, _CATEGORIES[:2], shared_with=[_GIVER, _THIRD])
        self.api.publish(_THIRD, _CATEGORIES[:1])
        # Each grant is the steps that began and ended it.
        self.facts, self.grants, self.recalls = {}, [], []
        self.calls_read, self.is_over = 0, False

    def manage(self, rounds):
        for _ in range(rounds):
            self.random.choice([self._write] * 4 + [self._switch_grant] * 2 + [self._reset])()
            time.sleep(0.1)

    def recall(self):
        random = Random(self.random.random())
        while not self.is_over:
            agent, caller = random.choice([_RECEIVER] * 3 + [_THIRD]), random.choice(_CALLERS)
            sent = time.monotonic()
            with suppress(grpc.RpcError):
                found = random.choice(self.apis).recall(agent=agent, caller=caller, limit=100)
                entries = [fact.entry for fact in found.facts]
                self.recalls.append((agent, caller, _Step(sent, time.monotonic()), entries))
            time.sleep(0.01)

    def call(self, agent):
        """Both agents keep changing one field, so each locks the other's memory."""
        random = Random(self.random.random())
        while not self.is_over:
            said, api = word(random.randrange(10**6)), random.choice(self.apis)
            with suppress(grpc.RpcError):
                answer = api.remember(said, agent=agent, caller=random.choice(_CALLERS))
                self.calls_read += answer.outcome == OUTCOME_REMEMBERED
            time.sleep(0.1)

    def judge(self):
        report, shown, omitted = Report(), 0, 0
        for agent, caller, recall, entries in self.recalls:
            values = {entry.value for entry in entries}
            may = agent == _RECEIVER and any(_may_hold(*each, recall) for each in self.grants)
            must = agent == _RECEIVER and any(_must_hold(*each, recall) for each in self.grants)
            shared = [entry.value for entry in entries if entry.agent == _GIVER]
            report.require(may or not shared, f"{agent} heard {shared} with no grant")
            for value, fact in self.facts.items():
                life, is_open = (fact.written, fact.erased), not fact.protected
                if must and is_open and fact.caller == caller and _must_hold(*life, recall):
                    shown += 1
                    report.require(value in values, f"a Recall lacked the shared fact {value}")
                elif not (may and is_open and fact.caller == caller and _may_hold(*life, recall)):
                    omitted += fact.caller == caller and fact.written.done < recall.sent
                    report.require(value not in values, f"{agent} heard {value}")

        history = eventually(lambda: whole_history(self.api), 60)
        current = [entry for entry in history if not entry.superseded]
        doctors = [(e.agent, e.caller.number) for e in current if e.category == "doctor"]
        report.require(len(set(doctors)) == len(doctors), "a field with one value holds two")
        report.require(counted_facts(self.api) == len(current), "the facts are miscounted")
        report.violations += Mirror().catch_up(self.api).differences(history)
        report.figures = {
            "Recalls": len(self.recalls),
            "calls read": self.calls_read,
            "grants": len(self.grants),
            "shared facts that a Recall had to show": shown,
            "shared facts that a Recall had to omit": omitted,
        }
        return report

    def _write(self):
        value, protected = word(10**6 + len(self.facts)), self.random.random() < 0.25
        fact = self.facts[value] = _Fact(self.random.choice(_CALLERS), protected)
        whose = {"agent": _GIVER, "caller": fact.caller, "request_id": value}
        category = "diagnoses" if protected else "likes"
        self._do([fact.written], lambda api: api.write(category, value, **whose))

    def _switch_grant(self):
        is_on = bool(self.grants) and self.grants[-1][1].sent == inf
        if not is_on:
            self.grants.append((_Step(), _Step()))
        names = [] if is_on else [_RECEIVER]
        step = self.grants[-1][is_on]
        self._do([step], lambda api: api.publish(_GIVER, _CATEGORIES, shared_with=names))

    def _reset(self):
        caller = self.random.choice(_CALLERS)
        steps = [
            f.erased for f in self.facts.values() if (f.caller, f.erased.sent) == (caller, inf)
        ]
        self._do(steps, lambda api: api.reset(agent=_GIVER, caller=caller))

    def _do(self, steps, request):
        for step in steps:
            step.sent = time.monotonic()
        eventually(lambda: request(self.random.choice(self.apis)), 120)
        for step in steps:
            step.done = time.monotonic()


def _must_hold(start, end, during):
    return start.done < during.sent and during.done < end.sent


def _may_hold(start, end, during):
    return start.sent < during.done and during.sent < end.done
