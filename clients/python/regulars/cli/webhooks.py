import click

from regulars.cli.connect import describe
from regulars.cli.family import Family
from regulars.cli.output import moment, print_json, say, table
from regulars.cli.session import Session, only_agent_option, pass_session, yes_option
from regulars.v1.webhook_pb2 import CreateWebhookRequest, DeleteWebhookRequest, ListWebhooksRequest


@click.group(cls=Family)
def webhooks() -> None:
    """URLs that are sent every change to memory. `regulars webhooks` lists them."""


@webhooks.command("list")
@pass_session
def list_(session: Session) -> None:
    """List the webhooks, each with its last delivery."""
    found = session.client.webhooks.ListWebhooks(ListWebhooksRequest())
    if session.json:
        print_json(found)
        return
    rows = (
        (
            each.origin,
            each.agent or "all",
            f"{each.behind:,}",
            describe(each.last_delivery) or "none yet",
            moment(each.retry_at),
            each.id,
        )
        for each in found.webhooks
    )
    header = ("to", "agent", "behind", "last delivery", "next attempt", "id")
    table(header, rows, empty="There are no webhooks.")


@webhooks.command()
@click.argument("url")
@only_agent_option
@click.option("--from-now", is_flag=True, help="Don't send what is held already.")
@pass_session
def add(session: Session, url: str, agent: str, from_now: bool) -> None:
    """Send changes to URL. Its signing secret alone goes to standard output, this once."""
    request = CreateWebhookRequest(url=url, agent=agent, from_now=from_now)
    made = session.client.webhooks.CreateWebhook(request)
    if not session.json:
        say(f"Added the webhook {made.webhook.id}. Its secret is not shown again.", err=True)
    session.report(made, made.secret)


@webhooks.command()
@click.argument("webhook_id", metavar="ID")
@yes_option
@pass_session
def remove(session: Session, webhook_id: str, yes: bool) -> None:
    """Remove a webhook. Its receiver then hears of no more changes or erasures."""
    session.confirm(f"Remove the webhook {webhook_id}?", yes)
    removed = session.client.webhooks.DeleteWebhook(DeleteWebhookRequest(id=webhook_id))
    session.report(removed, f"Removed the webhook {webhook_id}.")
