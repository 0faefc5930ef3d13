import pytest

from regulars_service.search.vectors.server import connect
from regulars_service.settings import Settings
from tests.faults.qdrant import QdrantStandIn
from tests.search.facts import ALLERGY
from tests.support import eventually


@pytest.mark.parametrize(
    ("typed", "used"),
    [
        ("https://localhost", "https://localhost"),
        ("https://localhost:443/", "https://localhost"),
        ("http://localhost", "http://localhost"),
        ("https://localhost:6333", "https://localhost:6333"),
        ("https://localhost/qdrant/", "https://localhost/qdrant"),
        ("http://[::1]:6333", "http://[::1]:6333"),
    ],
)
def test_a_url_is_given_no_port_but_its_own(typed, used):
    assert connect(Settings(qdrant_url=typed).qdrant_url, None)._client.rest_uri == used


def test_capitals_spaces_and_a_last_slash_do_no_harm(start_server):
    with QdrantStandIn() as qdrant:
        api = start_server(qdrant_url=f" HTTP://{qdrant.address}/ ").api()
        api.publish()
        api.write("allergies", ALLERGY)
        assert len(eventually(qdrant.point_ids)) == 1


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("localhost:6333", "start it with http:// or https://"),
        ("grpc://localhost:6334", "start it with http:// or https://"),
        ("http://localhost:port", "invalid port"),
    ],
)
def test_a_url_that_cannot_be_used_stops_the_start_with_the_cause(start_server, typed, cause):
    said = start_server(start=False, qdrant_url=typed).refusal()
    assert "REGULARS_QDRANT_URL" in said
    assert cause in said
    assert "Traceback" not in said
