"""Which model a game's board needs. Each is imported late, so the page loads only the one."""

from boneyard.bots.models.model import Model
from boneyard.core.rules import AnyRules
from boneyard.games.chain.rules import ChainRules
from boneyard.games.triangles.rules import TriangleRules


def model_of(rules: AnyRules) -> Model:
    match rules:
        case ChainRules():
            from boneyard.bots.models.chain import ChainModel

            return ChainModel(rules)
        case TriangleRules():
            from boneyard.bots.models.triangles import TriangleModel

            return TriangleModel(rules)
    raise TypeError(f"there is no model for {type(rules).__name__}")
