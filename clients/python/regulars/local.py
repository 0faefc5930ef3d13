"""Where a server on this machine keeps what the command line needs to reach it."""

from pathlib import Path

from platformdirs import user_data_path

DEFAULT_LISTEN = "127.0.0.1:50051"
OWNER_KEY_FILE = "owner.key"


def default_data_dir() -> Path:
    return user_data_path("regulars")
