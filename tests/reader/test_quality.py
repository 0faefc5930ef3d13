"""The reader must not get worse on calls that nobody has tuned to. Read only these totals."""

from pathlib import Path

import pytest

UNREAD = Path(__file__).with_name("unread")
# Each is a few points short of docs/reader.md, since processors round differently.
FLOORS = {
    "en-*": {"found": 0.70, "junk": 0.13, "stale": 0.22, "wrongly_ended": 0.09},
    "[defp][estr]-*": {"found": 0.52, "junk": 0.25, "stale": 0.48, "wrongly_ended": 0.08},
    "drugs-*": {"found": 0.85, "junk": 0.14},
    "close-*": {"found": 0.56, "junk": 0.30},
    "requests-*": {"found": 0.57, "junk": 0.29},
}
OUT_OF = {"found": "expected", "junk": "kept", "stale": "outdated", "wrongly_ended": "standing"}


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
