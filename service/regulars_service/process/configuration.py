"""Reads the settings, and says in one line which variable is wrong."""

from pydantic import ValidationError

from regulars_service.domain.errors import StartupError
from regulars_service.process.folders import is_usable_key
from regulars_service.process.logs import LEVELS
from regulars_service.settings import Settings

_HINTS = {"model": "write it as openai:NAME or anthropic:NAME"}


def read_settings() -> Settings:
    try:
        settings = Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        name = "_".join(map(str, problem["loc"]))
        raise StartupError(
            f"REGULARS_{name.upper()}: {_HINTS.get(name, problem['msg'])}."
        ) from None
    if settings.log_level.lower() not in LEVELS:
        raise StartupError(f"REGULARS_LOG_LEVEL: use one of {', '.join(LEVELS)}.")
    if settings.owner_key and not is_usable_key(settings.owner_key.get_secret_value()):
        raise StartupError("REGULARS_OWNER_KEY: use only ASCII letters, digits and punctuation.")
    folders = {"data_dir": settings.data_dir, "cache_dir": settings.cache_dir}
    return settings.model_copy(
        update={name: folder.expanduser().absolute() for name, folder in folders.items()}
    )
