import pytest

from tests.remember.outcomes import CLINIC


@pytest.fixture
def clinic(model_api):
    """A workspace on the server with the scripted model, with a published policy."""
    model_api.publish(**CLINIC)
    return model_api
