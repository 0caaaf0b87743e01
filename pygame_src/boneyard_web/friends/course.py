"""The course of play at a table: from a round that is settled, through all that has followed."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from boneyard.core.deals import face_down
from boneyard.core.match import Match
from boneyard_web.friends import line_ups
from boneyard_web.friends.appeals import Appeal, appeal_against
from boneyard_web.friends.events import Revealed
from boneyard_web.friends.findings import Findings, Verdict, deal_of, replayed
from boneyard_web.friends.format_1.position import position_of
from boneyard_web.friends.line_ups import Change, LineUp
from boneyard_web.friends.log import Book, Log
from boneyard_web.friends.roll import Roll
from boneyard_web.friends.rounds import SharedRound, Unsealed, shared_round
from boneyard_web.friends.start import UNSEALED, Start, serial_of
from boneyard_web.friends.terms import Kind


class Stage(NamedTuple):
    """A round, and what has come of it."""

    shared: SharedRound
    match: Match  # with its tiles face down until it is scored
    verdict: Verdict | None
    losers: tuple[int, ...]  # the chairs that have ended the match, by resigning or being false
    imposed: tuple[Change, ...]  # on people who can still undo them, and all that has followed

    @property
    def start(self) -> Start:
        return self.shared.start

    @property
    def is_scored(self) -> bool:
        return self.match.round.outcome is not None

    @property
    def is_last(self) -> bool:
        return bool(self.losers) or self.match.is_over


class Course:
    def __init__(self, roll: Roll, log: Log, findings: Findings, base: Start, me: str) -> None:
        self._roll, self._log, self._findings, self._terms = roll, log, findings, roll.terms
        self._base, self._me = base, me
        self.stages: list[Stage] = []  # less those that were void
        self._starts: list[Start] = []  # of each, before any seat changed hands
        start: Start | None = base
        while start:
            self._starts.append(start)
            self.stages.append(stage := self._stage(start))
            start = self._after(stage) or self._caught_up(stage)

    @property
    def latest(self) -> Stage:
        return self.stages[-1]

    @property
    def base(self) -> Start:
        """The last round that is settled for good. No earlier one need be kept."""
        firm = (each.start for each in self.stages if each.is_scored and not each.imposed)
        return max([self._base, *firm], key=lambda start: start.serial)

    @property
    def played_on_from(self) -> list[str]:
        """The deals whose outcome has been built on, so that to change it would replay a deck."""
        return [
            stage.shared.name
            for stage, following in pairwise(self.stages)
            if (stage.verdict or stage.losers) and following.shared.is_under_way
        ]

    @cached_property
    def appeals(self) -> list[Appeal]:
        found = (
            self._appeal(line_up, change)
            for start in self._starts
            for line_up in line_ups.line_ups(self._roll, start)
            for change in line_up.changes
            if change.disputes and not self._is_firm(start, line_up)
        )
        return list({appeal.id: appeal for appeal in found if appeal}.values())

    @property
    def line_up(self) -> Start:
        """Who is playing now, or once the match is over, who would play another."""
        latest = self.latest
        return (
            self._chosen(self._rematch(latest.start, _opener(latest))).start
            if latest.is_last
            else latest.start
        )

    @property
    def ahead(self) -> SharedRound:
        """The deal after this one. Nothing but its shuffles and hands means anything yet."""
        start = self.latest.start
        return self._round(start._replace(serial=start.serial + 1), is_ahead=True)

    def _round(
        self, start: Start, book: Book | None = None, *, is_ahead: bool = False
    ) -> SharedRound:
        keys = tuple(self._roll.keys.get(start.holders[chair], b"") for chair in start.present)
        unsealed = self._unsealed(start) if start.serial == UNSEALED else None
        book = book or self._log[start.book(self._terms)]
        start = start if is_ahead else _as_revealed(start, book, self._roll.keys.get(self._me))
        return shared_round(self._terms, start, keys, book, unsealed, is_ahead)

    def _unsealed(self, start: Start) -> Unsealed | None:
        old = self._roll.old
        if not (old and old.is_dealt and old.moves.match == start.match):
            return None
        contest = position_of(old).rounds.get(start.number)
        return (
            Unsealed(contest.round.deal, tuple(map(str, contest.round.moves))) if contest else None
        )

    def _stage(self, start: Start) -> Stage:
        line_up = self._chosen(start)
        shared = self._round(line_up.start)
        if self._resigners(start):
            given_up = self._as_given_up(start)
            if not shared.is_finished:
                line_up, shared = given_up, self._round(given_up.start)
            elif self._has_had_a_rematch(unfinished := self._without_locks(given_up.start)):
                line_up, shared = given_up, unfinished
        verdict, played = self._findings.verdict(shared), shared.played
        losers = () if shared.is_finished else self._resigners(shared.start)
        if verdict and verdict.culprit is not None:
            losers = (shared.start.present[verdict.culprit],)
        elif verdict and verdict.deal:
            played = [*replayed(shared, deal_of(shared, verdict.deal))][-1].round
        imposed = self._imposed(start, line_up)
        # A rematch settles them, but nothing that others do makes this device give up its seat.
        if self.stages:
            is_same = self.latest.start.match == start.match
            imposed += (c for c in self.latest.imposed if is_same or self._is_lost_by_claim(c))
        match = Match(played, self._terms.target, shared.start.earlier)
        return Stage(shared, match, verdict, losers, tuple(imposed))

    def _as_given_up(self, start: Start) -> LineUp:
        """No computer plays on, but a browser that was given a seat still has it."""
        found, _standing = self._line_ups(start)
        claimed = (e for e in found if all(c.note.kind is Kind.CLAIMED for c in e.changes))
        given_up = (each for each in claimed if self._resigners(each.start))
        return max(given_up, key=lambda each: (len(each.changes), each.start.marks))

    def _without_locks(self, start: Start) -> SharedRound:
        book = self._log[start.book(self._terms)]
        moves = (event for event in book.rooted if not isinstance(event.body, Revealed))
        return self._round(start, Book().plus(moves))

    def _has_had_a_rematch(self, given_up: SharedRound) -> bool:
        """On the next deal. Locks that come so late must not move it to another."""
        rematch = self._rematch(given_up.start, given_up.start.opener)
        shared = self._round(self._chosen(rematch).start)
        has_revealed = self._me in (shared.people[person] for person in shared.revealers)
        is_played = has_revealed or len(shared.answered) == len(shared.people)
        return is_played and shared.start.match == rematch.match and not given_up.unsealed

    def _imposed(self, before: Start, line_up: LineUp) -> list[Change]:
        return [c for c in line_up.changes if c.taken_from and not self._is_firm(before, line_up)]

    def _is_lost_by_claim(self, change: Change) -> bool:
        return change.taken_from == self._me != change.holder

    def _resigners(self, start: Start) -> tuple[int, ...]:
        """If that ends the match. With three seats or more, it goes on while any person does."""
        has_resigned = self._roll.has_resigned
        chairs = [chair for chair in start.order if has_resigned(start.holders[chair], start.match)]
        return (
            tuple(sorted(chairs))
            if self._terms.size == 2 or len(chairs) == len(start.order)
            else ()
        )

    def _chosen(self, start: Start) -> LineUp:
        """A round that has been finished stands, whatever has been asked for meanwhile."""
        found, standing = self._line_ups(start)
        if finished := [each for each in found if self._round(each.start).is_finished]:
            final = [each for each in finished if not self._imposed(start, each)]
            return max(final or finished, key=lambda each: (len(each.changes), each.start.marks))

        def standing_of(line_up: LineUp) -> tuple[bool, int, bool, int, tuple[str, ...]]:
            shared = self._round(line_up.start)
            has_begun = bool(shared.played.steps or shared.unsealed)
            return (
                not line_ups.is_void(self._roll, line_up.start, standing),
                shared.tip.weight,
                has_begun,
                len(line_up.changes),
                shared.start.marks,
            )

        return max(found, key=standing_of) if found[1:] else found[0]

    def _line_ups(self, start: Start) -> tuple[Sequence[LineUp], Collection[Change]]:
        """Less those that a player has come back in time to undo. And the changes that count."""
        found = line_ups.line_ups(self._roll, start)
        standing = {
            change.note: change
            for line_up in found
            for change in line_up.changes
            if not change.disputes
            or self._is_firm(start, line_up)
            or (change.taken_from != self._me and self._appeal(line_up, change))
        }
        found = tuple(each for each in found if all(c.note in standing for c in each.changes))
        return found, standing.values()

    def _is_firm(self, before: Start, line_up: LineUp) -> bool:
        """Of those who were there, two sides have played on, or all have agreed a rematch."""
        shared, side = self._round(line_up.start), self._terms.rules.side
        movers = {shared.people[person] for person in shared.movers}
        sides = {side(chair) for chair in before.order if before.holders[chair] in movers}
        after = line_up.start
        is_agreed = line_ups.is_agreed(self._roll, after, after.match + 1)
        return len(sides) > 1 or (is_agreed and after.holders == before.holders)

    def _appeal(self, line_up: LineUp, change: Change) -> Appeal | None:
        return appeal_against(self._roll, change, self._round(line_up.start))

    def _after(self, stage: Stage) -> Start | None:
        start, match = stage.start, stage.match
        if stage.is_last:
            start = self._rematch(start, _opener(stage))
            found, _standing = self._line_ups(start)
            is_agreed = (line_ups.is_agreed(self._roll, each.start, start.match) for each in found)
            return start if any(is_agreed) else None
        if stage.is_scored:
            leader = match.next_round(face_down(match.next_rules)).round.leader
            start = start._replace(
                earlier=match.points_by_round, leader=leader, opener=_opener(stage)
            )
            if start.serial == UNSEALED and self._unsealed(start):
                return start
        return start._replace(serial=start.serial + 1) if stage.is_scored or stage.verdict else None

    def _rematch(self, start: Start, opener: int | None) -> Start:
        """Each passes the first move on, from whoever opened the first match."""
        rules = self._terms.rules
        leader = ((opener or 0) + start.match) % rules.players if rules.takes_leader else None
        start = start._replace(serial=start.serial + 1, match=start.match + 1)
        return start._replace(earlier=(), leader=leader, opener=opener or 0, voids=())

    def _caught_up(self, stage: Stage) -> Start | None:
        """A later round that others have finished, for a device that has missed the way there."""
        if stage.shared.is_finished and not (stage.verdict or stage.is_scored):
            return None  # the audit will show the way
        later = (
            start for start in self._claimed_starts(stage.start) if self._is_vouched(start, stage)
        )
        return min(later, key=lambda start: start.serial, default=None)

    def _claimed_starts(self, after: Start) -> Iterator[Start]:
        for name, book in sorted(self._log.books.items()):
            for event in book.rooted if (serial_of(name) or 0) > after.serial else ():
                if isinstance(event.body, Revealed) and (start := event.body.start).fits(
                    self._terms
                ):
                    is_ours = (start.chairs, start.order) == (after.chairs, after.order)
                    if is_ours and start.match >= after.match and start.book(self._terms) == name:
                        yield start

    def _is_vouched(self, start: Start, stage: Stage) -> bool:
        """By this seat, or by two who were here. A new browser has only the table's word."""
        shared, was = self._round(start), self._base
        if not shared.is_finished or shared.challengers or shared.caught:
            return False
        vouchers = {shared.people[person] for person in shared.revealers}
        known = {was.holders[chair] for chair in was.order}
        if self._could_be_undone(start, stage):
            return False
        return len(vouchers & known) > 1 or self._me in vouchers or self._has_no_stake(start, known)

    def _has_no_stake(self, start: Start, known: set[str]) -> bool:
        """It has resigned that match, or has yet to make a move at the table."""
        rounds = (stage.shared for stage in self.stages)
        has_moved = any(each.people[p] == self._me for each in rounds for p in each.movers)
        is_new = self._me not in known and not has_moved
        return is_new or self._roll.has_resigned(self._me, start.match)

    def _could_be_undone(self, start: Start, stage: Stage) -> bool:
        """Such rounds are all still kept, and must not become a way round their undoing."""
        roll, marks = self._roll, {*start.marks} - {*self._base.marks}
        asked = (*roll.told(Kind.HANDED_OVER), *roll.told(Kind.CLAIMED))
        imposed = [note.id for note in asked if note.id in marks]
        if not imposed or self._is_firm(self._base, LineUp(start)):
            return False
        is_disputed = any(roll.told(Kind.RETURNED, mark) for mark in imposed)
        return is_disputed or start.match == stage.start.match


def _as_revealed(start: Start, book: Book, key: bytes | None) -> Start:
    """Others may know a deck whose locks this seat has published, so it serves no other round."""
    own = [e.body.start for e in book.rooted if isinstance(e.body, Revealed) and e.author == key]
    return start if not own or any(each.score == start.score for each in own) else own[0]


def _opener(stage: Stage) -> int | None:
    start, steps = stage.start, stage.shared.played.steps
    return steps[0].seat if start.opener is None and steps and stage.is_scored else start.opener
