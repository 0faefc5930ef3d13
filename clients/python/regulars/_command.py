"""The `regulars` command of the client package, whose libraries are an optional extra."""

from importlib import import_module
from importlib.util import find_spec

_LIBRARIES = ("click", "cryptography", "dateutil", "phonenumbers", "platformdirs", "yaml")


def main() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise SystemExit('The command line is an extra: pip install "regulars-client[cli]"')
    import_module("regulars.cli").main()
