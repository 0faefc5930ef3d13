"""Loading a table through WriteBatch, each caller's facts in order."""

import hashlib
import json
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from regulars import Client
from regulars._text import name_key
from regulars.cli.dates import timestamp
from regulars.cli.errors import Exit, Failure, refusal_of
from regulars.cli.importing.columns import ColumnOptions, Columns, find_columns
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

_WRITES_A_BATCH = 100
# Well under a request's limit, so that overlong cells are refused one by one.
_BYTES_A_BATCH = 2**20
_SECONDS_BEFORE_RETRIES = (0.2, 0.5, 1, 2, 4)
_SECONDS_A_BATCH = 30
# How a repeated row is counted, given how the first one was.
_REPEATED: dict[str | Problem, str] = {"added": "existing", "history": "changed"}
_BAD_INPUT = {"BAD_INPUT", "TOO_LARGE", "AMBIGUOUS_NUMBER"}


class _Write(NamedTuple):
    request: WriteRequest
    # The fact, and then the rows that only repeat it.
    facts: list[Fact]


def import_table(
    session: Session, text: str, options: ColumnOptions, agent: str, dry_run: bool
) -> Tally:
    client, tally = session.client, Tally()
    header, rows = read_sheet(text, options.is_header)
    layers = client.policy.GetPolicy(GetPolicyRequest(agent=agent))
    policy = (layers.production if layers.HasField("production") else layers.team).policy
    columns = _allowed(find_columns(header, options), header, policy, tally)
    region = client.workspace.GetWorkspace(GetWorkspaceRequest()).workspace.region
    day_first = None if options.dates is None else options.dates == "dmy"
    reader = FactReader(header, rows, columns, policy, region, day_first)
    callers = reader.by_caller()

    tally.notes += _notes(header, rows, columns, policy, callers)

    writes = (write for caller in callers.items() for write in _writes_of(agent, dry_run, *caller))
    counts, problems = Counter[str](), set(reader.problems)
    with progress(sum(map(len, callers.values())), dry_run) as advance:
        # One batch at a time, which keeps the order and leaves the server time for live calls.
        for batch in _batches(writes):
            outcomes = list(_outcomes(batch, _send(client, agent, batch)))
            counts.update(each for each in outcomes if isinstance(each, str))
            problems.update(each for each in outcomes if isinstance(each, Problem))
            advance(len(outcomes))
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


def _batches(writes: Iterable[_Write]) -> Iterator[list[_Write]]:
    batch: list[_Write] = []
    size = 0
    for write in writes:
        batch.append(write)
        size += write.request.ByteSize()
        if len(batch) == _WRITES_A_BATCH or size >= _BYTES_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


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


def _outcomes(batch: list[_Write], results: list[WriteResult]) -> Iterator[str | Problem]:
    for write, result in zip(batch, results, strict=True):
        first, *repeats = write.facts
        yield (outcome := _outcome(result, first))
        yield from [_REPEATED.get(outcome, outcome)] * len(repeats)


def _outcome(result: WriteResult, fact: Fact) -> str | Problem:
    """Returns the name of the count that a result adds to, or the row's problem.

    Any other error stops the import.
    """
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
