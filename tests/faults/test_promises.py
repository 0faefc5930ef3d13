"""Each scenario at a size that CI can afford. `make faults` runs them in full."""

import shutil
import sys

import pytest

from regulars_service.domain import limits as stated
from tests.faults import chaos, limits, outage, sequences, sharing, soak, wipe
from tests.faults.rig import Rig
from tests.support import missing_tool

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def test_random_sequences_agree_with_the_oracle(model_server, model_replica, model):
    report = sequences.run([model_server, model_replica], model, seed=1, examples=7, steps=30)
    assert report.violations == []
    assert report.figures["steps"] > 100


def test_nothing_is_lost_doubled_or_brought_back_while_things_break(tmp_path):
    with Rig(tmp_path) as rig:
        faults = (*chaos.COMMON, "cut_vectors")
        report = chaos.run(rig, seed=1, operations=500, faults=faults, lasting=(0.2, 0.4))
    assert report.violations == []
    assert report.figures["writes that had to be stored"] > 50
    assert report.figures["ended facts that a read had to omit"] > 50


def test_shared_memory_follows_grants_and_resets_while_things_break(tmp_path):
    with Rig(tmp_path) as rig:
        report = sharing.run(rig, seed=1, rounds=25, faults=2)
    assert report.violations == []
    assert report.figures["shared facts that a Recall had to show"] > 10
    assert report.figures["shared facts that a Recall had to omit"] > 10


def test_without_postgres_every_rpc_is_unavailable_and_service_returns(rig):
    assert outage.run(rig, deadlines=[2], lasting=0).violations == []


def test_recall_gives_the_same_results_after_qdrant_is_wiped_or_corrupted(rig):
    assert wipe.run(rig, seed=1, callers=2, corruptions=["vectors overwritten"]).violations == []


@linux_only
def test_requests_past_each_limit_are_refused_under_a_memory_cap(rig):
    assert limits.run(rig, fill_a_caller=False, at_once=8).violations == []


def test_every_stated_limit_is_tried():
    elsewhere = {"FACTS_A_CALLER", "QUEUED_CALLS", "QUEUED_PAST_CALLS", "WEBHOOKS"}
    tried = {*limits.BY_SIZE, *limits.TRUNCATING, *elsewhere}
    assert tried == {name for name in vars(stated) if name.isupper()} - {"UTC"}


@linux_only
def test_over_hundreds_of_calls_threads_level_off_and_nothing_connects_elsewhere(rig, tmp_path):
    if not shutil.which("strace"):
        missing_tool("strace")
    # So short a run is still filling its caches, so memory is left to the full soak.
    report = soak.run(
        rig, seed=1, calls=400, seconds=0, trace=tmp_path / "trace", judged=["threads"]
    )
    assert report.violations == []
