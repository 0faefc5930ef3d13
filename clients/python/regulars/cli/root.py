"""The command line's root: it lists the verbs and imports only the one that is run."""

import io
import sys
from difflib import get_close_matches
from importlib import import_module
from typing import Any

import click

from regulars.cli.errors import explained
from regulars.cli.session import Session, add_shared_options

# Each verb's module and its line in --help. The module's command has the verb's name, with an
# underscore after it where Python already uses the word.
SECTIONS = {
    "Get started": {
        "serve": ("server", "Run the server."),
        "demo": ("demo", "Play two calls, the second recalling the first."),
        "key": ("server", "Print the owner key."),
    },
    "Agents": {
        "policy": ("policy", "Show, edit and publish what an agent may remember."),
        "agents": ("agents", "List the agents."),
        "chat": ("chat", "Type a call in the sandbox."),
        "eval": ("eval", "Run golden cases in the sandbox."),
    },
    "Memory": {
        "show": ("show", "Show what is held about a contact."),
        "recall": ("recall", "Show what an agent would recall for a turn."),
        "write": ("entries", "Store a fact, summary or task."),
        "correct": ("entries", "Give an entry a new value."),
        "retract": ("entries", "End a fact, or close a task."),
        "move": ("entries", "File an entry under another person or category."),
        "forget": ("forget", "Erase a contact for good."),
        "changes": ("changes", "List recent changes, or follow them."),
        "contacts": ("contacts", "Search, merge, join and export contacts; set credentials."),
        "export": ("export", "Write memory and policies as JSON Lines."),
        "import": ("importing", "Load an export, a CRM's CSV or Mem0's memories."),
        "backfill": ("backfill", "Learn from past calls."),
    },
    "Integrations": {
        "connect": ("connect", "Connect an agent to Vapi, Retell or ElevenLabs."),
        "webhooks": ("webhooks", "Send changes to a CRM."),
    },
    "Administration": {
        "keys": ("keys", "Create, list and revoke API keys."),
        "holds": ("holds", "Place and release legal holds."),
        "workspace": ("workspace", "Settings, receipts, failed calls and the audit log."),
        "backup": ("server", "Back up this machine's server."),
        "restore": ("server", "Restore a backup into an empty server."),
    },
}
_MODULES = {verb: module for verbs in SECTIONS.values() for verb, (module, _) in verbs.items()}


class _Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _MODULES and cmd_name not in self.commands:
            names = vars(import_module(f"regulars.cli.{_MODULES[cmd_name]}"))
            command = names.get(f"{cmd_name}_") or names[cmd_name]
            self.add_command(add_shared_options(command), cmd_name)
        return self.commands.get(cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _MODULES and not ctx.resilient_parsing:
            near = "".join(
                f" Did you mean '{verb}'?" for verb in get_close_matches(args[0], _MODULES, 1)
            )
            ctx.fail(f"No such command {args[0]!r}.{near}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, verbs in SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{verb:9}", line) for verb, (_, line) in verbs.items()])

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        with explained(Session.of(ctx)):
            return super().invoke(ctx)


def _print_version(ctx: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked:
        from importlib.metadata import distributions

        # The client may be installed with the server or alone.
        found = (
            each for name in ("regulars", "regulars-client") for each in distributions(name=name)
        )
        click.echo(f"regulars {next(found).version}")
        ctx.exit()


@add_shared_options
@click.group(
    "regulars",
    cls=_Root,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Exit codes: 0 done, 1 refused or failed, 2 bad usage or input, 3 not found, "
    "4 wrong key or role, 5 server out of reach.",
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Print the version.",
)
def main() -> None:
    """Caller memory for voice agents.

    With the same REGULARS_* settings as `regulars serve`, every verb reaches that server. For
    another one, set REGULARS_ADDRESS and REGULARS_KEY.
    """
