from contextlib import ExitStack, closing

import pytest

from tests.console.support import Visitor, running_console


@pytest.fixture(scope="session")
def console(model_server, tmp_path_factory):
    log = tmp_path_factory.mktemp("console") / "console.log"
    # The owner's key is in its environment, as under `regulars serve`, and must go unused.
    with running_console(model_server.address, log, owner_key=model_server.key) as console:
        yield console
    assert log.read_text() == "", "the console logs nothing unless it has a fault"


@pytest.fixture
def api(model_api):
    model_api.publish()
    return model_api


@pytest.fixture
def visit(console):
    """Makes a visitor, who is signed in if given an Api."""
    with ExitStack() as stack:

        def visit(api=None, url=console.url, **options):
            visitor = Visitor(url, **options)
            stack.enter_context(closing(visitor.http))
            if api:
                assert visitor.sign_in(api.key).path != "/"
            return visitor

        yield visit


@pytest.fixture
def owner(visit, api):
    return visit(api)
