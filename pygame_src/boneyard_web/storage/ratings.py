"""Each player's rating in each game, as screens ask for it. All of it is at hand."""

from boneyard.rating import Rating
from boneyard_web.storage.climb import Climb
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import GUEST


def climb_in(saves: Saves, game: str, player: str) -> Climb:
    return saves.household.score(player or GUEST).climbs.get(game, Climb())


def rating_in(saves: Saves, game: str, player: str) -> Rating | None:
    """None until they have finished a rated match."""
    climb = climb_in(saves, game, player)
    return climb.rating if climb.rated else None
