import os

import pytest

from tests.sdk.programs import ALLERGY
from tests.sdk.typescript.project import installed
from tests.support.scripted_model import Reply, add


@pytest.fixture
def project(tmp_path_factory):
    return installed(tmp_path_factory.getbasetemp())


@pytest.fixture
def env(clinic, model, outbox):
    """For a program whose caller is allergic to penicillin."""
    model.default = lambda request: Reply.of([add("allergies", ALLERGY, "allergic to penicillin")])
    return os.environ | {"REGULARS_ADDRESS": clinic.address, "REGULARS_KEY": clinic.key}
