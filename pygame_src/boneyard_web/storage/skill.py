"""What the coach made of each round that it has gone through, for the trend."""

from typing import Any, NamedTuple

from boneyard.core.levels import YARDSTICKS
from boneyard.core.phrases import phrase
from boneyard.core.rules import AnyRules
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Owned, Summary, newest_first
from boneyard_web.database.schema import Document
from boneyard_web.storage.history import Finished
from boneyard_web.storage.players import read_id

Figures = tuple[float, float]  # a chance, and points; a game goes by one of the two


class Judged(NamedTuple):
    """One seat's play in one round."""

    name: str  # see `seat_name`
    order: int  # the round's
    player: str  # an id
    game: str
    choices: int
    given_away: Figures
    levels: tuple[Figures, ...]  # what each level would have given away at the same choices
    luck: Figures
    has_slips: bool = False  # as earlier releases judged: every lag counted, however unsure
    fortune: int | None = None  # the grade of its luck, which earlier releases did not keep


class Reviewed(NamedTuple):
    player: str
    rounds: dict[str, int]  # how many, by game


class _Reviews(Summary[Reviewed, Judged]):
    name = "reviewed"

    def empty(self, player: str) -> Reviewed:
        return Reviewed(player, {})

    def after(self, reviewed: Reviewed, judged: Judged) -> Reviewed:
        rounds, game = reviewed.rounds, judged.game
        return reviewed._replace(rounds=rounds | {game: rounds.get(game, 0) + 1})

    def read(self, document: Document) -> Reviewed:
        rounds = check.mapping(document.get("rounds"), "the rounds").items()
        counts = {game: check.whole(many, "a count", 0, 10**9) for game, many in rounds}
        return Reviewed(read_id(document.get("player")), counts)


class _Skill(Owned[Judged]):
    name, title = "skill", phrase("The figures of a review")

    def name_of(self, judged: Judged) -> str:
        return judged.name

    def write(self, judged: Judged) -> Document:
        return {name: value for name, value in judged._asdict().items() if value is not None} | {
            "given_away": write_figures(judged.given_away),
            "luck": write_figures(judged.luck),
            "levels": list(map(write_figures, judged.levels)),
        }

    def read(self, document: Document) -> Judged:
        get = document.get
        levels = check.each(get("levels"), "the levels", read_figures)
        check.require(len(levels) == len(YARDSTICKS), "the levels")
        return Judged(
            read_seat_name(get("name")),
            check.moment(get("order")),
            read_id(get("player")),
            check.token(get("game"), "the game"),
            check.whole(get("choices"), "the choices", 0),
            read_figures(get("given_away")),
            levels,
            read_figures(get("luck")),
            check.flag(get("has_slips"), "'has_slips'"),
            None if get("fortune") is None else check.whole(get("fortune"), "the luck", -2, 2),
        )

    def is_at_hand(self, _judged: Judged) -> bool:
        return False

    def merged(self, ours: Judged, theirs: Judged) -> Judged:
        is_better = (theirs.has_slips, theirs.fortune is None) < (
            ours.has_slips,
            ours.fortune is None,
        )
        return theirs._replace(player=ours.player) if is_better else ours

    def lists(self, judged: Judged) -> list[str]:
        return [judged_in(judged.player, judged.game, has_slips=judged.has_slips)]

    def rank(self, judged: Judged) -> int:
        return newest_first(judged.order)


REVIEWS = _Reviews()
SKILL = _Skill(REVIEWS)


def judged_in(player_id: str, game: str, *, has_slips: bool) -> str:
    return f"skill/{player_id}/{game}/{has_slips:d}/"


def seat_name(finished: Finished, seat: int) -> str:
    return f"{finished.id}:{finished.number}:{seat}"


def read_seat_name(value: Any) -> str:
    return ":".join(check.token(part) for part in check.text(value, "its name", 100).split(":"))


def as_figures(rules: AnyRules, worth: float) -> Figures:
    return (0, worth) if rules.is_for_points else (worth, 0)


def write_figures(figures: Figures) -> list[int]:
    """In thousandths."""
    return [round(1000 * figure) for figure in figures]


def read_figures(value: Any) -> Figures:
    chance, points = check.row(value, "a figure", 2)
    check.require(type(chance) is type(points) is int, "a figure")
    check.require(max(abs(chance), abs(points)) <= 10**8, "a figure")
    return chance / 1000, points / 1000
