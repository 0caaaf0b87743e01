"""The chain on the table, with the marks at its ends, on its spinner and on each last bone."""

from collections.abc import Sequence

from boneyard.games.chain.board import ARMS, End, Join
from boneyard.games.chain.rules import ChainView
from boneyard_web.board.shapes import Box, OpenEnd, Piece, Scene
from boneyard_web.games.bones.layout import MARGIN, Arm, Layout, lay_out, opening_place
from boneyard_web.games.bones.signs import signs_on
from boneyard_web.ui.emblems import Emblem


def chain_scene(
    view: ChainView, aspect: float, emblems: Sequence[Emblem], *, has_pins: bool = True
) -> Scene:
    chain = view.board
    if chain.first is None:
        return Scene((), Box(-1, -1, 1, 1).grown(MARGIN))
    layout, ends = _layout(view, aspect), () if view.outcome else chain.ends
    room = Box.around([*layout.boxes, *(layout.arms[end.arm].next.box for end in ends)])
    markers = tuple(_open_end(end, layout.arms[end.arm]) for end in ends if has_pins)
    return Scene(
        layout.pieces,
        room.grown(MARGIN),
        Box.spanning([*(p.centre for p in layout.pieces), *(end.centre for end in markers)]),
        ends=markers,
        hub=next((piece.centre for piece in layout.pieces if piece.tile == chain.spinner), None),
        signs=signs_on(layout.pieces, view, emblems),
    )


def ends_from_the_left(view: ChainView, aspect: float) -> list[int]:
    """The open numbers, as they lie. An arm that has turned back may end beyond the other."""
    if view.board.first is None:
        return []
    arms = _layout(view, aspect).arms
    ends = sorted(view.board.ends, key=lambda end: _open_end(end, arms[end.arm]).centre.real)
    return [end.number for end in ends]


def place_of(view: ChainView, join: Join, aspect: float) -> Piece:
    """Where a bone would lie."""
    if view.board.first is None:
        return opening_place(join)
    return _layout(view, aspect).place_of(join._replace(arm=view.board.arm_of(join)))


def _layout(view: ChainView, aspect: float) -> Layout:
    arms = zip(ARMS, view.board.arms, strict=False)
    named = {join: Join(join.inner, join.outer, name) for name, arm in arms for join in arm}
    joins = (named.get(step.move, step.move) for step in view.steps if isinstance(step.move, Join))
    return lay_out(tuple(joins), aspect, has_spinner=len(view.board.arms) == len(ARMS))


def _open_end(end: End, arm: Arm) -> OpenEnd:
    """It lies where the like half of the next bone will."""
    centre = arm.next.at - arm.next.heading
    is_ahead = centre == arm.tip.at + arm.tip.heading
    away = arm.tip.heading if is_ahead else arm.next.heading
    return OpenEnd(end.number, centre, -away, is_started=end.halves > 0)
