"""The trains, with a plate for each seat."""

from collections.abc import Sequence
from typing import Any

from boneyard.core.moves import Step
from boneyard.core.phrases import Phrase, phrase
from boneyard.core.rules import AnyRules
from boneyard.core.tiles import Tile
from boneyard.games.trains.board import MEXICAN, Car, Yard
from boneyard.games.trains.rules import TrainView
from boneyard_web.board.shapes import Piece, Scene
from boneyard_web.games.bones.words import BONE_WORDS
from boneyard_web.games.look import Look, Proportions, Vantage
from boneyard_web.games.trains.plates import flat_bone, yard
from boneyard_web.games.trains.scene import place_of, yard_scene
from boneyard_web.play.seat_names import Name
from boneyard_web.ui.emblems import Emblem, badge
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.text import ngettext
from boneyard_web.ui.widgets import halves, icon


class TrainLook(Look):
    name = "trains"
    words = BONE_WORDS._replace(guidance=phrase("Choose a bone, then a train."))
    proportions = Proportions(
        tallness=0.58,  # with the space between rows
        share=0.1,
        usual_width=68,
        readable_width=60,
        scrolling_width=66,
        least_row=44,
        least_column=56,
        column_gap=8,
        row_gap=0,
        depth=1.6,
        goes_beside=True,
        legible_width=66,
    )
    has_seats_on_the_board = True
    warns_of_last_bone = True
    turns_in_full = 2

    def face(self, numbers: Sequence[int], **attributes: Any) -> Node:
        return el("span.bone.coloured", halves(numbers), **attributes)

    def in_hand(self, numbers: Sequence[int], **attributes: Any) -> Node:
        """Flat, so that a run reads as it would be laid."""
        return flat_bone(numbers, **attributes)

    def scene(self, view: TrainView, vantage: Vantage, emblems: Sequence[Emblem]) -> Scene:
        return yard_scene(view, vantage, emblems)

    def piece_for(self, view: TrainView, vantage: Vantage, play: Car) -> Piece:
        return place_of(view, vantage, play)

    def underlay(
        self,
        view: TrainView,
        vantage: Vantage,
        names: Sequence[Name],
        totals: Sequence[int],
        chosen: Tile | None = None,
        aimed: Car | None = None,
    ) -> Node:
        return yard(view, vantage, names, totals, chosen, aimed.train if aimed else None)

    def whereabouts(self, _view: TrainView, play: Car, names: Sequence[Name]) -> Phrase:
        if play.train is None or play.train == MEXICAN:
            return phrase("on the Mexican train")
        if names[play.train].is_you:
            return phrase("on your train")
        return phrase("on {name}’s train", name=names[play.train].phrase)

    def lesson(self, _rules: AnyRules) -> str:
        return self.name

    def is_out_of_the_way(self, step: Step[Yard, Car]) -> bool:
        return isinstance(step.move, Car) and step.move.train != step.seat

    def signpost(self, step: Step[Yard, Car], names: Sequence[Name]) -> Node | None:
        if not isinstance(step.move, Car) or (train := step.move.train) == step.seat:
            return None
        sign = icon("train") if train is None or train == MEXICAN else badge(names[train].emblem)
        return el("span.signpost", "→", sign)

    def urging(self, view: TrainView) -> Phrase | None:
        if (train := view.board.uncovered) is not None:
            return phrase("Cover the double {number}.", number=view.board.end(train))
        if view.seat in view.board.may_run:
            return phrase("Start your own train, and you may lay a whole run.")
        return None if view.board.running is None else phrase("Add to your run, or stop.")

    def instrument(self, _view: TrainView, _vantage: Vantage) -> None:
        return None

    def describe_board(self, view: TrainView) -> str:
        return ngettext(
            "Trains of {count} bone in all, from the double {engine}",
            "Trains of {count} bones in all, from the double {engine}",
            sum(map(len, view.board.trains)),
            engine=view.board.engine,
        )
