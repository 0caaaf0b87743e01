"""The coop, and the call for a foot."""

from collections.abc import Sequence
from typing import Any

from boneyard.core.phrases import Phrase, counted, listed, phrase
from boneyard.games.chicken.board import Foot, Link
from boneyard.games.chicken.rules import ChickenView
from boneyard_web.board.shapes import Piece, Scene
from boneyard_web.games.bones.look import BoneLook
from boneyard_web.games.bones.words import BONE_WORDS
from boneyard_web.games.chicken.scene import coop_scene, place_of
from boneyard_web.games.look import Look, Vantage
from boneyard_web.play.seat_names import Name
from boneyard_web.ui.emblems import Emblem
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import ngettext, say
from boneyard_web.ui.widgets import halves, icon


class ChickenLook(Look):
    name = "chicken"
    words = BONE_WORDS
    proportions = BoneLook.proportions
    warns_of_last_bone = True

    def face(self, numbers: Sequence[int], **attributes: Any) -> Node:
        return el("span.bone.coloured", halves(numbers), **attributes)

    def scene(self, view: ChickenView, vantage: Vantage, emblems: Sequence[Emblem]) -> Scene:
        return coop_scene(view, vantage, emblems)

    def piece_for(self, view: ChickenView, vantage: Vantage, play: Link) -> Piece:
        return place_of(view, vantage, play)

    def whereabouts(self, _view: ChickenView, play: Link, _names: Sequence[Name]) -> Phrase:
        return phrase("on the {number}", number=play.inner)

    def urging(self, view: ChickenView) -> Phrase | None:
        return view.board.foot and _call_for(view, view.board.foot)

    def instrument(self, view: ChickenView, _vantage: Vantage) -> Node | None:
        if not (foot := view.board.foot) or view.outcome:
            return None
        filled = foot.toes - foot.wanted
        toes = (el("i", data_filled=toe < filled) for toe in range(foot.toes))
        label = say(_call_for(view, foot))
        parts = icon("foot"), el("b", str(foot.number)), el("span.toes", toes)
        return el("p.instrument.foot-call", el("span", parts, role="img", aria_label=label))

    def describe_board(self, view: ChickenView) -> str:
        coop = view.board
        if coop.foot:
            return say(_call_for(view, coop.foot))
        return ngettext(
            "{count} bone is laid. Open ends: {ends}",
            "{count} bones are laid. Open ends: {ends}",
            1 + len(coop.links),
            ends=listed(coop.open_numbers),
        )


def _call_for(view: ChickenView, foot: Foot) -> Phrase:
    words = counted(
        "Chicken foot on the {number}: {count} toe to go.",
        "Chicken foot on the {number}: {count} toes to go.",
    )
    if view.board.is_at_the_engine:
        words = counted(
            "The double {number} has {count} side to fill.",
            "The double {number} has {count} sides to fill.",
        )
    return words.given(count=foot.wanted, number=foot.number)
