"""A lesson in strategy, and each position in it."""

from collections.abc import Mapping
from typing import NamedTuple

from boneyard.core.phrases import Phrase
from boneyard.core.round import AnyRound
from boneyard_web.screens.lessons.scripts import set_deal


class Choice(NamedTuple):
    """One of the learner's legal moves."""

    sequel: str  # the moves that follow it in this deal
    verdict: tuple[Phrase, ...]


class Drill(NamedTuple):
    game: str
    hands: tuple[str, ...]  # as they were dealt. The learner has the first
    moves: str  # that lead to the choice
    guidance: tuple[Phrase, ...]
    choices: Mapping[str, Choice]  # by move, and the right one first

    @property
    def answer(self) -> str:
        return next(iter(self.choices))

    def position(self) -> AnyRound:
        played = set_deal(self.game, self.hands)
        for move in self.moves.split():
            played = played.after(played.parse(move))
        return played


class Course(NamedTuple):
    title: Phrase
    guided: tuple[Drill, ...]
    alone: tuple[Drill, ...]  # where the guidance comes only on request, or after a wrong choice
