"""Scores worked out a second way, from the record's text, with none of the engine's geometry."""

import math
from collections import Counter

import pytest

from tests.engine.tables import TABLES, earned, random_game


class Layout:
    """Bones as a graph: each knows which of its numbers have been joined."""

    def __init__(self, has_spinner):
        self.has_spinner = has_spinner
        self.bones, self.tips, self.spinner = [], {}, None

    def lay(self, inner, outer, arm):
        bone = {"numbers": [inner, outer], "joined": []}
        if not self.bones:
            self.tips = {"W": (bone, inner, 0), "E": (bone, outer, 0)}
        else:
            fitting = [name for name, tip in self.tips.items() if tip[1] == inner]
            arm = arm or min(fitting, key=lambda name: (self.tips[name][2], "WENS".index(name)))
            before, number, length = self.tips[arm]
            assert number == inner
            before["joined"].append(inner)
            bone["joined"].append(inner)
            self.tips[arm] = bone, outer, length + 1
        self.bones.append(bone)
        if self.has_spinner and inner == outer and self.spinner is None:
            self.spinner = bone
        if self.spinner and len(self.spinner["joined"]) == 2 and "N" not in self.tips:
            self.tips |= dict.fromkeys("NS", (self.spinner, self.spinner["numbers"][0], 0))

    def count(self):
        def showing(numbers, joined):
            if numbers[0] == numbers[1]:
                return sum(numbers) if len(joined) < 2 else 0
            return sum(numbers) - sum(joined)

        return sum(showing(**bone) for bone in self.bones)


@pytest.mark.parametrize("name", ["muggins-2", "fives-2", "fives-4"])
def test_the_ends_count_as_they_do_in_a_graph_of_bones(name):
    for seed in range(60):
        layout = Layout(has_spinner="fives" in name)
        for played in random_game(TABLES[f"dominoes-{name}"], seed):
            move = str(played.moves[-1]) if played.moves else ""
            if move[:1].isdigit():
                layout.lay(int(move[0]), int(move[2]), move[4:])
                count = layout.count()
                assert earned(played).get("ends", 0) == (0 if count % 5 else count)
                shown = {end.arm: end.number for end in played.board.ends}
                assert shown == {arm: tip[1] for arm, tip in layout.tips.items()}


def corners_by_trigonometry(x, y):
    """Clockwise on a screen, from the tip, for tiles with sides of 2."""
    height, is_up = math.sqrt(3), (x + y) % 2 == 0
    centre, radius = (y + (2 / 3 if is_up else 1 / 3)) * height, 2 / math.sqrt(3)
    angles = [math.radians((-90 if is_up else 90) + 120 * turn) for turn in range(3)]
    return [
        (round(x + radius * math.cos(angle), 3), round(centre + radius * math.sin(angle), 3))
        for angle in angles
    ]


def test_corners_bridges_and_hexagons_agree_with_plane_geometry():
    seen = Counter()
    for seed in range(25):
        laid, numbers = [], {}
        for played in random_game(TABLES["deltas-scored-2"], seed):
            tile, at, cell = str(played.moves[-1] if played.moves else "").partition("@")
            if not at:
                continue
            points = corners_by_trigonometry(*map(int, cell.split(",")))
            edges = [other & set(points) for other in laid if len(other & set(points)) == 2]
            assert edges or not laid
            bridge = len(edges) == 1 and all(point in numbers for point in points)
            rings = sum(sum(point in other for other in laid) == 5 for point in points)
            for point, number in zip(points, tile.split("-"), strict=True):
                assert numbers.setdefault(point, number) == number
            laid.append(set(points))
            assert earned(played).get("bridge", 0) == 40 * bridge
            assert earned(played).get("hexagon", 0) == [0, 50, 60, 70][rings]
            seen.update(earned(played).keys())
    assert seen["bridge"]
    assert seen["hexagon"]
