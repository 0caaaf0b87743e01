"""The course of play at a table: from a round that is settled, through all that has followed."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from boneyard.core.deals import face_down
from boneyard.core.match import Match
from boneyard_web.friends.appeals import Appeal
from boneyard_web.friends.candidates import Candidates
from boneyard_web.friends.catching_up import Leap, leap
from boneyard_web.friends.deals import Deals
from boneyard_web.friends.events import Played
from boneyard_web.friends.findings import Findings, Verdict, deal_of, replayed
from boneyard_web.friends.line_ups import Change, LineUp, resigners
from boneyard_web.friends.rounds import SharedRound
from boneyard_web.friends.start import Start
from boneyard_web.friends.terms import Kind


class Stage(NamedTuple):
    """A round, and what has come of it."""

    shared: SharedRound
    match: Match  # with its tiles face down until it is scored
    verdict: Verdict | None
    losers: tuple[int, ...]  # the chairs that have ended the match, by resigning or being false
    changes: tuple[Change, ...]  # to its line-up, since the round before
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

    @property
    def has_begun(self) -> bool:
        """Everyone has moved in its match."""
        return all(map(self.has_moved, self.start.order))

    def has_moved(self, chair: int) -> bool:
        """By choice, in its match. A move that a fork or a challenge has put aside counts."""
        shared = self.shared
        forced = shared.line[0].id if shared.rules.forces_opening(self.start.leader) else ""
        movers = (who for who, _event, move in shared.sent(Played) if move.after != forced)
        return self.start.number > 1 or any(self.start.present[who] == chair for who in movers)


class Course:
    def __init__(
        self, deals: Deals, findings: Findings, base: Start, followed: frozenset[str]
    ) -> None:
        self._deals, self._findings, self._terms = deals, findings, deals.roll.terms
        self._base, self._followed = base, followed
        self.stages: list[Stage] = []  # less those that were void
        self._candidates: list[Candidates] = []  # for each
        self._provisional: set[int] = set()  # the matches that it has leapt into on trust
        start: Start | None = base
        while start:
            self._candidates.append(candidates := Candidates(deals, start, followed))
            self.stages.append(stage := self._stage(candidates))
            start = self._next(stage)

    @property
    def latest(self) -> Stage:
        return self.stages[-1]

    @property
    def base(self) -> Start:
        """The last round that is settled for good. No earlier one need be kept."""
        firm = (each.start for each in self.stages if each.is_scored and not each.imposed)
        firm = (s for s in firm if s.match not in self._provisional and self._can_be_joined(s))
        return max([self._base, *firm], key=lambda start: start.serial)

    @property
    def played_on_from(self) -> list[str]:
        """The deals whose outcome has been built on, so that to change it would replay a deck."""
        return [
            stage.shared.name
            for stage, following in pairwise(self.stages)
            if (stage.verdict or stage.losers) and following.shared.is_under_way
        ]

    @property
    def followed(self) -> frozenset[str]:
        """The ids of the notes by which its line-ups came about."""
        return frozenset(change.note.id for stage in self.stages for change in stage.changes)

    @cached_property
    def appeals(self) -> list[Appeal]:
        found = (appeal for candidates in self._candidates for appeal in candidates.appeals)
        return [*{each.id: each for each in sorted(found, key=lambda each: each.is_lost)}.values()]

    @property
    def line_up(self) -> Start:
        """Who is playing now, or once the match is over, who would play another."""
        latest = self.latest
        if not latest.is_last:
            return latest.start
        return self._rematch(latest.start, _opener(latest)).chosen.start

    @property
    def ahead(self) -> SharedRound:
        return self._deals.ahead_of(self.latest.start)

    def _can_be_joined(self, start: Start) -> bool:
        """Whoever is away, and has not resigned, will need the word of two to catch up."""
        roll = self._deals.roll
        resigned = (roll.has_resigned(start.holders[chair], start.match) for chair in start.away)
        return len(start.present) > 1 or all(resigned)

    def _stage(self, candidates: Candidates) -> Stage:
        line_up, shared = self._as_played(candidates)
        verdict, played = self._findings.verdict(shared), shared.played
        losers = () if shared.is_finished else resigners(self._deals.roll, shared.start)
        if verdict and verdict.culprit is not None:
            losers = (shared.start.present[verdict.culprit],)
        elif verdict and verdict.deal:
            played = [*replayed(shared, deal_of(shared, verdict.deal))][-1].round
        imposed = candidates.imposed(line_up)
        for change in self.latest.imposed if self.stages else ():
            if self.latest.start.match == candidates.start.match or self._outlasts(change, shared):
                imposed.append(change)
        match = Match(played, self._terms.target, shared.start.earlier)
        return Stage(shared, match, verdict, losers, line_up.changes, tuple(imposed))

    def _outlasts(self, change: Change, rematch: SharedRound) -> bool:
        """A rematch settles a claim only for its players, who may be one person's two keys."""
        return change.note.kind is Kind.CLAIMED and self._deals.me not in rematch.people

    def _as_played(self, candidates: Candidates) -> tuple[LineUp, SharedRound]:
        chosen, given_up = candidates.chosen, candidates.given_up
        shared = self._deals.at(chosen.start)
        if given_up and not shared.is_finished:
            return given_up, self._deals.at(given_up.start)
        if given_up and not shared.unsealed and self._has_had_a_rematch(given_up.start):
            return given_up, self._deals.without_locks(given_up.start)
        return chosen, shared

    def _has_had_a_rematch(self, given_up: Start) -> bool:
        """On the next deal. Locks that come so late must not move it to another."""
        shared = self._deals.at(self._rematch(given_up, given_up.opener).chosen.start)
        has_revealed = self._deals.me in shared.holders_of(shared.revealers)
        is_played = has_revealed or len(shared.answered) == len(shared.people)
        return is_played and shared.start.match == given_up.match + 1

    def _next(self, stage: Stage) -> Start | None:
        after = self._after(stage)
        # A resignation names only its match, which may have gone on long after this round.
        is_given_up = stage.losers and not stage.verdict
        if after and (not is_given_up or self._has_had_a_rematch(stage.start)):
            return after
        later = self._leap(stage)
        if later is None or (after and later.start.match > stage.start.match):
            return after
        if later.is_provisional:
            self._provisional.add(later.start.match)
        return later.start

    def _after(self, stage: Stage) -> Start | None:
        start, match = stage.start, stage.match
        if stage.is_last:
            rematch = self._rematch(start, _opener(stage))
            return rematch.start if rematch.is_agreed else None
        if stage.is_scored:
            leader = match.next_round(face_down(match.next_rules)).round.leader
            start = start._replace(
                earlier=match.points_by_round, leader=leader, opener=_opener(stage)
            )
            if self._deals.unsealed(start):
                return start
        return start._replace(serial=start.serial + 1) if stage.is_scored or stage.verdict else None

    def _rematch(self, start: Start, opener: int | None) -> Candidates:
        """Each passes the first move on, from whoever opened the first match."""
        rules = self._terms.rules
        leader = ((opener or 0) + start.match) % rules.players if rules.takes_leader else None
        start = start._replace(serial=start.serial + 1, match=start.match + 1)
        start = start._replace(earlier=(), leader=leader, opener=opener or 0, voids=())
        return Candidates(self._deals, start, self._followed)

    def _leap(self, stage: Stage) -> Leap | None:
        if stage.shared.is_finished and not (stage.verdict or stage.is_scored):
            return None  # the audit will show the way
        return leap(self._deals, self._base, [each.shared for each in self.stages])


def _opener(stage: Stage) -> int | None:
    start, steps = stage.start, stage.shared.played.steps
    return steps[0].seat if start.opener is None and steps and stage.is_scored else start.opener
