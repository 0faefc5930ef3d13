"""Loading a table through WriteBatch: many callers at once, each one's facts in order."""

import hashlib
import json
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from threading import Event
from typing import NamedTuple, TypeVar

from regulars import Client
from regulars._text import name_key
from regulars.cli.dates import timestamp
from regulars.cli.errors import Exit, Failure, refusal_of
from regulars.cli.importing.columns import Columns, Mapping, find_columns
from regulars.cli.importing.facts import Fact, FactReader
from regulars.cli.importing.progress import progress
from regulars.cli.importing.sheet import Row, read_sheet
from regulars.cli.importing.tally import Problem, Tally
from regulars.cli.policy_edits import find_category
from regulars.cli.session import Session
from regulars.v1.entry_pb2 import Caller
from regulars.v1.errors_pb2 import ErrorReason
from regulars.v1.memory_pb2 import WriteBatchRequest, WriteRequest, WriteResult
from regulars.v1.policy_pb2 import GetPolicyRequest, Policy
from regulars.v1.workspace_pb2 import GetWorkspaceRequest

# One is checked while the other is saved. More would only make live calls queue behind them.
_BATCHES_AT_ONCE = 2
_WRITES_A_BATCH = 100
# Well under a request's limit, so that overlong cells are refused one by one.
_BYTES_A_BATCH = 2**20
_SECONDS_BEFORE_RETRIES = (0.2, 0.5, 1, 2, 4)
_SECONDS_A_BATCH = 30
# How a row counts when it repeats one that counted so.
_REPEATED: dict[str | Problem, str] = {"added": "existing", "history": "changed"}
_BAD_INPUT = {"BAD_INPUT", "TOO_LARGE", "AMBIGUOUS_NUMBER"}

T = TypeVar("T")


class _Write(NamedTuple):
    request: WriteRequest
    # The fact, and then the rows that only repeat it.
    facts: list[Fact]


def import_table(session: Session, text: str, mapping: Mapping, agent: str, dry_run: bool) -> Tally:
    client, tally = session.client, Tally()
    header, rows = read_sheet(text, mapping.is_header)
    layers = client.policy.GetPolicy(GetPolicyRequest(agent=agent))
    policy = (layers.production if layers.HasField("production") else layers.team).policy
    columns = _allowed(find_columns(header, mapping), header, policy, tally)
    region = client.workspace.GetWorkspace(GetWorkspaceRequest()).workspace.region
    day_first = None if mapping.dates is None else mapping.dates == "dmy"
    reader = FactReader(header, rows, columns, policy, region, day_first)
    callers = reader.by_caller()

    tally.notes += _notes(header, rows, columns, policy, callers)

    stopped = Event()
    write = partial(_write_callers, client, agent, dry_run, stopped)
    counts, problems = Counter[str](), set(reader.problems)
    with (
        progress(sum(map(len, callers.values())), dry_run) as advance,
        ThreadPoolExecutor(_BATCHES_AT_ONCE) as pool,
    ):
        try:
            # A caller's facts stay with one thread, which keeps them in order.
            groups = _batches(callers.items(), lambda caller: len(caller[1]) / _WRITES_A_BATCH)
            for outcomes in pool.map(write, groups):
                counts.update(each for each in outcomes if isinstance(each, str))
                problems.update(each for each in outcomes if isinstance(each, Problem))
                advance(len(outcomes))
        finally:
            stopped.set()
    if not layers.HasField("production"):
        tally.notes.append(
            f"{agent} recalls nothing until: regulars policy publish --agent {agent}"
        )
    return Tally(**counts, problems=list(problems), notes=tally.notes)


def _allowed(columns: Columns, header: list[str], policy: Policy, tally: Tally) -> Columns:
    forgotten = set(map(name_key, policy.forget))
    kept = {p: name for p, name in columns.categories.items() if name_key(name) not in forgotten}
    if left_out := [header[place] for place in columns.categories if place not in kept]:
        if not kept:
            raise Failure("The policy forgets every column of facts.", Exit.BAD_INPUT)
        tally.notes.append(f"Left out, since the policy forgets it: {', '.join(left_out)}.")
    return replace(columns, categories=kept)


