"""All that friends share of a table, as one value. Devices agree when theirs are equal."""

from enum import IntEnum, StrEnum
from typing import NamedTuple, Self

from boneyard.core.house_rules import Choices
from boneyard.core.levels import LEVELS
from boneyard.core.rules import AnyRules
from boneyard_web.play.contest import GAMES

OPEN = ""  # a chair holds this, a computer's level, or a player's id
MAX_PLAYERS = 16  # who have asked for a chair
MAX_NOTES = 50
MAX_TEXT = 200  # characters
MAX_COUNT = 10**6


class Terms(NamedTuple):
    """What the invitation settles for good."""

    id: str  # from the table's secret
    game: str
    size: int
    target: int | None
    house_rules: Choices
    host: str  # a player's id
    commitment: str  # the hash of the host's value

    @property
    def rules(self) -> AnyRules:
        return GAMES[self.game].at_table(self.size, **dict(self.house_rules))


class Presence(IntEnum):
    HERE = 0
    AWAY = 1  # a computer plays for them, until they take the seat back
    GONE = 2


class Player(NamedTuple):
    id: str  # random, and for this table alone: it is their part in every shuffle
    person: str  # the same at all their tables
    name: str = ""
    renamings: int = 0  # counted, as the changes are, so that no clock decides which is the later
    presence: Presence = Presence.HERE
    changes: int = 0  # of presence
    resigned: int = 0  # the last match that they resigned
    agreed: int = 1  # the last match that they have agreed to play


class Seating(NamedTuple):
    """Only the host changes it."""

    changes: int
    chairs: tuple[str, ...]


class Moves(NamedTuple):
    """The match so far. Nobody can be more than a round behind, so older ones keep only points."""

    match: int = 0  # counted from 1, with each rematch
    earlier: tuple[tuple[int, ...], ...] = ()
    leader: int | None = None  # of the first of `rounds`
    rounds: tuple[int, ...] = ()  # the latest and the one before it, packed

    @property
    def round_number(self) -> int:
        return len(self.earlier) + len(self.rounds)


class Kind(StrEnum):
    TEXT = "text"
    PHRASE = "phrase"  # its text is the phrase's name, so that each reads it in their language
    RESIGNED = "resigned"
    LEFT = "left"
    HANDED_OVER = "handed"
    RETURNED = "returned"
    CARRIED = "carried"
    REMATCH = "rematch"
    # The text of these is the id of the claim.
    CLAIMED = "claimed"
    ALLOWED = "allowed"
    REFUSED = "refused"


class Note(NamedTuple):
    """Something said, or something that the table is told."""

    number: int  # one more than any that its author had seen
    author: str
    kind: Kind
    text: str = ""
    about: str = ""  # a player's id

    @property
    def is_said(self) -> bool:
        return self.kind in (Kind.TEXT, Kind.PHRASE)

    @property
    def id(self) -> str:
        return f"{self.number}-{self.author[:4]}"


class SharedTable(NamedTuple):
    terms: Terms
    players: tuple[Player, ...]  # in order of id
    seating: Seating
    value: str = ""  # the host's random value, revealed at the deal
    moves: Moves = Moves()
    notes: tuple[Note, ...] = ()

    def player(self, player_id: str) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    @property
    def host(self) -> Player:
        return next(player for player in self.players if player.id == self.terms.host)

    @property
    def is_dealt(self) -> bool:
        return bool(self.value)

    @property
    def is_cancelled(self) -> bool:
        return not self.is_dealt and self.host.presence is Presence.GONE

    @property
    def chairs(self) -> tuple[str, ...]:
        """Until the host's page has seated a guest, they wait in the first open chair."""
        if self.is_dealt:
            return self.seating.chairs
        staying = [player.id for player in self.players if player.presence is not Presence.GONE]
        kept = [each if each in (*LEVELS, *staying) else OPEN for each in self.seating.chairs]
        waiting = (each for each in staying if each not in kept)
        return tuple(chair or next(waiting, OPEN) for chair in kept)

    @property
    def is_full(self) -> bool:
        return OPEN not in self.chairs

    def is_playing(self, player: Player) -> bool:
        """In person, in this match."""
        return player.presence is Presence.HERE and not self.has_resigned(player)

    def has_resigned(self, player: Player) -> bool:
        return self.is_dealt and player.resigned == self.moves.match

    def wants_rematch(self, player: Player) -> bool:
        return self.is_dealt and player.agreed > self.moves.match

    @property
    def is_given_up(self) -> bool:
        """With three seats or more, computers play on for as long as any person does."""
        resigned = map(self.has_resigned, self.players)
        return any(resigned) if self.terms.size == 2 else all(resigned)

    @property
    def claims(self) -> list[Note]:
        """To a seat, from some other browser, with no answer yet."""
        answered = {note.text for note in self.notes if note.kind in (Kind.ALLOWED, Kind.REFUSED)}
        return [n for n in self.notes if n.kind is Kind.CLAIMED and n.text not in answered]

    def tidied(self) -> Self:
        """In order, and within the limits. Once it is dealt, only those with chairs are kept."""
        chairs = self.seating.chairs
        seated_first = sorted(self.players, key=lambda player: (player.id not in chairs, player.id))
        ids = {p.id for p in seated_first[:MAX_PLAYERS] if p.id in chairs or not self.is_dealt}
        notes = {note for note in self.notes if {note.author, note.about or note.author} <= ids}
        players = sorted(player for player in self.players if player.id in ids)
        return self._replace(players=tuple(players), notes=tuple(sorted(notes)[-MAX_NOTES:]))
