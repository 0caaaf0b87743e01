"""Which handling and look a game's board needs. Each is imported late, so the page loads one."""

from boneyard.core.rules import AnyRules
from boneyard.games.chain.rules import ChainRules
from boneyard.games.trains.rules import TrainRules
from boneyard.games.triangles.rules import TriangleRules
from boneyard_web.games.handling import Handling
from boneyard_web.games.look import Look


def handling_of(rules: AnyRules) -> type[Handling]:
    match rules:
        case ChainRules():
            from boneyard_web.games.bones.handling import BoneHandling

            return BoneHandling
        case TrainRules():
            from boneyard_web.games.trains.handling import TrainHandling

            return TrainHandling
        case TriangleRules():
            from boneyard_web.games.triangles.handling import TriangleHandling

            return TriangleHandling
    raise TypeError(f"there is no handling for {type(rules).__name__}")


def look_of(rules: AnyRules) -> Look:
    return handling_of(rules).look
