"""What can happen in a contest. Its log is a series of these."""

from typing import NamedTuple, Self

from boneyard.core.events import Opening, Shown
from boneyard.core.match import Match
from boneyard.core.moves import Move
from boneyard.core.round import AnyRound
from boneyard.core.seal import fingerprint, new_salt
from boneyard.core.tiles import Tile


class Dealt(NamedTuple):
    """A round begins. It brings the match forward, so that a log may start at any deal."""

    deal: tuple[Tile, ...]
    leader: int | None
    engine: int | None
    salt: str
    fingerprint: str  # taken as it was dealt, and never again
    earlier: tuple[tuple[int, ...], ...]  # the points of each round before it
    moved: bool = False
    assisted: bool = False

    @classmethod
    def of(cls, match: Match, salt: str = "") -> Self:
        """The deal of its latest round."""
        played, salt = match.round, salt or new_salt()
        seal = fingerprint(salt, played.deal)
        return cls(played.deal, played.leader, played.rules.engine, salt, seal, match.earlier)


class Moved(NamedTuple):
    move: Move
    is_chosen: bool = False  # by a person here, rather than by a bot or the rules
    drawn: Shown | None = None  # what a draw turns up, where the deal lies face down


class Checked(NamedTuple):
    """A round that was played face down has been audited. This is it, with every tile face up."""

    played: AnyRound


class Hinted(NamedTuple):
    seat: int


class TakenBack(NamedTuple):
    moves_kept: int


class GivenUp(NamedTuple):
    resigned: tuple[int, ...] = ()  # the seats that lose by it to the other people


# A deal may lie face down, and its tiles then become known by the engine's own events.
Event = Dealt | Shown | Opening | Moved | Checked | Hinted | TakenBack | GivenUp
