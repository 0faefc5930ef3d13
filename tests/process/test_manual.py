import re
from pathlib import Path

from regulars_service.settings import Settings

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/operations.md").read_text()


def first_column(heading):
    section = MANUAL.split(f"## {heading}\n")[1].split("\n## ")[0]
    return set(re.findall(r"`(\w+)`", " ".join(re.findall(r"(?m)^\|([^|]*)", section))))


def test_the_manual_lists_every_setting():
    names = {name.upper() for name in Settings.model_fields}
    assert first_column("Settings") == names | {"REGULARS_"}


def test_the_manual_lists_every_metric():
    source = "".join(path.read_text() for path in (ROOT / "service").rglob("*.py"))
    defined = re.findall(r'(?:Counter|Gauge|Histogram)\(\s*"(regulars_\w+)"', source)
    assert {name.removesuffix("_total") for name in first_column("Metrics")} == set(defined)
