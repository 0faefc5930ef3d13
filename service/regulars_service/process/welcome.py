"""What a server prints once it is ready."""

import shlex
import shutil
import sysconfig
from pathlib import Path

from regulars_service.process.network import Listeners
from regulars_service.settings import Settings


def welcome(settings: Settings, listeners: Listeners) -> str:
    facts = {
        "HTTP": listeners.http and listeners.url(listeners.http),
        "Console": listeners.console and listeners.url(listeners.console),
        "Metrics": listeners.metrics and f"{listeners.url(listeners.metrics)}/metrics",
        "Data": settings.data_dir,
        "Extractor": settings.model or "built in (set REGULARS_MODEL to use a language model)",
    }
    return "\n".join(
        [
            f"Regulars is serving gRPC on {listeners.grpc}{' with TLS' if listeners.tls else ''}.",
            "",
            *(f"  {name:<11}{fact}" for name, fact in facts.items() if fact),
            "",
            "Try next, in another terminal with the same REGULARS_ settings:",
            "",
            f"  {_command()} demo   plays two calls; the second recalls the first",
            f"  {_command()} key    prints the owner key, for the console and your code",
            "",
            "Ctrl-C stops the server.",
        ]
    )


def _command() -> str:
    """Returns `regulars`, or its path if the shell would not find it, as after `make run`."""
    script = Path(sysconfig.get_path("scripts"), "regulars")
    if shutil.which("regulars") or not script.exists():
        return "regulars"
    if script.parent.parent.parent == Path.cwd():
        script = script.relative_to(Path.cwd())
    return shlex.quote(str(script))
