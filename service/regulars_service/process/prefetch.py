"""Downloads embedders ahead of time: `python -m ...prefetch ENGLISH MULTILINGUAL`."""

import sys

from regulars_service.process.configuration import read_settings
from regulars_service.search.embedders.model_files import find_model
from regulars_service.search.embedders.models import ENGLISH, MULTILINGUAL

if __name__ == "__main__":
    for kind in sys.argv[1:]:
        name = {"ENGLISH": ENGLISH, "MULTILINGUAL": MULTILINGUAL}[kind]
        find_model(name, read_settings().cache_dir / "models")
