"""A kind of record says all that storage, backups, merging and removal need to know of it."""

from abc import ABC, abstractmethod
from binascii import crc32
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import Any, ClassVar, Generic, TypeVar

from boneyard.core.phrases import Phrase, phrase
from boneyard_web.database import schema as check
from boneyard_web.database.schema import Document
from boneyard_web.ports import Row

AT_HAND = "at hand"  # the place of all that a tab reads as it starts

T = TypeVar("T")
S = TypeVar("S")
NewId = Callable[[str], str]


class Race(Enum):
    """What stands if two tabs have changed one record, each unaware of the other."""

    MERGED = auto()
    FIRST = auto()
    LAST = auto()


class Kind(ABC, Generic[T]):
    name: ClassVar[str]  # it leads every key
    title: ClassVar[Phrase]  # for one that is damaged
    race: ClassVar[Race] = Race.MERGED
    is_backed_up: ClassVar[bool] = True

    def __init__(self, summary: "Summary[Any, T] | None" = None) -> None:
        self.summary = summary
        if summary:
            summary.of = self

    @abstractmethod
    def name_of(self, record: T) -> str:
        """The rest of its key."""

    @abstractmethod
    def read(self, document: Document) -> T:
        """Raises ValueError unless it is sound."""

    def write(self, record: T) -> Document:
        return dict(record._asdict())  # type: ignore[attr-defined]

    def is_at_hand(self, _record: T) -> bool:
        """Only what does not pile up over the years may be, since every start reads it."""
        return True

    def players(self, _record: T) -> tuple[str, ...]:
        """The ids of those whose it is. With none, it is the device's."""
        return ()

    def with_ids(self, record: T, _new_id: NewId) -> T:
        """With another id for each player that it names."""
        return record

    def outlives_players(self, _record: T) -> bool:
        """Otherwise it goes when the last of its players is removed."""
        return False

    def merged(self, ours: T, _theirs: T) -> T:
        """What comes of two records of one name. To merge either in again changes nothing."""
        return ours

    def is_fork(self, _before: T, _first: T, _second: T) -> bool:
        """Two tabs have changed it in ways that exclude each other, so the first stands."""
        return False

    def as_restored(self, record: T) -> T:
        """Less what each browser decides for itself. Raises ValueError if it cannot be used."""
        return record

    def stand_in(self, _name: str) -> T | None:
        """What takes the place of a damaged one."""
        return None

    def lists(self, _record: T) -> Iterable[str]:
        """Those that it is found in, apart from its players' own."""
        return ()

    def rank(self, _record: T) -> int:
        """The lowest comes first in a list."""
        return 0

    def key(self, name: str) -> str:
        return f"{self.name}:{name}"

    def key_of(self, record: T) -> str:
        return self.key(self.name_of(record))

    def list_of(self, player: str) -> str:
        """All of this kind that is that player's."""
        return f"{belongings_of(player)}{self.name}/"

    def text_of(self, record: T) -> str:
        return check.write_document(**self.write(record))

    def parse(self, key: str, text: str) -> T:
        record = self.read(check.read_document(text))
        check.require(self.key_of(record) == key, "its name")
        return record

    def row_of(self, record: T) -> Row:
        key = self.key_of(record)
        place = f"{self.rank(record):013}{crc32(key.encode()):08x}"  # so that no two share one
        lists = (*map(self.list_of, self.players(record)), *self.lists(record))
        places = [name + place for name in dict.fromkeys(lists)]
        if self.is_at_hand(record):
            places.append(AT_HAND)
        return Row(key, self.text_of(record), tuple(places))


class Owned(Kind[T]):
    """A kind whose records have a `player`."""

    def players(self, record: Any) -> tuple[str, ...]:
        return (record.player,)

    def with_ids(self, record: Any, new_id: NewId) -> T:
        changed: T = record._replace(player=new_id(record.player))
        return changed


class Summary(Owned[S], Generic[S, T]):
    """What one player's records of a kind come to. It is written in the same transaction as they.

    So a screen can show it without reading them.
    """

    title = phrase("Some data")
    is_backed_up = False
    of: Kind[T]
    is_a_sum: ClassVar[bool] = True  # or else a record may be taken in any number of times

    @abstractmethod
    def empty(self, player: str) -> S: ...

    @abstractmethod
    def after(self, summary: S, record: T) -> S:
        """Records come oldest first."""

    def can_take(self, _summary: S, _record: T) -> bool:
        """If not, all the player's records are summed up afresh."""
        return True

    def is_outdated(self, _summary: S) -> bool:
        """Another release summed it up in another way. It stands until that is done afresh."""
        return False

    def name_of(self, summary: Any) -> str:
        return str(summary.player)


def belongings_of(player: str) -> str:
    return f"of/{player}/"


def newest_first(order: int) -> int:
    return check.LAST_TIME - order


def kind_name(key: str) -> str:
    return key.partition(":")[0]
