"""Loads each memory as one turn of a past call, so that it passes every guard that a call does."""

import shlex
from collections.abc import Iterable
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from regulars._text import name_key
from regulars.cli.callers import SAY_WHICH, look_up
from regulars.cli.dates import timestamp
from regulars.cli.errors import Exit, Failure, refusal_of
from regulars.cli.importing.account import Account
from regulars.cli.importing.json_records import Place, Record
from regulars.cli.importing.mem0.coverage import FORGET, SECRET, shortfall
from regulars.cli.importing.mem0.leftovers import Leftover, write_leftovers
from regulars.cli.importing.mem0.memories import Memory, read_memory
from regulars.cli.importing.sending import LeftOut, Sender, Sent, ServerWait, Why
from regulars.cli.importing.spool import Spool
from regulars.cli.output import count
from regulars.cli.policy_edits import find_category
from regulars.cli.session import Session
from regulars.v1.entry_pb2 import OP_INVALIDATE, Caller
from regulars.v1.memory_pb2 import SPEAKER_CALLER, RememberRequest, Turn, WriteRequest
from regulars.v1.policy_pb2 import GetPolicyRequest, Policy

_EXPIRED, _AGENTS_WORDS, _REPLACED = "expired", "agent's words", "replaced"
# Loading these from the CSV would go against the policy, an erasure or Mem0's own expiry.
_NEVER_WRITTEN = (SECRET, FORGET, Why.ERASED, _EXPIRED)
_CHARACTERS_A_VALUE = 300
_PREFIXES = {"ids": "id:", "numbers": "number:", None: ""}


class Options(NamedTuple):
    users_are: str | None
    left_out: Path | None
    wait: float


