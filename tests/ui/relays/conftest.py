import pytest

from tests.ui.network import Internet
from tests.ui.relays.members import join


@pytest.fixture
def internet():
    return Internet()


@pytest.fixture(params=["nostr", "ntfy"])
def relay(request, internet):
    return getattr(internet, request.param)()


@pytest.fixture
def pair(internet, relay):
    return join(internet), join(internet)
