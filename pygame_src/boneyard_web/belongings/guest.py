"""Whether the guest is somebody yet."""

from boneyard_web.daily.attempts import days_of
from boneyard_web.play.contest import GAMES
from boneyard_web.storage.history import CAREERS
from boneyard_web.storage.saves import Saves
from boneyard_web.storage.solved import solved_by
from boneyard_web.ui.names import GUEST


def guest_has_played(saves: Saves) -> bool:
    return bool(
        saves.household.score(GUEST).played
        or any(saved.moved for game in GAMES for saved in saves.games.of(game, GUEST))
        or saves.store.summary(CAREERS, saves.roster.find(GUEST)).games
        or days_of(saves, GUEST).tried
        or solved_by(saves, GUEST)
    )


def guest_has_anything(saves: Saves) -> bool:
    """A deal counts too."""
    return any(saves.games.waiting(game, GUEST) for game in GAMES) or guest_has_played(saves)