class Mem0Import:
    def __init__(self, session: Session, agent: str, options: Options) -> None:
        self._session, self._agent, self._options = session, agent, options
        self._policy = _live_policy(session, agent)
        self._patience = ServerWait(options.wait)
        self._account = Account("memory", "memories")
        self._caller = cache(self._look_up)
        self._memories: dict[Place, tuple[Memory, Caller]] = {}
        self._left_out: dict[Place, str] = {}
        self._taught_at: dict[str, Place] = {}
        self._endless = 0

    def run(self, records: Iterable[Record], dry_run: bool) -> None:
        account = self._account
        with closing(Spool()) as spool:
            for record in records:
                if call := self._call(record):
                    spool.add(record.place, call)
            account.repeats = spool.repeats
            account.unfinished = len(spool)
            with account.reported(self._session):
                if dry_run:
                    account.notes.append("This was a dry run, which checks only the file.")
                else:
                    for sent in Sender(self._session.client, self._patience).send(spool):
                        self._note(sent)
                    self._conclude()

    def _leave_out(self, place: Place, left_out: LeftOut) -> None:
        if place not in self._left_out:
            self._left_out[place] = left_out.why
            cause = f"{left_out.cause} (id {self._memories[place][0].id})"
            self._account.leave_out(place, left_out.why, cause)

    def _call(self, record: Record) -> RememberRequest | None:
        try:
            memory = read_memory(record)
        except ValueError as error:
            self._account.leave_out(record.place, Why.UNREADABLE, str(error))
            return None
        caller = self._caller(memory.user_id)
        self._memories[record.place] = memory, caller if isinstance(caller, Caller) else Caller()
        if isinstance(caller, LeftOut):
            self._leave_out(record.place, caller)
        elif objection := self._objection(memory):
            self._leave_out(record.place, objection)
        else:
            at = timestamp(memory.updated_at)
            return RememberRequest(
                agent=self._agent,
                caller=caller,
                call_id=f"mem0:{memory.id}",
                started_at=timestamp(memory.created_at),
                turns=[Turn(speaker=SPEAKER_CALLER, text=memory.statement, at=at)],
                facts_only=True,
            )
        return None

    def _look_up(self, user_id: str) -> Caller | LeftOut:
        if not user_id:
            return LeftOut(Why.NO_CALLER, "it has no user_id.")
        contact = _PREFIXES[self._options.users_are] + user_id
        self._patience.renew()
        with refusal_of(Exit.BAD_INPUT) as refused:
            return self._patience.ask(lambda: look_up(self._session, contact).caller)
        hint = "" if refused[0].hint == SAY_WHICH else refused[0].hint.partition("(")[0]
        cause = f"its user_id: {refused[0].message.rstrip('.')}. {hint}".strip()
        return LeftOut(Why.UNREADABLE, f"{cause} --users-are says if they are ids or numbers.")

    def _objection(self, memory: Memory) -> LeftOut | None:
        if set(map(name_key, memory.categories)) & set(map(name_key, self._policy.forget)):
            return LeftOut(FORGET, "Mem0 filed it under a category that the policy forgets.")
        if memory.has_expired:
            return LeftOut(_EXPIRED, f"it held until {memory.last_day}.")
        if memory.is_the_agents:
            return LeftOut(_AGENTS_WORDS, "Mem0 took it from the assistant, not from the user.")
        return None

    def _note(self, sent: Sent) -> None:
        if isinstance(sent.result, LeftOut):
            self._account.unfinished -= 1
            self._leave_out(sent.place, sent.result)
            return
        self._account.add(sent)
        memory, _ = self._memories[sent.place]
        if short := shortfall(memory.text, sent.result):
            self._leave_out(sent.place, short)
        for operation in sent.result.operations:
            entry, ends = operation.entry, operation.op == OP_INVALIDATE
            # Mem0 held both as true.
            if place := self._taught_at.get(entry.id if ends else entry.corrected_from):
                cause = f"the newer memory {memory.id} ended what was kept of it."
                self._leave_out(place, LeftOut(_REPLACED, cause))
            if not ends:
                self._taught_at[entry.id] = sent.place
                self._endless += bool(memory.last_day) and not entry.HasField("holds_until")

    def _conclude(self) -> None:
        notes = self._account.notes
        agents = {memory.agent_id for memory, _ in self._memories.values()} - {""}
        if len(agents) > 1:
            notes.append(f"The memories of {len(agents):,} Mem0 agents all went to {self._agent}.")
        if self._endless:
            notes.append(f"Mem0's expiration date did not carry to {count(self._endless, 'fact')}.")
        # With no caller, a row could not be loaded.
        places = sorted(place for place in self._left_out if self._memories[place][1].ByteSize())
        if path := self._options.left_out:
            more = write_leftovers(path, list(map(self._leftover, places)))
            notes.append(
                f"Wrote {count(len(places), 'row')} to {path}. Give a category to those that you "
                f"want, delete the rest, and run: regulars import {shlex.quote(str(path))} "
                f"--agent {self._agent}{more}"
            )
        elif places:
            notes.append("To review what was left out, run this again with --left-out FILE.csv.")

    def _leftover(self, place: Place) -> Leftover:
        (memory, caller), why = self._memories[place], self._left_out[place]
        if why not in _NEVER_WRITTEN and self._has_secret(memory.statement):
            why = SECRET
        since = memory.updated_at.isoformat(timespec="seconds")
        if why in _NEVER_WRITTEN:
            return Leftover(
                Caller() if why == Why.ERASED else caller, "", "", since, why, memory.id
            )
        known = filter(None, map(partial(find_category, self._policy), memory.categories))
        category = next((each.name for each in known), "")
        return Leftover(caller, category, memory.statement, since, why, memory.id)

    def _has_secret(self, text: str) -> bool:
        """Whether the text holds a secret. Only the server can tell, so it validates the text."""
        self._patience.renew()
        request = WriteRequest(
            agent=self._agent, caller=Caller(id="mem0"), category="mem0", validate_only=True
        )
        with refusal_of(Exit.BAD_INPUT) as refused:
            # The pieces overlap, so that a secret is whole in one of them.
            for start in range(0, len(text), _CHARACTERS_A_VALUE // 2):
                request.value = text[start : start + _CHARACTERS_A_VALUE]
                self._patience.ask(lambda: self._session.client.memory.Write(request))
        return bool(refused)


def _live_policy(session: Session, agent: str) -> Policy:
    layers = session.client.policy.GetPolicy(GetPolicyRequest(agent=agent))
    if not layers.HasField("production"):
        hint = f"Run: regulars policy publish --agent {agent}"
        raise Failure(f"{agent} has no published policy to sort the memories by.", hint=hint)
    policy: Policy = layers.production.policy
    return policy
