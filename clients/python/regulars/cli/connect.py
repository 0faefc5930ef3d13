from urllib.parse import urlsplit

import click

from regulars.cli.errors import Exit, Failure
from regulars.cli.family import Family
from regulars.cli.output import moment, print_json, say, table, word
from regulars.cli.secret_input import read_secret
from regulars.cli.session import Session, agent_option, only_agent_option, pass_session, yes_option
from regulars.v1 import connection_pb2 as pb

_PLATFORMS = ("vapi", "retell", "elevenlabs")


@click.group(cls=Family)
def connect() -> None:
    """Hosted voice platforms. `regulars connect` lists the connections.

    `regulars connect PLATFORM` reads the platform's signing secret from a prompt or standard input,
    and prints the URL to paste there. Run it again to change the secret; the URL stays the same.
    """


@connect.command("list")
@only_agent_option
@pass_session
def list_(session: Session, agent: str) -> None:
    """List the connections, each with its last request."""
    found = session.client.connections.ListConnections(pb.ListConnectionsRequest(agent=agent))
    if session.json:
        print_json(found)
        return
    rows = (
        (each.agent, _name(each), describe(each.last_request) or "none yet", each.url)
        for each in found.connections
    )
    table(("agent", "platform", "last request", "url"), rows, empty="There are no connections.")


@connect.command()
@agent_option
@click.option("--assistant", default="", help="The id of the assistant that takes inbound calls.")
@pass_session
def vapi(session: Session, agent: str, assistant: str) -> None:
    """Connect to Vapi, with the secret of its HMAC or bearer credential."""
    request = pb.CreateConnectionRequest(
        agent=session.agent(agent), platform=pb.PLATFORM_VAPI, assistant=assistant
    )
    request.secret = read_secret("The credential's secret")
    if "assistant=" not in _create(session, request).connection.url:
        say("To answer inbound calls too, run this again with --assistant.", err=True)


@connect.command()
@agent_option
@pass_session
def retell(session: Session, agent: str) -> None:
    """Connect to Retell, with the API key that has the webhook badge."""
    request = pb.CreateConnectionRequest(agent=session.agent(agent), platform=pb.PLATFORM_RETELL)
    request.secret = read_secret("Retell's webhook API key")
    _create(session, request)


@connect.command()
@agent_option
@pass_session
def elevenlabs(session: Session, agent: str) -> None:
    """Connect to ElevenLabs, with the secret of its post-call webhook once you have that."""
    request = pb.CreateConnectionRequest(
        agent=session.agent(agent), platform=pb.PLATFORM_ELEVENLABS
    )
    request.secret = read_secret("The webhook's secret, or nothing for now", required=False)
    token = _create(session, request).token
    if not session.json:
        say("Its initiation webhook and its tool also need this header:", err=True)
        say(f"Authorization: Bearer {token}", err=True)


@connect.command()
@click.argument("platform", type=click.Choice(_PLATFORMS))
@agent_option
@yes_option
@pass_session
def remove(session: Session, platform: str, agent: str, yes: bool) -> None:
    """End a connection. Its URL stops working, and what it stored stays."""
    agent, connections = session.agent(agent), session.client.connections
    found = connections.ListConnections(pb.ListConnectionsRequest(agent=agent)).connections
    if not (ours := [each for each in found if _name(each) == platform]):
        raise Failure(f"{agent} is not connected to {platform}.", Exit.NOT_FOUND)
    session.confirm(f"Disconnect {agent} from {platform}?", yes)
    removed = connections.DeleteConnection(pb.DeleteConnectionRequest(id=ours[0].id))
    session.report(removed, f"Disconnected {agent} from {platform}.")


def describe(attempt: pb.Attempt) -> str:
    if not attempt.ByteSize():
        return ""
    return f"{moment(attempt.at)} {'' if attempt.ok else 'FAILED '}{attempt.what}: {attempt.result}"


def _create(session: Session, request: pb.CreateConnectionRequest) -> pb.CreateConnectionResponse:
    made = session.client.connections.CreateConnection(request)
    if not (url := made.connection.url):
        message = (
            "The connection is made, but it has no URL, since the server's HTTP listener is off."
        )
        raise Failure(message, Exit.FAILED, "Set REGULARS_HTTP_LISTEN, and run `regulars connect`.")
    shown = {"url": url, "id": made.connection.id} | ({"token": made.token} if made.token else {})
    session.report(shown, url)
    if urlsplit(url).hostname in ("127.0.0.1", "::1", "localhost"):
        say(
            "The platform can't reach this address. Set the server's REGULARS_PUBLIC_URL.", err=True
        )
    return made


def _name(connection: pb.Connection) -> str:
    return word(pb.Platform.Name(connection.platform), "PLATFORM")
