"""What a player's results in one game come to: their rating, and whom they have beaten."""

from binascii import crc32
from functools import cache
from typing import Any, NamedTuple

from boneyard.core.levels import LEVELS
from boneyard.rating import Rating
from boneyard_web.database import schema as check
from boneyard_web.play import ladder
from boneyard_web.play.contest import GAMES, Result
from boneyard_web.play.rated import (
    LEVELLERS,
    Unrated,
    conditions_of,
    edge_in,
    encounter_of,
    share_of,
    why_unrated,
)

RECENT = 60  # matches, for the graph
_MOST = 10**9


class Climb(NamedTuple):
    rating: Rating = Rating()
    rated: int = 0  # matches
    latest: str = ""  # the id of the last of those
    trail: tuple[int, ...] = (Rating().shown,)  # before the recent ones, and after each
    helped: int = 0  # matches that a hint or an undo left unrated
    helped_losses: int = 0
    beaten: tuple[str, ...] = ()  # levels

    def after(self, result: Result, match_id: str) -> "Climb":
        if (conditions := conditions_of(result)) is None:
            return self
        climb = self
        if share_of(result, conditions) == 1 and not conditions.assisted:
            # A team stands for its weaker seat.
            beaten = {*self.beaten, *(min(side, key=LEVELS.index) for side in conditions.rivals)}
            climb = self._replace(beaten=tuple(level for level in LEVELS if level in beaten))
        why = why_unrated(GAMES[result.game], conditions.target, assisted=conditions.assisted)
        if why is Unrated.HELPED:
            losses = self.helped_losses + (result.verdict == "lost")
            return self._replace(helped=self.helped + 1, helped_losses=losses)
        if why:
            return climb
        rating = self.rating.after(encounter_of(result, conditions))
        trail = (*self.trail[-RECENT:], rating.shown)
        return climb._replace(rating=rating, rated=self.rated + 1, latest=match_id, trail=trail)


@cache
def scale() -> int:
    """A digest of what ratings are measured against, which any release may change."""
    usual = [(g, r.players, r.target, f"{edge_in(g, r.target, 4):.3f}") for g, r in GAMES.items()]
    strengths = [ladder.strength(game, level) for game in GAMES for level in LEVELS]
    return crc32(repr((usual, strengths, LEVELLERS)).encode())


def read_climb(value: Any) -> Climb:
    rating, rated, latest, trail, helped, losses, beaten = check.row(value, "a rating", 7)
    figures = check.row(rating, "a rating", 3)
    check.require(all(type(each) is float and abs(each) < _MOST for each in figures), "a rating")
    check.require(min(figures[1:]) > 0, "a rating")
    check.require(type(trail) is list and set(map(type, trail)) == {int}, "a rating's trail")
    check.require(len(trail) == min(check.whole(rated, "a count", 0, _MOST), RECENT) + 1, "a count")
    return Climb(
        Rating(*figures),
        rated,
        check.text(latest, "the id", 64),
        tuple(trail),
        check.whole(helped, "a count", 0, _MOST),
        check.whole(losses, "a count", 0, _MOST),
        check.each(beaten, "the levels", lambda level: check.token(level, "a level")),
    )
