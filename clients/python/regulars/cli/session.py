"""What every verb shares: its options, its connection and its choice of agent."""

import sys
from collections.abc import Callable
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import click

from regulars.cli.errors import Exit, Failure, refusal_of
from regulars.cli.output import print_json, safe, say

if TYPE_CHECKING:
    from regulars import Client
    from regulars.v1.policy_pb2 import Agent

P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., Any])
C = TypeVar("C", bound=click.Command)


class Session:
    def __init__(self, root: click.Context) -> None:
        self._root = root
        self.json = False
        self.address: str | None = None
        self.key_file: Path | None = None
        self.tls_ca: Path | None = None

    @staticmethod
    def of(ctx: click.Context) -> "Session":
        root = ctx.find_root()
        if not isinstance(root.obj, Session):
            root.obj = Session(root)
        return root.obj

    @cached_property
    def client(self) -> "Client":
        from regulars.cli.connection import connect

        return self._root.with_resource(connect(self.address, self.key_file, self.tls_ca))

    def agents(self) -> list["Agent"]:
        from regulars.v1.policy_pb2 import ListAgentsRequest

        return list(self.client.policy.ListAgents(ListAgentsRequest()).agents)

    def agent(self, name: str | None) -> str:
        """Returns the agent that was named, or the only one there is."""
        if name:
            return name
        with refusal_of(Exit.DENIED) as refused:
            names = [agent.name for agent in self.agents()]
        if refused:
            if refused[0].reason != "NOT_ALLOWED":
                raise refused[0]
            raise Failure("This key can't list agents.", Exit.DENIED, "Name one with --agent.")
        if len(names) == 1:
            return names[0]
        if names:
            message = f"There are several agents: {', '.join(names)}."
            raise Failure(message, Exit.BAD_INPUT, "Name one with --agent.")
        hint = "Make one: regulars policy --agent NAME --team --remember allergies"
        raise Failure("There is no agent yet.", Exit.BAD_INPUT, hint)

    def report(self, data: object, *lines: str) -> None:
        """Prints the data under --json, and else the lines."""
        if self.json:
            print_json(data)
            return
        for line in lines:
            say(line)

    def confirm(self, question: str, yes: bool) -> None:
        """Asks for confirmation on a terminal. With no terminal, it needs --yes."""
        if yes:
            return
        if not sys.stdin.isatty():
            message = "This can't be undone, and there is no terminal to ask on."
            raise Failure(message, Exit.BAD_INPUT, "Add --yes to go ahead.")
        if not click.confirm(safe(question), err=True):
            raise Failure("Nothing was changed.")


def pass_session(verb: Callable[Concatenate[Session, P], None]) -> Callable[P, None]:
    @wraps(verb)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        verb(Session.of(click.get_current_context()), *args, **kwargs)

    return run


def add_shared_options(command: C) -> C:
    """Gives a command and those under it the options that may stand before or after a verb."""
    file = click.Path(exists=True, dir_okay=False, path_type=Path)
    options: dict[str, dict[str, Any]] = {
        "--json": {"is_flag": True, "help": "Print JSON."},
        "--address": {"metavar": "HOST:PORT", "help": "The server. [env: REGULARS_ADDRESS]"},
        "--key-file": {"type": file, "help": "A file with the API key. [env: REGULARS_KEY]"},
        "--tls-ca": {"type": file, "help": "The certificate to trust. [env: REGULARS_TLS_CA]"},
    }
    hidden = command.name != "regulars"
    for flag, settings in options.items():
        click.option(
            flag, expose_value=False, callback=_keep, hidden=hidden and flag != "--json", **settings
        )(command)
    if isinstance(command, click.Group):
        for subcommand in set(command.commands.values()):
            add_shared_options(subcommand)
    return command


def _keep(ctx: click.Context, option: click.Parameter, value: object) -> None:
    if value and option.name:
        setattr(Session.of(ctx), option.name, value)


def not_blank(_: click.Context, __: click.Parameter, value: str | None) -> str:
    """Refuses an option that is given but blank.

    An unset shell variable must not widen a command from one agent or person to all.
    """
    if value is not None and not value.strip():
        raise click.BadParameter("it is empty.")
    return value or ""


def narrowing_option(*names: str, help: str) -> Callable[[F], F]:
    return click.option(*names, callback=not_blank, help=help)


agent_option = narrowing_option("--agent", "-a", help="Needed only where there are several.")
only_agent_option = narrowing_option("--agent", "-a", help="Only this agent's.")
person_option = narrowing_option("--person", help="One of the people who share the line.")
yes_option = click.option("--yes", "-y", is_flag=True, help="Don't ask.")
