"""All that friends shared of a table, as one value."""

from typing import NamedTuple, Self

from boneyard_web.friends.terms import Kind, Presence, Terms

MAX_PLAYERS = 16  # who have asked for a chair
MAX_NOTES = 50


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


class Note(NamedTuple):
    """Something said, or something that the table is told."""

    number: int  # one more than any that its author had seen
    author: str
    kind: Kind
    text: str = ""
    about: str = ""  # a player's id

    @property
    def id(self) -> str:
        return f"{self.number}-{self.author[:4]}"


class OldTable(NamedTuple):
    terms: Terms
    players: tuple[Player, ...]  # in order of id
    seating: Seating
    value: str = ""  # the host's random value, revealed at the deal
    moves: Moves = Moves()
    notes: tuple[Note, ...] = ()

    def player(self, player_id: str) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    @property
    def is_dealt(self) -> bool:
        return bool(self.value)

    def has_resigned(self, player: Player) -> bool:
        return self.is_dealt and player.resigned == self.moves.match

    def wants_rematch(self, player: Player) -> bool:
        return self.is_dealt and player.agreed > self.moves.match

    @property
    def is_given_up(self) -> bool:
        """With three seats or more, computers play on for as long as any person does."""
        resigned = map(self.has_resigned, self.players)
        return any(resigned) if self.terms.size == 2 else all(resigned)

    def tidied(self) -> Self:
        """In order, and within the limits. Once it is dealt, only those with chairs are kept."""
        chairs = self.seating.chairs
        seated_first = sorted(self.players, key=lambda player: (player.id not in chairs, player.id))
        ids = {p.id for p in seated_first[:MAX_PLAYERS] if p.id in chairs or not self.is_dealt}
        notes = {note for note in self.notes if {note.author, note.about or note.author} <= ids}
        players = sorted(player for player in self.players if player.id in ids)
        return self._replace(players=tuple(players), notes=tuple(sorted(notes)[-MAX_NOTES:]))
