import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def examples(page):
    """The Python blocks of a Markdown file."""
    return re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)
