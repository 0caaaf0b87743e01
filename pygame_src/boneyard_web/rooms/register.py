"""How a room stands now: its charter, its members and its tables. It does not grow with age."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from boneyard_web.rooms.entries import Card, Charter, Entry, Lock, Notice, Removal

MOST_MEMBERS = 64
MOST_CARDS = 96  # of members, since several may take the last place at once
MOST_FORMER, MOST_REMOVALS, MOST_NOTICES = 128, 128, 32

B = TypeVar("B")


class Member(NamedTuple):
    id: str
    key: bytes
    card: Card

    @property
    def name(self) -> str:
        return self.card.name


@dataclass(frozen=True)
class Register:
    entries: frozenset[Entry] = frozenset()

    def __iter__(self) -> Iterator[Entry]:
        """Removals first, since they say what else counts."""
        return iter(sorted(self.entries, key=lambda e: (not isinstance(e.body, Removal), e.order)))

    def plus(self, entries: Iterable[Entry]) -> "Register":
        """Without whatever has been outdated. No member's card is ever crowded out."""
        latest = {_subject(entry): entry for entry in self.entries}
        room = MOST_CARDS - len(self.members)
        for entry in sorted(entries, key=_standing):
            known = latest.get(subject := _subject(entry))
            if known is None and isinstance(entry.body, Card) and not entry.body.has_left:
                room -= 1
                if room < 0:
                    continue
            if subject:
                latest[subject] = max(known or entry, entry, key=_standing)
        both = Register(frozenset(latest.values())).trimmed()
        return self if both == self else both

    @cached_property
    def charter(self) -> Charter | None:
        return next((body for _entry, body in self._all(Charter)), None)

    @cached_property
    def lock(self) -> Lock | None:
        return next((body for _entry, body in self._all(Lock)), None)

    @cached_property
    def signed_lock(self) -> Entry | None:
        return next((entry for entry, _body in self._all(Lock)), None)

    @cached_property
    def removed(self) -> frozenset[str]:
        return frozenset(body.member for _entry, body in self._all(Removal))

    @cached_property
    def everyone(self) -> dict[str, Member]:
        """With the latest few of those who have gone."""
        return {e.member: Member(e.member, e.author, card) for e, card in self._all(Card)}

    @cached_property
    def members(self) -> dict[str, Member]:
        staying = (each for each in self.everyone.values() if not each.card.has_left)
        return {each.id: each for each in staying if each.id not in self.removed}

    @cached_property
    def notices(self) -> dict[str, Notice]:
        """By table, the newest first."""
        return {notice.table: notice for _entry, notice in self._all(Notice)}

    def _all(self, kind: type[B]) -> list[tuple[Entry, B]]:
        newest_first = sorted(self.entries, key=lambda entry: entry.order, reverse=True)
        return [(entry, entry.body) for entry in newest_first if isinstance(entry.body, kind)]

    def trimmed(self) -> "Register":
        former = [entry for entry, _card in self._all(Card) if entry.member not in self.members]
        notices = [entry for entry, _notice in self._all(Notice)]
        barred = {entry for entry in notices if entry.member in self.removed}
        notices = [entry for entry in notices if entry not in barred]
        return Register(self.entries - {*former[MOST_FORMER:], *notices[MOST_NOTICES:], *barred})


def _subject(entry: Entry) -> tuple[str, ...]:
    """The register keeps one entry on each. What goes in a book has none."""
    match entry.body:
        case Charter() | Lock():
            return (type(entry.body).__name__,)
        case Removal(member=member):
            return "removal", member
        case Card():
            return "card", entry.member
        case Notice() as notice:
            return "notice", notice.table
    return ()


def _standing(entry: Entry) -> tuple[tuple[int, ...], tuple[int, str]]:
    body = entry.body
    progress = (body.epoch,) if isinstance(body, Lock) else ()
    return body.progress if isinstance(body, Notice) else progress, entry.order
