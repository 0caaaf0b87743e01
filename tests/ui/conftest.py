from tests.bots.conftest import small_budget  # noqa: F401
from tests.ui.coach import slips  # noqa: F401
