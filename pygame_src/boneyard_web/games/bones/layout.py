"""Where each bone of a chain lies.

An arm runs straight until that would make the bones smaller, and then turns into free felt. As a
bone is laid, its arm claims the place for the next one, and a lane from there to beyond all the
others. So no arm is ever shut in, and no bone moves. A chain that gains its spinner late is laid
out again, that once. Room is kept only for the double of an arm's own number.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from boneyard.core.tiles import is_uniform
from boneyard.games.chain.board import Join
from boneyard_web.board.shapes import Box, Piece
from boneyard_web.games.bones.art import FORM

MARGIN = 0.3  # round the chain

_GAP = 0.4  # between bones that are not joined. They lie on a grid of halves, so it comes to a half
_LANE = 999  # longer than any arm
# These gave large bones and few turns, on tables from 0.8 to 2.1 times as wide as high.
_LEAST_TABLE = 8  # the side of a square of the same area
_TURN = 0.3  # what a turn must save, on that side
_SLACK = 0.3  # how much it matters to grow toward the table's edge, where there is still room
# Opposite arms of a spinner turn as mirror images. All bent alike, they would make a hooked cross.
_BARRED = {"W": -1j, "E": -1j, "N": -1 + 0j, "S": -1 + 0j}


class Tip(NamedTuple):
    """Where a bone leaves its arm open."""

    at: complex  # the middle of its open half, or of a double
    heading: complex
    is_crosswise: bool = False

    @property
    def box(self) -> Box:
        """Round the bone that ends here."""
        if self.is_crosswise:
            return _squares(self.at - self.heading * 0.5j, self.at + self.heading * 0.5j)
        return _squares(self.at - self.heading, self.at)

    def after_double(self) -> "Tip":
        return Tip(self.at + self.heading, self.heading, is_crosswise=True)

    def after_others(self) -> Iterator["Tip"]:
        """Straight on, or round a corner from beside the open half or from ahead of it."""
        yield Tip(self.at + 2 * self.heading, self.heading)
        for side in (self.heading * 1j, self.heading * -1j):
            yield Tip(self.at + side * (2.5 if self.is_crosswise else 2), side)
            if not self.is_crosswise:
                yield Tip(self.at + self.heading + side, side)

    def lanes(self) -> Iterator[tuple[complex, tuple[Box, ...]]]:
        """The ways out, ahead and to either side. Each is wide enough for a double anywhere."""
        ahead, heading = self.at + self.heading, self.heading
        yield heading, (_lane(ahead, heading),)
        for side in (heading * 1j, heading * -1j):
            yield side, (self.after_double().box, _lane(ahead + 1.5 * side, side))


class Arm(NamedTuple):
    """An arm's open end, and the felt that it has claimed."""

    outward: complex  # the way that it set out
    last: Box  # its last bone
    tip: Tip
    next: Tip  # after one more bone that is no double
    lane: tuple[Box, ...]  # from there
    lane_for_double: tuple[Box, ...] = ()  # from its tip, while that number's double is not laid
    barred: complex = 0j  # a way that its first turn may not take

    @property
    def claims(self) -> tuple[Box, ...]:
        return self.next.box, *self.lane, *self.lane_for_double


