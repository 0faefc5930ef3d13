from contextlib import closing
from functools import cache
from pathlib import Path

import click

from regulars.cli.backfill.calls import calls_in
from regulars.cli.backfill.exports import records_in
from regulars.cli.importing.account import Account
from regulars.cli.importing.sending import Sender, ServerWait, Why, wait_option
from regulars.cli.importing.spool import Spool
from regulars.cli.session import Session, narrowing_option, pass_session


@click.command()
@click.argument(
    "files",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, allow_dash=True, path_type=Path),
)
@narrowing_option("--agent", "-a", help="For the calls that name none, where there are several.")
@wait_option
@pass_session
def backfill(session: Session, files: tuple[Path, ...], agent: str, wait: float) -> None:
    """Learn from past calls, oldest first and behind live calls. Running it twice adds nothing.

    FILE is JSON Lines with a Remember request on each line, or calls as the API of Vapi, Retell or
    ElevenLabs returns them, or a folder of such files. The exit code is 1 if a call failed, and
    else 2 if a record can't be read. The other calls are read all the same.
    """
    client, waiting = session.client, ServerWait(wait)
    account = Account("call", "calls", unlisted=(Why.NO_CALLER, Why.ERASED))
    usual_agent = cache(lambda: session.agent(agent))
    with closing(Spool()) as spool:
        for place, call in calls_in(records_in(files), client, waiting, usual_agent):
            if isinstance(call, str):
                account.leave_out(place, Why.UNREADABLE, call)
            else:
                spool.add(place, call)
        account.repeats, account.unfinished = spool.repeats, len(spool)
        with account.reported(session):
            for sent in Sender(client, waiting).send(spool):
                account.add(sent)
