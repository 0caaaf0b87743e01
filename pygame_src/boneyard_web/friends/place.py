"""This device's place at a table: its copy, whose seat it has, and what has been seen and sent."""

from typing import Any, NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database import kind as records
from boneyard_web.database import schema as check
from boneyard_web.database.kind import NewId, newest_first
from boneyard_web.database.schema import Document
from boneyard_web.friends import KIND
from boneyard_web.friends.document import read_digits, read_table, write_table
from boneyard_web.friends.links import SECRET_BYTES, table_id
from boneyard_web.friends.merging import merged
from boneyard_web.friends.position import is_over
from boneyard_web.friends.table import MAX_COUNT, MAX_NOTES, Kind, Player, SharedTable
from boneyard_web.storage.players import read_id


class Place(NamedTuple):
    secret: bytes
    table: SharedTable
    player: str = ""  # an id, once this device has a seat or has asked for one
    claim: str = ""  # the id of its claim to a seat that is taken
    owner: str = ""  # the id of the player here whose history and scores it goes to
    when: int = 0  # of the last move
    shown: tuple[int, int] = (1, 1)  # the match and round that the player has come to
    ended: int = -1  # the last match whose end they have seen; 0 for a table that never began
    read: frozenset[str] = frozenset()  # the ids of notes
    made: int = 0  # changes, on this device
    sent: int = 0  # how many of those a relay has had
    is_removed: bool = False  # and is kept only until the others have been told

    @property
    def me(self) -> Player | None:
        """If they have a chair."""
        return self.table.player(self.player) if self.player in self.table.chairs else None

    @property
    def is_kept(self) -> bool:
        """Merely to look at a table stores and sends nothing."""
        return bool(self.player or self.claim)

    @property
    def is_unsent(self) -> bool:
        """Once the host has cancelled, nobody needs to hear from a guest."""
        is_moot = self.table.is_cancelled and self.player != self.table.terms.host
        return self.made > self.sent and not is_moot

    @property
    def is_claiming(self) -> bool:
        return any(claim.text == self.claim for claim in self.table.claims)

    @property
    def is_spent(self) -> bool:
        """There is nothing more here for this device's player to do."""
        table, me = self.table, self.me
        if me is None:
            return not self.is_claiming
        if table.wants_rematch(me):
            return False
        return table.is_cancelled or table.has_resigned(me) or is_over(table)

    @property
    def is_unfinished(self) -> bool:
        """Until its end has been seen here, and all that was done here has been sent."""
        is_seen = self.is_removed or (self.is_spent and self.ended >= self.table.moves.match)
        return self.is_kept and (self.is_unsent or not is_seen)

    def with_table(self, table: SharedTable) -> "Place":
        """A claim that has been allowed gives this device the seat."""
        allowed = (n.about for n in table.notes if n.kind is Kind.ALLOWED and n.text == self.claim)
        player = next(allowed, self.player) if self.claim else self.player
        read = self.read & {note.id for note in table.notes}
        return self._replace(table=table, player=player, read=read)

    def with_end_seen(self) -> "Place":
        return self._replace(ended=self.table.moves.match)

    def merged(self, other: "Place") -> "Place":
        """With another tab's, or a backup's. Raises ValueError if that cannot be this table."""
        table = merged(self.table, other.table)
        holder = max(
            self, other, key=lambda p: (p.player in table.chairs, p.made, p.player, p.claim)
        )
        return holder._replace(
            when=max(self.when, other.when),
            shown=max(self.shown, other.shown),
            ended=max(self.ended, other.ended),
            read=self.read | other.read,
            made=max(self.made, other.made),
            sent=max(self.sent, other.sent),
        ).with_table(table)


class _Places(records.Kind[Place]):
    name, title = KIND, phrase("A table with friends")

    def name_of(self, place: Place) -> str:
        return place.table.terms.id

    def write(self, place: Place) -> Document:
        spelt = {"secret": place.secret.hex(), "table": write_table(place.table)}
        return place._asdict() | spelt | {"read": sorted(place.read)}

    def read(self, document: Document) -> Place:
        def count(value: Any) -> int:
            return check.whole(value, "a count", 0, 1000 * MAX_COUNT)

        def id_or_empty(name: str) -> str:
            return "" if get(name) == "" else read_digits(get(name), f"the {name}")

        get = document.get
        match, round_number = map(count, check.row(get("shown"), "the round", 2))
        place = Place(
            bytes.fromhex(read_digits(get("secret"), "the secret", 2 * SECRET_BYTES)),
            merged(None, read_table(get("table"))),
            id_or_empty("player"),
            id_or_empty("claim"),
            read_id(get("owner")),
            check.moment(get("when")),
            (match, round_number),
            check.whole(get("ended"), "the match", -1, MAX_COUNT),
            frozenset(check.each(get("read"), "what was read", check.token, MAX_NOTES)),
            count(get("made")),
            count(get("sent")),
            check.flag(get("is_removed"), "'is_removed'"),
        )
        check.require(self.name_of(place) == table_id(place.secret), "the table's id")
        return place

    def is_at_hand(self, place: Place) -> bool:
        return place.is_unfinished

    def players(self, place: Place) -> tuple[str, ...]:
        return (place.owner,)

    def with_ids(self, place: Place, new_id: NewId) -> Place:
        return place._replace(owner=new_id(place.owner))

    def outlives_players(self, place: Place) -> bool:
        """Friends may be waiting at it."""
        return place.is_unfinished

    def merged(self, ours: Place, theirs: Place) -> Place:
        """A friend's backup never gives this device that friend's seat."""
        if ours.me and theirs.me and ours.me.person != theirs.me.person:
            return ours.with_table(merged(ours.table, theirs.table))
        return ours.merged(theirs)._replace(owner=ours.owner)

    def is_fork(self, before: Place, first: Place, second: Place) -> bool:
        lines = before.table.moves, first.table.moves, second.table.moves
        return second.made > before.made and len(set(lines)) == len(lines)

    def rank(self, place: Place) -> int:
        return newest_first(place.when)


class HostsValue(NamedTuple):
    """The host's random value, kept until the deal."""

    table: str  # its id
    value: str


class _HostsValues(records.Kind[HostsValue]):
    name, title = "value", _Places.title
    is_backed_up = False  # so that a table is dealt only once

    def name_of(self, kept: HostsValue) -> str:
        return kept.table

    def read(self, document: Document) -> HostsValue:
        return HostsValue(*(check.token(document.get(name), name) for name in HostsValue._fields))


PLACES, HOSTS_VALUES = _Places(), _HostsValues()
