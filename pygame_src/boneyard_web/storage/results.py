"""How each game against the computer ended, and the scores and ratings that come of that."""

from typing import Any, NamedTuple

from boneyard.core.phrases import phrase
from boneyard.games.variants import MOST_PLAYERS
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind, NewId, Summary, newest_first
from boneyard_web.database.schema import Document
from boneyard_web.play.contest import GAMES, VERDICTS, Conditions, Result
from boneyard_web.storage.climb import Climb, read_climb, scale
from boneyard_web.storage.players import read_id
from boneyard_web.storage.seats import read_house_rules, read_target

_MOST = 10**12


class Entry(NamedTuple):
    order: int
    id: str  # the contest's
    result: Result | None  # with the player's id. None where nothing counts, as between two people.


class Tally(NamedTuple):
    played: int = 0
    won: int = 0
    streak: int = 0  # of wins, up to now
    longest_streak: int = 0
    best_score: int | None = None

    def after(self, result: Result) -> "Tally":
        won = result.verdict == "won"
        streak = self.streak + 1 if won else 0
        best, rules = self.best_score, GAMES.get(result.game)
        if rules is None or rules.goal.sign > 0:
            best = result.score if best is None else max(best, result.score)
        elif won:  # a match that is given up early has a low score too
            best = result.score if best is None else min(best, result.score)
        return Tally(
            self.played + 1, self.won + won, streak, max(self.longest_streak, streak), best
        )


class Score(NamedTuple):
    player: str
    hi_score: int
    latest: int  # the order of the last result
    tallies: dict[str, dict[str, Tally]]  # by game, then by level
    climbs: dict[str, Climb]  # by game; the last to be played is last
    scale: int  # that the ratings were worked out on

    @property
    def played(self) -> int:
        return sum(tally.played for levels in self.tallies.values() for tally in levels.values())


class _Scores(Summary[Score, Entry]):
    name = "score"

    def empty(self, player: str) -> Score:
        return Score(player, 0, 0, {}, {}, scale())

    def after(self, score: Score, entry: Entry) -> Score:
        if (result := entry.result) is None:
            return score
        levels = score.tallies.get(result.game, {})
        levels = levels | {result.level: levels.get(result.level, Tally()).after(result)}
        hi_score = score.hi_score + (result.hi_score_change or 0)
        tallies, climbs = score.tallies | {result.game: levels}, dict(score.climbs)
        climbs[result.game] = climbs.pop(result.game, Climb()).after(result, entry.id)
        return Score(score.player, hi_score, entry.order, tallies, climbs, score.scale)

    def can_take(self, score: Score, entry: Entry) -> bool:
        """A streak and a rating depend on the order."""
        return entry.order > score.latest

    def is_outdated(self, score: Score) -> bool:
        return score.scale != scale()

    def read(self, document: Document) -> Score:
        games = check.mapping(document.get("tallies"), "the tallies")
        climbs = check.mapping(document.get("climbs"), "the ratings")
        return Score(
            read_id(document.get("player")),
            check.whole(document.get("hi_score"), "the Hi-Score", -_MOST, _MOST),
            check.moment(document.get("latest")),
            {
                game: {n: _read_tally(each) for n, each in check.mapping(levels, "a game").items()}
                for game, levels in games.items()
            },
            {game: read_climb(climb) for game, climb in climbs.items()},
            check.whole(document.get("scale"), "the scale", 0, _MOST),
        )


class _Results(Kind[Entry]):
    name, title = "result", phrase("A result")

    def name_of(self, entry: Entry) -> str:
        return entry.id

    def write(self, entry: Entry) -> Document:
        result = entry.result
        return entry._asdict() | {
            "result": result and (result if result.conditions else result[:6])
        }

    def read(self, document: Document) -> Entry:
        get = document.get
        result = None if get("result") is None else _read_result(get("result"))
        return Entry(check.moment(get("order")), check.token(get("id")), result)

    def is_at_hand(self, _entry: Entry) -> bool:
        return False

    def players(self, entry: Entry) -> tuple[str, ...]:
        return (entry.result.player,) if entry.result else ()

    def with_ids(self, entry: Entry, new_id: NewId) -> Entry:
        result = entry.result
        return entry._replace(result=result and result._replace(player=new_id(result.player)))

    def merged(self, ours: Entry, theirs: Entry) -> Entry:
        """If two devices ended one game, both agree that the first ending stands."""
        if self.players(ours) != self.players(theirs):
            return ours
        return min(ours, theirs, key=lambda entry: (entry.order, repr((entry.result or ())[1:])))

    def rank(self, entry: Entry) -> int:
        return newest_first(entry.order)


SCORES = _Scores()
RESULTS = _Results(SCORES)


def _read_result(value: Any) -> Result:
    check.require(type(value) is list and len(value) in (6, 7), "a result")
    player, game, level, verdict, score, change, *conditions = value
    return Result(
        read_id(player),
        check.token(game, "the game"),
        check.token(level, "the level"),
        check.one_of(verdict, "the verdict", VERDICTS),
        check.whole(score, "the score"),
        None if change is None else check.whole(change, "the change in Hi-Score"),
        *map(_read_conditions, conditions),
    )


def _read_conditions(value: Any) -> Conditions:
    def levels(side: Any) -> tuple[str, ...]:
        return check.each(side, "a side", lambda each: check.token(each, "a level"), MOST_PLAYERS)

    check.require(type(value) is list and len(value) in (5, 6), "the conditions")
    sides, partners, target, assisted, sharers, *house_rules = value
    rivals = check.each(sides, "the opponents", levels, MOST_PLAYERS)
    check.require(bool(rivals) and all(rivals), "an opponent")
    return Conditions(
        rivals,
        levels(partners),
        read_target(target),
        check.flag(assisted, "'assisted'"),
        check.whole(sharers, "the number of winners", 1, len(rivals) + 1),
        *map(read_house_rules, house_rules),
    )


def _read_tally(value: Any) -> Tally:
    tally = Tally(*check.row(value, "a tally", len(Tally._fields)))
    check.require({*map(type, tally[:-1]), type(tally.best_score or 0)} == {int}, "a tally")
    return tally
