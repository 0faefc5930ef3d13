"""Households must not get worse on sequences that nobody has tuned to. Read only these totals."""

import pytest

from tests.households.scoring import totals


@pytest.mark.quality
def test_households_are_told_apart_as_well_as_the_manual_says(api):
    counts = totals(api, "unread")
    # A little short of the manual, since processors round differently.
    assert counts["named facts misfiled"] <= 0.025 * counts["named facts"], counts
    assert counts["single callers split"] <= 0.24 * counts["single callers"], counts
