"""The reader must not get worse on calls that nobody has tuned to. Read only these totals."""

from pathlib import Path

import pytest

UNREAD = Path(__file__).with_name("unread")
# Each is a few points short of docs/reader.md, since processors round differently.
FLOORS = {
    "en-*": {"found": 0.74, "junk": 0.13, "stale": 0.20, "wrongly_ended": 0.06},
    "[defp][estr]-*": {"found": 0.66, "junk": 0.19, "stale": 0.27, "wrongly_ended": 0.08},
    "drugs-*": {"found": 0.85, "junk": 0.12},
    "close-*": {"found": 0.56, "junk": 0.28},
    "requests-*": {"found": 0.57, "junk": 0.29},
}
OUT_OF = {"found": "expected", "junk": "kept", "stale": "outdated", "wrongly_ended": "standing"}


@pytest.mark.quality
@pytest.mark.parametrize("files", FLOORS)
def test_the_reader_is_as_good_as_the_manual_says(cli, files):
    totals = cli.json("eval", *sorted(UNREAD.glob(f"{files}.yaml")), code=1)["extraction"]
    shares = {name: totals[name] / totals[OUT_OF[name]] for name in FLOORS[files]}
    worse = {
        name: share
        for name, share in shares.items()
        if (share < FLOORS[files][name] if name == "found" else share > FLOORS[files][name])
    }
    assert not worse, totals
