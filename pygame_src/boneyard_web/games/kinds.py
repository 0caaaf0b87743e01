"""Which handling a game's tiles need. Only that one is loaded."""

from boneyard.core.rules import AnyRules
from boneyard_web.games.handling import Handling


def handling_for(rules: AnyRules) -> type[Handling]:
    if rules.game == "dominoes":
        from boneyard_web.games.bones.handling import BoneHandling

        return BoneHandling
    from boneyard_web.games.triangles.handling import TriangleHandling

    return TriangleHandling
