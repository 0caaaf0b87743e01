"""Which handling a game's tiles need. Only that one is loaded."""

from boneyard.rules import AnyRules
from boneyard_web.table.handling import Handling


def handling_for(rules: AnyRules) -> type[Handling]:
    if rules.game == "dominoes":
        from boneyard_web.table.bones.handling import BoneHandling

        return BoneHandling
    from boneyard_web.table.triangles.handling import TriangleHandling

    return TriangleHandling
