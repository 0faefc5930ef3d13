import pytest

from tests.faults.rig import Rig


@pytest.fixture
def rig(tmp_path, postgres):
    """On the session's PostgreSQL, so not for scenarios that restart it."""
    with Rig(tmp_path) as rig:
        rig.postgres = postgres
        yield rig
