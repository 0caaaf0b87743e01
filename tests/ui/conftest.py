import pytest

from tests.bots.conftest import hasty_luck, small_budget  # noqa: F401
from tests.ui.club import Club
from tests.ui.coach import slips  # noqa: F401


@pytest.fixture(autouse=True)
def _with_hasty_luck(hasty_luck):  # noqa: F811
    """Every review measures luck. How well it does so is for tests/bots to say."""


@pytest.fixture
def club():
    return Club()
