"""This device's place at a table: its copy, whose seat it has, and what has been seen and sent."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from boneyard_web.database import schema as check
from boneyard_web.friends.events import Event
from boneyard_web.friends.format_1.merging import merged
from boneyard_web.friends.log import is_kept
from boneyard_web.friends.message import MAX_HEADS, Message, Progress
from boneyard_web.friends.table import Player, SharedTable
from boneyard_web.friends.terms import Kind, Presence

OLD_NEWS = "format-1"  # stands for what was unsent in that format


class Place(NamedTuple):
    secret: bytes
    table: SharedTable
    key: bytes = b""  # private, once this device has a seat or has asked for one
    owner: str = ""  # the id of the player here whose history and scores it goes to
    when: int = 0  # of the last move
    shown: tuple[int, int] = (1, 1)  # the match and round that the player has come to
    ended: int = -1  # the last match whose end they have seen; 0 for a table that never began
    read: frozenset[str] = frozenset()  # the ids of notes
    unsent: frozenset[str] = frozenset()  # the ids of events made here, until a relay has had them
    others: Mapping[str, Progress] = {}  # by holder, as they last said
    marks: Mapping[str, int] = {}  # by relay, the time before which it has nothing of use
    is_removed: bool = False  # and is kept only until the others have been told
    is_shared: bool = True  # the host has handed out its link
    is_followed: bool = False  # though it is finished, for a rematch or a last word
    wake_address: str = ""  # that this device has given the table
    woken: Mapping[str, str] = {}  # by holder, the last summons of which this device told them
    is_muted: bool = False  # what a stranger says is not shown

    @property
    def me(self) -> Player | None:
        """If they have a chair."""
        return self.table.me

    @property
    def player(self) -> str:
        return self.me.id if self.me else self.table.holder

    @property
    def is_kept(self) -> bool:
        """Merely to look at a table stores and sends nothing."""
        return bool(self.key or self.table.old_seat)

    @property
    def is_unsent(self) -> bool:
        """Once the host has cancelled, nobody needs to hear from a guest."""
        is_moot = self.table.is_cancelled and self.player != self.table.terms.host
        return bool(self.unsent) and not (is_moot or self.is_unoffered)

    @property
    def is_unoffered(self) -> bool:
        """An invitation that was never sent. Its address may have been, so it still works."""
        return not self.is_shared and len(self.table.roll.guests) == 1

    @property
    def keeps_friends_waiting(self) -> bool:
        """If its player were to leave without a word."""
        has_friends = len(self.table.players) > 1 and self.me is not None
        return has_friends and (self.is_unsent or not self.is_spent)

    @property
    def is_claiming(self) -> bool:
        """Or has been allowed a computer's seat, and waits for the next deal."""
        table = self.table
        claims = [note for note in table.roll.told(Kind.CLAIMED) if note.author == table.holder]
        if self.me or not claims or table.roll.told(Kind.RETURNED, claims[-1].id):
            return False
        about = claims[-1].about
        is_waiting = table.is_dealt and about in table.chairs and table.holder in table.speakers
        is_next = is_waiting and table.chairs.index(about) in table.line_up.away
        return claims[-1] in table.requests or bool(is_next)

    @property
    def is_spent(self) -> bool:
        """There is nothing more here for this device's player to do."""
        table, me = self.table, self.me
        if table.imposed_on_me or table.own_appeal:
            return table.has_lost_appeal
        if me is None:
            return not self.is_claiming
        if table.wants_rematch(me):
            return False
        return table.is_cancelled or table.has_resigned(me) or table.is_over

    @property
    def is_unfinished(self) -> bool:
        """Until its end has been seen here, and all that was done here has been sent."""
        is_seen = self.is_removed or (self.is_spent and self.ended >= self.table.match)
        return self.is_kept and (self.is_unsent or not is_seen)

    @property
    def position(self) -> str:
        return self.table.latest.shared.tip.id if self.table.is_dealt else ""

    def has_lost_move_of(self, before: "Place") -> bool:
        """One that this seat had made has given way to another."""
        if not (before.me and before.table.is_dealt and self.table.is_dealt):
            return False
        was, chair = before.table.latest.shared, before.table.chairs.index(before.me.id)
        for stage in self.table.course.stages:
            if stage.shared.name == was.name:
                standing = {position.id for position in stage.shared.line}
                lost = (position.made_by for position in was.line if position.id not in standing)
                return any(was.chairs[move.seat] == chair for made in lost for _, move in made)
        return False

    def as_onlooker(self) -> "Place":
        findings = self.table.findings._replace(tiles={})
        return Place(self.secret, replace(self.table, own=b"", old_seat="", findings=findings))

    def with_end_seen(self) -> "Place":
        if self.ended == (match := self.table.match):
            return self
        return self._replace(ended=match, is_followed=bool(self.me and self.table.is_over))

    def settled(self) -> "Place":
        table, shown = self.table.settled(), self.shown
        if table.is_dealt:  # rounds may have been undone
            shown = min(shown, (table.match, table.latest.start.number))
        if table is self.table and shown == self.shown:
            return self
        return self._replace(table=table, shown=shown, unsent=self.unsent & table.log.ids)

    def message(self, events: Iterable[Event] = ()) -> Message:
        table = self.table
        return Message(
            table.holder, Progress(table.floor, table.log.heads), tuple(events), table.log.offers
        )

    def with_progress(self, holder: str, progress: Progress) -> "Place":
        log, known = self.table.log, self.others.get(holder, Progress())
        if holder not in self.table.speakers or holder == self.table.holder:
            return self
        heads = log.ids & {*known.heads, *progress.heads}
        cited = (log[name].events[h].parents for name in log.books for h in heads & log[name].ids)
        heads -= log.past(parent for parents in cited for parent in parents)
        both = Progress(max(known.floor, progress.floor), tuple(sorted(heads)[:MAX_HEADS]))
        return self._replace(others={**self.others, holder: both})

    def lacked_by(self, progress: Progress) -> list[Event]:
        had = self.table.log.past(progress.heads)
        return [e for e in self.table.log if e.id not in had and is_kept(e.book, progress.floor)]

    def lacked(self) -> list[Event]:
        """All that somebody who is playing, or has yet to sit down, may not have."""
        table, ids = self.table, set(self.unsent)
        if not (table.is_dealt or table.is_full):
            return list(table.log)
        for player in table.players:
            if player.holder != table.holder and player.presence is Presence.HERE:
                floor, heads = self.others.get(player.holder, Progress())
                key = table.roll.keys.get(player.holder)
                own = tuple(event.id for event in table.log if event.author == key)
                ids.update(event.id for event in self.lacked_by(Progress(floor, heads + own)))
        return [event for event in table.log if event.id in ids]

    def merged(self, other: "Place") -> "Place":
        """With another tab's, or a backup's. Raises ValueError if that cannot be this table."""
        holder = max(self, other, key=lambda place: (bool(place.me), bool(place.key)))
        ours, theirs = self.table, other.table
        check.require(ours.terms == theirs.terms, "the table's terms")
        is_same = self.key == other.key
        table = replace(
            holder.table,
            log=ours.log.plus(theirs.log, theirs.log.offers),
            base=max(ours.base, theirs.base, key=lambda base: base.serial if base else 0),
            findings=ours.findings.plus(theirs.findings) if is_same else holder.table.findings,
            old=merged(ours.old, theirs.old) if theirs.old else ours.old,
            closed={**theirs.closed, **ours.closed},
            followed=ours.followed | theirs.followed,
        ).trimmed()
        # What both have, and either has seen sent, was sent.
        unsent = {
            each for p, q in ((self, other), (other, self)) for each in p.unsent - q.table.log.ids
        }
        return holder._replace(
            table=table,
            when=max(self.when, other.when),
            shown=max(self.shown, other.shown),
            ended=max(self.ended, other.ended),
            read=self.read | other.read,
            is_shared=self.is_shared or other.is_shared,
            unsent=(table.log.ids & unsent) | (self.unsent & other.unsent),
        )
