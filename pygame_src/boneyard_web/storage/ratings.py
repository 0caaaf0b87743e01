"""Each player's rating in each game, as screens ask for it. All of it is at hand."""

from boneyard.rating import Rating
from boneyard_web.storage.climb import Climb
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.markup import Node, el
from boneyard_web.ui.names import GUEST
from boneyard_web.ui.text import _

__all__ = ["Rating", "climb_in", "rating_in", "rating_in_words", "rating_mark"]


def climb_in(saves: Saves, game: str, player: str) -> Climb:
    return saves.household.score(player or GUEST).climbs.get(game, Climb())


def rating_in(saves: Saves, game: str, player: str) -> Rating | None:
    """None until they have finished a rated match."""
    climb = climb_in(saves, game, player)
    return climb.rating if climb.rated else None


def rating_in_words(rating: Rating) -> str:
    """For a label, or to be read aloud: "1662, provisional"."""
    figure = str(rating.shown)
    return _("{rating}, provisional", rating=figure) if rating.is_provisional else figure


def rating_mark(rating: Rating) -> Node:
    """It shows "1662?" while it is provisional, and a screen reader hears it in words."""
    if not rating.is_provisional:
        return el("span.rating", str(rating.shown))
    seen = el("span", f"{rating.shown}?", aria_hidden="true")
    return el("span.rating", seen, el("span.hidden", rating_in_words(rating)))