def _notes(
    header: list[str],
    rows: list[Row],
    columns: Columns,
    policy: Policy,
    callers: dict[str, list[Fact]],
) -> Iterator[str]:
    nameless = [
        f"column {place + 1}"
        for place, name in enumerate(header)
        if not name and any(any(row.cells[place : place + 1]) for row in rows)
    ]
    if unused := [*columns.unused, *nameless]:
        yield f"Not imported: {', '.join(unused)}."
    categories = dict.fromkeys(fact.category for facts in callers.values() for fact in facts)
    if others := [name for name in categories if find_category(policy, name) is None]:
        more = f" and {len(others) - 20:,} more" if len(others) > 20 else ""
        yield f"Not in the policy, but stored and recalled too: {', '.join(others[:20])}{more}."


def _batches(items: Iterable[T], share_of: Callable[[T], float]) -> Iterator[list[T]]:
    """`share_of` says how much of a batch an item fills. One that overfills it goes alone."""
    batch: list[T] = []
    filled = 0.0
    for item in items:
        share = share_of(item)
        if batch and round(filled + share, 6) > 1:
            yield batch
            batch, filled = [], 0.0
        batch.append(item)
        filled += share
    if batch:
        yield batch


def _share_of(write: _Write) -> float:
    return max(1 / _WRITES_A_BATCH, write.request.ByteSize() / _BYTES_A_BATCH)


def _write_callers(
    client: Client, agent: str, dry_run: bool, stopped: Event, callers: list[tuple[str, list[Fact]]]
) -> list[str | Problem]:
    outcomes: list[str | Problem] = []
    writes = (write for caller in callers for write in _writes_of(agent, dry_run, *caller))
    for batch in _batches(writes, _share_of):
        if stopped.is_set():
            break
        for write, result in zip(batch, _send(client, agent, batch), strict=True):
            outcome = _outcome(result, write.facts[0])
            outcomes += [outcome, *[_REPEATED.get(outcome, outcome)] * (len(write.facts) - 1)]
    return outcomes


def _writes_of(agent: str, dry_run: bool, caller: str, facts: list[Fact]) -> list[_Write]:
    writes: list[_Write] = []
    latest: dict[str, _Write] = {}
    times = Counter[tuple[str, str]]()
    for fact in facts:
        category, value = name_key(fact.category), fact.value.casefold()
        if category in latest and latest[category].facts[0].value.casefold() == value:
            latest[category].facts.append(fact)
            continue
        # Made from what the row says, not where it stands, so that a later run of an edited file
        # never undoes a correction or an erasure. The count lets a field go from A to B to A.
        times[category, value] += 1
        said = json.dumps([agent, caller, category, value, times[category, value]])
        request = WriteRequest(
            caller=Caller(id=fact.app_id, number=fact.number, person=fact.person),
            category=fact.category,
            value=fact.value,
            since=timestamp(fact.since) if fact.since else None,
            request_id=f"import-{hashlib.sha256(said.encode()).hexdigest()}",
            validate_only=dry_run,
        )
        latest[category] = _Write(request, [fact])
        writes.append(latest[category])
    return writes


def _send(client: Client, agent: str, batch: list[_Write]) -> list[WriteResult]:
    request = WriteBatchRequest(agent=agent, writes=[write.request for write in batch])
    for pause in (*_SECONDS_BEFORE_RETRIES, 0):
        with refusal_of(*Exit) as refused:
            return list(client.memory.WriteBatch(request, timeout=_SECONDS_A_BATCH).results)
        failure: Failure = refused[0]
        if failure.exit_code != Exit.UNREACHABLE and failure.reason != "OVERLOADED":
            break
        time.sleep(pause)
    raise _stopped_at(batch[0].facts[0], failure)


def _outcome(result: WriteResult, fact: Fact) -> str | Problem:
    """The count that it adds to, or the row's problem. Anything else stops the import."""
    if result.HasField("written"):
        if not result.written.existed:
            return "history" if result.written.entry.superseded else "added"
        return "changed" if result.written.entry.superseded else "existing"
    reason = ErrorReason.Name(result.error.reason).removeprefix("ERROR_REASON_")
    if reason == "ERASED":
        return "erased"
    if reason in _BAD_INPUT:
        return _problem(fact, result.error.message)
    raise _stopped_at(fact, Failure(result.error.message, reason=reason))


def _stopped_at(fact: Fact, failure: Failure) -> Failure:
    failure.hint = f"It stopped at row {fact.row}. Running it again adds only what is missing."
    return failure


def _problem(fact: Fact, message: str) -> Problem:
    if not message.startswith("caller"):
        return Problem(fact.row, fact.column, f"{message.removeprefix('value: ')}.")
    if "withheld" in message:
        return Problem(fact.row, "", "the number is withheld, so it is nobody's.")
    return Problem(fact.row, "", f"{message.replace('caller.', 'the ', 1).replace(':', '', 1)}.")