class Layout(NamedTuple):
    """The bones of a chain on a table of one shape, and where each arm goes next."""

    aspect: float  # the table's width over its height
    pieces: tuple[Piece, ...]  # the newest is last
    boxes: tuple[Box, ...]  # of the same, in any order
    arms: dict[str, Arm]

    @classmethod
    def opened(cls, root: Piece, aspect: float, *, spins: bool) -> Self:
        at, box, is_double = root.centre, root.box, is_uniform(root.tile)
        tips = {
            name: Tip(at if is_double else at + way / 2, way, is_double)
            for name, way in (("W", -1 + 0j), ("E", 1 + 0j))
        }
        if spins:
            tips |= {"N": Tip(at - 0.5j, -1j), "S": Tip(at + 0.5j, 1j)}
        arms = {}
        for name, tip in tips.items():
            first = next(tip.after_others())
            lane = () if is_double else next(tip.lanes())[1]
            onward, barred = next(first.lanes())[1], _BARRED[name] if spins else 0j
            arms[name] = Arm(tip.heading, box, tip, first, onward, lane, barred)
        return cls(aspect, (root,), (box,), arms)

    def place_of(self, join: Join) -> Piece:
        """Where a bone would lie. It must name its arm."""
        tip = self._after(join)
        facing = tip.heading * 1j if tip.is_crosswise else tip.heading
        return Piece(FORM, join[:2], tip.box.centre, facing)

    def joined(self, join: Join) -> Self:
        arm, tip = self.arms[join.arm], self._after(join)
        laid = self._replace(
            pieces=(*self.pieces, self.place_of(join)), boxes=(*self.boxes, tip.box)
        )
        is_double_laid = any(piece.numbers == (join.outer, join.outer) for piece in laid.pieces)
        arm = arm._replace(
            last=tip.box,
            tip=tip,
            lane_for_double=() if is_double_laid else arm.lane,
            barred=arm.barred if tip.heading == arm.tip.heading else 0j,
        )
        others = [other for name, other in self.arms.items() if name != join.arm]
        return laid._replace(arms=self.arms | {join.arm: self._planned(arm, others)})

    def _after(self, join: Join) -> Tip:
        arm = self.arms[join.arm]
        return arm.tip.after_double() if join.inner == join.outer else arm.next

    def _planned(self, arm: Arm, others: Sequence[Arm]) -> Arm:
        """With the best place for its next bone. There is always one, along its old lane."""
        taken = [*self.boxes, *(box for other in others for box in other.claims)]
        used = Box.around([*self.boxes, *(other.next.box for other in others)])
        heading = arm.tip.heading

        def cost(place: Tip) -> float:
            size = Box.around([used, place.box]).grown(MARGIN).size
            stretch = self.aspect**0.5
            sides = max(size.real / stretch, _LEAST_TABLE), max(size.imag * stretch, _LEAST_TABLE)
            return float(max(sides) + _SLACK * sum(sides) + _TURN * (place.heading != heading))

        for place in sorted(arm.tip.after_others(), key=cost):
            if place.heading == arm.barred or not _is_clear(place.box, taken):
                continue
            # A lane that leads outward is the least in the other arms' way.
            for way, lane in sorted(place.lanes(), key=lambda each: each[0] != arm.outward):
                is_barred = way == arm.barred and place.heading == heading
                if not is_barred and all(_is_clear(box, [*taken, arm.last]) for box in lane):
                    return arm._replace(next=place, lane=lane)
        raise AssertionError("an arm has lost its lane")


@lru_cache(maxsize=64)
def lay_out(joins: tuple[Join, ...], aspect: float, *, has_spinner: bool) -> Layout:
    """`joins` are in the order of play, and all but the first name their arms."""
    *earlier, join = joins
    spins = has_spinner and join.inner == join.outer
    if not earlier:
        return Layout.opened(opening_place(join), aspect, spins=spins)
    layout = lay_out(tuple(earlier), aspect, has_spinner=has_spinner)
    if spins and len(layout.arms) == 2:
        return _round_spinner(layout.place_of(join), joins, aspect)
    return layout.joined(join)


def opening_place(join: Join) -> Piece:
    return Piece(FORM, join.tile, 0j, 1j if join.inner == join.outer else 1 + 0j)


def _round_spinner(spinner: Piece, joins: Sequence[Join], aspect: float) -> Layout:
    """The spinner came at one end of the line, so all the rest is now its arm on the other side."""
    first, *between, last = joins
    side = "E" if last.arm == "W" else "W"
    low, high = first.tile
    line = [
        *(Join(join.outer, join.inner) for join in reversed(between) if join.arm == last.arm),
        Join(low, high) if side == "E" else Join(high, low),
        *(join for join in between if join.arm == side),
    ]
    layout = Layout.opened(spinner._replace(facing=1j), aspect, spins=True)
    for join in line:
        layout = layout.joined(join._replace(arm=side))
    return layout._replace(pieces=layout.pieces[::-1])


def _squares(one: complex, other: complex) -> Box:
    """Round two halves of bones, from their middles."""
    left, right = sorted((one.real, other.real))
    top, bottom = sorted((one.imag, other.imag))
    return Box(left - 0.5, top - 0.5, right + 0.5, bottom + 0.5)


def _lane(start: complex, way: complex) -> Box:
    return _squares(start + way * 0.5j, start + way * (_LANE - 0.5j))


def _is_clear(box: Box, taken: Sequence[Box]) -> bool:
    return not box.grown(_GAP).meets(taken)
