"""How each match against friends ended, and the running scores that come of that."""

from collections import Counter
from typing import Any, NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Owned, Summary, newest_first
from boneyard_web.database.schema import Document
from boneyard_web.play.contest import VERDICTS
from boneyard_web.storage.players import read_id
from boneyard_web.storage.saves import Saves

_VERDICTS = (*VERDICTS, "partners")


class Meeting(NamedTuple):
    """With one friend, in one match."""

    person: str
    name: str
    verdict: str


class Versus(NamedTuple):
    match: str  # the table's id, and the match's number
    when: int
    player: str  # an id
    game: str
    meetings: tuple[Meeting, ...]


class Rival(NamedTuple):
    name: str  # the last that they gave
    verdicts: Counter[str]


class Rivalries(NamedTuple):
    player: str
    latest: int  # the time of the last match
    rivals: dict[str, Rival]  # by id, so two of one name stay two, and one who changes stays one


class _Rivalries(Summary[Rivalries, Versus]):
    name = "rivals"

    def empty(self, player: str) -> Rivalries:
        return Rivalries(player, 0, {})

    def after(self, rivalries: Rivalries, versus: Versus) -> Rivalries:
        rivals = dict(rivalries.rivals)
        for person, name, verdict in versus.meetings:
            before = rivals.get(person, Rival("", Counter()))
            rivals[person] = Rival(name or before.name, before.verdicts + Counter([verdict]))
        return Rivalries(rivalries.player, versus.when, rivals)

    def can_take(self, rivalries: Rivalries, versus: Versus) -> bool:
        return versus.when >= rivalries.latest

    def read(self, document: Document) -> Rivalries:
        get = document.get
        stored = check.mapping(get("rivals"), "the friends").items()
        rivals = {person: _read_rival(rival) for person, rival in stored}
        return Rivalries(read_id(get("player")), check.moment(get("latest")), rivals)


class _Matches(Owned[Versus]):
    name, title = "versus", phrase("The result of a game with friends")

    def name_of(self, versus: Versus) -> str:
        return f"{versus.player}:{versus.match}"

    def read(self, document: Document) -> Versus:
        get = document.get
        return Versus(
            check.token(get("match"), "the match"),
            check.moment(get("when")),
            read_id(get("player")),
            check.token(get("game"), "the game"),
            check.each(get("meetings"), "the friends", _read_meeting, 16),
        )

    def is_at_hand(self, _versus: Versus) -> bool:
        return False

    def rank(self, versus: Versus) -> int:
        return newest_first(versus.when)


RIVALRIES = _Rivalries()
MATCHES = _Matches(RIVALRIES)


def rivals_of(saves: Saves, player: str) -> dict[str, Rival]:
    return saves.store.summary(RIVALRIES, saves.roster.find(player)).rivals


def _read_meeting(value: Any) -> Meeting:
    person, name, verdict = check.row(value, "a friend", 3)
    return Meeting(
        check.token(person), check.read_name(name), check.one_of(verdict, "a verdict", _VERDICTS)
    )


def _read_rival(value: Any) -> Rival:
    name, verdicts = check.row(value, "a friend", 2)
    counts = check.mapping(verdicts, "the verdicts").items()
    return Rival(check.read_name(name), Counter({v: check.whole(n, "a count") for v, n in counts}))
