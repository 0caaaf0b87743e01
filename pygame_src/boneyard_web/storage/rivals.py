"""How each match against friends ended. The running scores are sums over these."""

from collections import Counter
from typing import Any, NamedTuple

from boneyard_web.play.contest import VERDICTS
from boneyard_web.storage import schema as check
from boneyard_web.storage.options import read_name
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import same

KIND = "versus:"
_VERDICTS = (*VERDICTS, "partners")


class Meeting(NamedTuple):
    """With one friend, in one match."""

    person: str
    name: str
    verdict: str


class Versus(NamedTuple):
    when: int
    player: str  # an id
    game: str
    meetings: tuple[Meeting, ...]


class Rival(NamedTuple):
    name: str  # the last that they gave
    verdicts: Counter[str]


def write_versus(versus: Versus) -> str:
    return check.write_document(**versus._asdict())


def read_versus(text: str) -> Versus:
    get = check.read_document(text).get
    return Versus(
        check.moment(get("when")),
        read_name(get("player")),
        check.token(get("game"), "the game"),
        check.each(get("meetings"), "the friends", _read_meeting, 16),
    )


def rivals_of(saves: Saves, player: str) -> dict[str, Rival]:
    """By their ids, so that two of one name stay two, and one who changes name stays one."""
    stored = saves.store.read_all(KIND, read_versus).values()
    played = (each for each in sorted(stored) if same(saves.roster.name(each.player), player))
    found: dict[str, Rival] = {}
    for person, name, verdict in (meeting for each in played for meeting in each.meetings):
        before = found.get(person, Rival("", Counter()))
        found[person] = Rival(name or before.name, before.verdicts + Counter([verdict]))
    return found


def _read_meeting(value: Any) -> Meeting:
    person, name, verdict = check.row(value, "a friend", 3)
    return Meeting(
        check.token(person), read_name(name), check.one_of(verdict, "a verdict", _VERDICTS)
    )
