"""Downloads embedders and readers ahead of time: `python -m ...prefetch ENGLISH MULTILINGUAL`."""

import sys

from regulars_service.process.configuration import read_settings
from regulars_service.reading.model import files
from regulars_service.search.embedders.built_in import ENGLISH, MULTILINGUAL, installed

_MODELS = {"ENGLISH": (ENGLISH, files.ENGLISH), "MULTILINGUAL": (MULTILINGUAL, files.MULTILINGUAL)}

if __name__ == "__main__":
    for kind in sys.argv[1:]:
        embedder, reader = _MODELS[kind]
        folder = read_settings().cache_dir / "models"
        installed(embedder, folder)
        files.install(reader, folder)
