"""A player's own mistakes, which come back as puzzles until they are solved."""

from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Owned
from boneyard_web.database.schema import Document
from boneyard_web.play.contest import slug_of
from boneyard_web.storage.players import read_id
from boneyard_web.storage.seats import read_record_text
from boneyard_web.storage.skill import Figures, read_figures, read_seat_name, write_figures


class Mistake(NamedTuple):
    name: str  # its seat's, and then the number of its move
    order: int  # the round's
    player: str  # an id
    record: str  # up to the moment of the choice
    answers: tuple[str, ...]  # the best move, and then any that is as good
    best: Figures
    made: Figures
    is_solved: bool = False

    @property
    def turn(self) -> int:
        """The number of its move, from 1."""
        move = self.name.rpartition(":")[2]
        return int(move) if move.isdecimal() else 0

    @property
    def game(self) -> str:
        """Its slug, from the head of its record, which spares a replay."""
        fields = dict(line.partition(": ")[::2] for line in self.record.splitlines())
        return slug_of(fields.get("game", ""), fields.get("rules", "classic"))

    @property
    def cost(self) -> float:
        """To the thousandth, as it is stored."""
        return (sum(write_figures(self.best)) - sum(write_figures(self.made))) / 1000


class _Mistakes(Owned[Mistake]):
    name, title = "mistake", phrase("A mistake to try again")

    def name_of(self, mistake: Mistake) -> str:
        return mistake.name

    def write(self, mistake: Mistake) -> Document:
        figures = {"best": write_figures(mistake.best), "made": write_figures(mistake.made)}
        return mistake._asdict() | figures

    def read(self, document: Document) -> Mistake:
        get = document.get
        answers = check.each(get("answers"), "the answers", lambda m: check.text(m, "a move", 24))
        check.require(bool(answers), "an answer")
        return Mistake(
            read_seat_name(get("name")),
            check.moment(get("order")),
            read_id(get("player")),
            read_record_text(get("record")),
            answers,
            read_figures(get("best")),
            read_figures(get("made")),
            check.flag(get("is_solved"), "'is_solved'"),
        )

    def is_at_hand(self, _mistake: Mistake) -> bool:
        return False

    def merged(self, ours: Mistake, theirs: Mistake) -> Mistake:
        return ours._replace(is_solved=ours.is_solved or theirs.is_solved)

    def lists(self, mistake: Mistake) -> list[str]:
        return [] if mistake.is_solved else [unsolved_of(mistake.player)]

    def rank(self, mistake: Mistake) -> int:
        """Those of one round come as they were made."""
        return min(mistake.order + mistake.turn, check.LAST_TIME)


MISTAKES = _Mistakes()


def unsolved_of(player_id: str) -> str:
    """Their list, oldest first."""
    return f"unsolved/{player_id}/"
