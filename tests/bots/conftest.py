import pytest

from boneyard.bots.models.chain import ChainModel
from boneyard.bots.models.triangles import TriangleModel


@pytest.fixture
def small_budget(monkeypatch):
    """For tests of what the search does, rather than how well."""
    for model in (ChainModel, TriangleModel):
        monkeypatch.setattr(model, "budget", 5_000)
    monkeypatch.setattr("boneyard.bots.search.trains._BUDGET_OF_A_LAP", 5_000)
