"""The chain, and its Master Tile."""

from collections.abc import Sequence
from typing import Any, cast

from boneyard.core.phrases import Phrase, listed, phrase
from boneyard.games.chain.board import ARM_NAMES, Chain, Join
from boneyard.games.chain.rules import ChainRules, ChainView, Counting
from boneyard.games.chain.voids import voids
from boneyard_web.board.shapes import Piece, Scene
from boneyard_web.games.bones.scene import chain_scene, ends_from_the_left, place_of
from boneyard_web.games.bones.words import BONE_WORDS
from boneyard_web.games.look import Look, Proportions, Vantage
from boneyard_web.play.seat_names import Name
from boneyard_web.ui.emblems import Emblem
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import _, ngettext, with_markup
from boneyard_web.ui.widgets import halves


class BoneLook(Look):
    name = "dominoes"
    words = BONE_WORDS
    proportions = Proportions(
        tallness=2, share=0.068, usual_width=34, readable_width=36, scrolling_width=44, least_row=52
    )

    def face(self, numbers: Sequence[int], **attributes: Any) -> Node:
        return el("span.bone", halves(numbers), **attributes)

    def scene(self, view: ChainView, vantage: Vantage, emblems: Sequence[Emblem]) -> Scene:
        # Unassisted, the classic game has only its Master Tile to show the ends.
        has_pins = vantage.assist or vantage.is_easy or not view.rules.is_classic
        return chain_scene(view, vantage.aspect, emblems, has_pins=has_pins)

    def piece_for(self, view: ChainView, vantage: Vantage, play: Join) -> Piece:
        return place_of(view, play, vantage.aspect)

    def whereabouts(self, _view: ChainView, play: Join, _names: Sequence[Name]) -> Phrase:
        if play.arm:
            return phrase(
                "on the {number} to the {arm}", number=play.inner, arm=ARM_NAMES[play.arm]
            )
        return phrase("on the {number}", number=play.inner)

    def instrument(self, view: ChainView, vantage: Vantage) -> Node | None:
        rules = cast(ChainRules, view.rules)
        if rules.is_classic:
            return _master_tile(ends_from_the_left(view, vantage.aspect))
        if rules.counting.sums:
            return _count(rules.counting, view.board)
        return None

    def voids(self, view: ChainView, seat: int) -> list[int]:
        return voids(view, seat)

    def describe_board(self, view: ChainView) -> str:
        chain = view.board
        if chain.first is None:
            return _("An empty table")
        ends = (phrase("{arm} {number}", arm=ARM_NAMES[e.arm], number=e.number) for e in chain.ends)
        return ngettext(
            "A chain of {count} bone. Open ends: {ends}",
            "A chain of {count} bones. Open ends: {ends}",
            1 + sum(map(len, chain.arms)),
            ends=listed(ends),
        )


def _master_tile(numbers: Sequence[int]) -> Node:
    label = _("Master Tile. Nothing is played")
    if numbers:
        label = _("Master Tile. Open ends: {ends}", ends=listed(numbers))
    master = el("span.bone.master", halves(numbers), role="img", aria_label=label)
    return el("div.instrument.ends", el("small", _("Open ends"), aria_hidden="true"), master)


def _count(counting: Counting, chain: Chain) -> Node:
    terms, total = counting.terms(chain), counting.total(chain)
    working = el("span.working", " + ".join(map(str, terms)) + " = ") if terms[1:] else None
    written = el("span", working, el("b", str(total), data_scores=total in counting.sums))
    return el("p.instrument.tally", with_markup(_("Count {sum}"), sum=written))
