"""`regulars eval`."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from uuid import uuid4

import click

from regulars._document import BadDocument
from regulars.cli.errors import Exit, Failure, refusal_of
from regulars.cli.eval_report import Result, print_results, totals
from regulars.cli.files import INPUT, read_text
from regulars.cli.output import print_json
from regulars.cli.policy_file import parse_policy
from regulars.cli.remembering import remember
from regulars.cli.session import Session, agent_option, pass_session
from regulars.goldens.cases import Case, ExtractionCase, Goldens, RecallCase
from regulars.goldens.loading import load
from regulars.goldens.running import Sandbox, personal_policy
from regulars.v1.workspace_pb2 import GetWorkspaceRequest


@click.command("eval")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=INPUT)
@agent_option
@click.option("--strict", is_flag=True, help="Count a kept fact that no label expects as a miss.")
@pass_session
def eval_(session: Session, files: tuple[Path, ...], agent: str, strict: bool) -> None:
    """Run golden cases in your sandbox, and exit 1 on a miss.

    A file with a `policy` is run under it. Any other is run under the agent's: your personal
    layer, else the team's, else production. No real contact is touched.

    \b
    extraction:
      - turns:
          - agent: Any allergies?
          - caller: Just latex. My son can't have nuts.
        written: {allergies: latex}
        never: [nuts]
    recall:
      - held: [{category: allergies, value: Allergic to latex, since: 2024-05-01}]
        turn: Will they wear gloves?
        recalled: [latex]
    """
    loaded = [(file, _read(file)) for file in files]
    results: list[Result] = []
    for file, goldens in loaded:
        with _sandbox(session, file, goldens, agent) as sandbox:
            cases: list[ExtractionCase | RecallCase] = [*goldens.extraction, *goldens.recall]
            results += [_run(sandbox, file, case, strict) for case in cases]
    passed = not any(result.verdict.misses for result in results)
    if session.json:
        rows = [
            {"file": str(r.file), "line": r.line, "name": r.name, "kind": r.kind}
            | {"passed": not r.verdict.misses}
            | asdict(r.verdict)
            for r in results
        ]
        print_json({"passed": passed, **totals(results), "cases": rows})
    else:
        print_results(results)
    if not passed:
        raise click.exceptions.Exit(Exit.FAILED)


def _read(file: Path) -> Goldens:
    try:
        return load(read_text(file), parse_policy)
    except BadDocument as error:
        hint = "`regulars eval --help` shows the format."
        raise Failure(f"{file}, {error}", Exit.BAD_INPUT, hint) from None


@contextmanager
def _sandbox(session: Session, file: Path, goldens: Goldens, agent: str) -> Iterator[Sandbox]:
    client, send = session.client, partial(remember, session)
    if goldens.policy is None:
        yield Sandbox(client, session.agent(agent), send)
        return
    # A key that is limited to some agents can't make a throwaway one, so it borrows one of them.
    own = client.workspace.GetWorkspace(GetWorkspaceRequest()).key.agents
    name = (agent or own[0]) if own else f"eval-{uuid4().hex[:12]}"
    with ExitStack() as stack:
        with refusal_of(Exit.BAD_INPUT, Exit.FAILED) as refused:
            stack.enter_context(personal_policy(client, name, goldens.policy))
        if refused and refused[0].reason == "STALE_REVISION":
            message = (
                f"{file} has its own policy, which would replace your personal one for {name}."
            )
            hint = f"Take `policy` out of the file, or run: regulars policy clear --agent {name}"
            raise Failure(message, Exit.BAD_INPUT, hint)
        if refused:
            raise Failure(f"{file}, `policy`: {refused[0].message}", Exit(refused[0].exit_code))
        yield Sandbox(client, name, send)


def _run(sandbox: Sandbox, file: Path, case: ExtractionCase | RecallCase, strict: bool) -> Result:
    with _naming(file, case):
        if isinstance(case, RecallCase):
            return Result(file, case.line, case.name, sandbox.recall(case))
        verdict = sandbox.extract(case)
    if strict:
        verdict.misses.extend(f"not expected: {fact}" for fact in verdict.junk)
    return Result(file, case.line, case.name, verdict)


@contextmanager
def _naming(file: Path, case: Case) -> Iterator[None]:
    """Adds the case's file and line to the error if the server refuses its input."""
    with refusal_of(Exit.BAD_INPUT) as refused:
        yield
    if refused:
        raise Failure(f"{file}, the case at line {case.line}: {refused[0].message}", Exit.BAD_INPUT)
