import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from regulars.cli.errors import Exit, Failure
from regulars.cli.files import INPUT, OUTPUT, STANDARD, read_text
from regulars.cli.importing.columns import ColumnOptions
from regulars.cli.importing.history import import_history
from regulars.cli.importing.json_records import JSON_SUFFIXES
from regulars.cli.importing.mem0.loading import Mem0Import, Options
from regulars.cli.importing.mem0.memories import is_mem0, records_of
from regulars.cli.importing.sending import wait_option
from regulars.cli.importing.tally import Tally, say_problems
from regulars.cli.importing.writes import import_table
from regulars.cli.output import count
from regulars.cli.session import Session, narrowing_option, pass_session

_WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods", ".numbers"}


@click.command("import")
@click.argument("file", type=INPUT)
@narrowing_option("--agent", "-a", help="Whose memory it goes to. Of our export, only its part.")
@click.option("--dry-run", is_flag=True, help="Check and count, and change nothing.")
@click.option("--number-column", "number", metavar="COLUMN", help="Where the phone numbers are.")
@click.option(
    "--id-column", "id", metavar="COLUMN", help="Where the ids that your agent sends are."
)
@click.option("--person-column", "person", metavar="COLUMN", help="Tells apart people on one line.")
@click.option("--category-column", "category", metavar="COLUMN", help="For one fact a row.")
@click.option("--value-column", "value", metavar="COLUMN", help="For one fact a row.")
@click.option("--since-column", "since", metavar="COLUMN", help="When a row's facts began to hold.")
@click.option("--map", "renamed", multiple=True, metavar="COLUMN=CATEGORY", help="Repeatable.")
@click.option("--only", multiple=True, metavar="COLUMN", help="Import just these. Repeatable.")
@click.option("--skip", multiple=True, metavar="COLUMN", help="Leave these out. Repeatable.")
@click.option("--dates", type=click.Choice(["dmy", "mdy"]), help="How to read 01/02/2024.")
@click.option("--encoding", metavar="NAME", help="For a file that isn't Unicode, such as cp1252.")
@click.option(
    "--users-are", type=click.Choice(["ids", "numbers"]), help="What Mem0's user ids are."
)
@click.option("--left-out", type=OUTPUT, help="Write what was left out of Mem0's to this CSV.")
@wait_option
@pass_session
def import_(
    session: Session,
    /,
    file: Path,
    agent: str,
    dry_run: bool,
    encoding: str | None,
    users_are: str | None,
    left_out: Path | None,
    wait: float,
    **columns: Any,
) -> None:
    """Load what `regulars export` wrote, a CRM's CSV, or Mem0's memories. A rerun adds nothing.

    A CSV needs a header with a number or id column. Then either each other column is a category,
    or the columns `category` and `value` give one fact a row. Rows that can't be read are listed,
    the rest are imported, and the exit code is 2.

    Mem0's are the JSON of get_all(). Each is read under the policy as if the caller had said it,
    and those that were not kept whole are listed.
    """
    if file.suffix.lower() in _WORKBOOKS:
        raise Failure(f"{file} is a workbook.", Exit.BAD_INPUT, "Save it as CSV UTF-8.")
    hint = "Save it as UTF-8, or name its encoding: Excel's plain CSV is often --encoding cp1252."
    text = read_text(file, encoding, hint)
    first = re.search(r"\S", text)
    if first is None:
        raise Failure(f"{file} is empty.", Exit.BAD_INPUT)
    options = ColumnOptions(**columns)
    is_json = file.suffix.lower() in JSON_SUFFIXES or first[0] == "{"
    of_mem0 = (is_json or first[0] == "[") and is_mem0(text)
    if (is_json or of_mem0) and options != ColumnOptions():
        raise click.UsageError("The column options are for CSV files.")
    if of_mem0:
        if left_out and (dry_run or left_out == STANDARD or left_out.resolve() == file.resolve()):
            raise click.UsageError("--left-out needs a file of its own, and no --dry-run.")
        loading = Mem0Import(session, session.agent(agent), Options(users_are, left_out, wait))
        loading.run(records_of(str(file), text), dry_run)
        return
    if users_are or left_out:
        raise click.UsageError("--users-are and --left-out are for Mem0's memories.")
    if is_json:
        tally = import_history(session, str(file), text, agent, dry_run)
    else:
        tally = import_table(session, text, options, session.agent(agent), dry_run)
    _report(session, tally, dry_run)
    if tally.problems:
        raise click.exceptions.Exit(Exit.BAD_INPUT)


def _report(session: Session, tally: Tally, dry_run: bool) -> None:
    tally.problems.sort()
    parts = [
        f"{'Would add' if dry_run else 'Added'} {count(tally.added, 'entry', 'entries')}",
        tally.history and f"{tally.history:,} straight to history, as older than what is held",
        tally.existing and f"{tally.existing:,} already there",
        tally.changed and f"{tally.changed:,} already in history, as replaced or ended",
        tally.erased and f"{tally.erased:,} left out as erased or expired",
        tally.problems and f"{count(len(tally.problems), 'problem')}",
    ]
    if not session.json:
        say_problems(list(map(str, tally.problems)))
    summary = "; ".join(str(part) for part in parts if part) + "."
    session.report({"dry_run": dry_run} | asdict(tally), *tally.notes, summary)
