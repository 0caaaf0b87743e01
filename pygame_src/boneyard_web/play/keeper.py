"""Where a contest is kept, and where the events come from that are not made at this table."""

from collections.abc import Callable
from enum import Enum, auto

from boneyard_web.play.contest import Contest
from boneyard_web.play.events import Event
from boneyard_web.ports import Cancel


class Autoplay(Enum):
    """The moves that the dealer makes by itself. Any others reach it through the log."""

    NOTHING = auto()
    SCRIPTED = auto()  # nothing, and the player's own moves come through the log too
    DRAWS = auto()  # and passes, for a player who has asked for that, or at a dead end
    ALL = auto()


class Keeper:
    """This one keeps its contest in memory only."""

    autoplay = Autoplay.ALL
    seed: int | None = None  # with one, the computers answer the same moves alike on any device

    def __init__(self, contest: Contest) -> None:
        self.contest = contest

    def add(self, event: Event) -> bool:
        """False, with nothing kept, if the contest is known to have moved on elsewhere."""
        return self.keep(self.contest.after(event))

    def keep(self, contest: Contest) -> bool:
        """As `add`, for a contest that takes the present one's place."""
        self.contest = contest
        return True

    def when_kept(self, then: Callable[[], object]) -> Cancel:
        """Call `then` once the contest is safely stored, or the page can say that it is not."""
        then()
        return tuple

    def reread(self) -> bool:
        """Take in what other tabs have stored. False if nothing comes that way."""
        return False
