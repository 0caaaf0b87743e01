"""What the coach made of each round that it has gone through, for the trend."""

from typing import Any, NamedTuple

from boneyard.core.levels import LEVELS
from boneyard_web.storage import schema as check
from boneyard_web.storage.options import read_name
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import same

KIND = "skill:"
MAX_ROUNDS = 1000  # for the whole device

Figures = tuple[float, float]  # a chance, and points


class Judged(NamedTuple):
    """One seat's play in one round."""

    player: str  # an id
    game: str
    choices: int
    given_away: Figures
    levels: tuple[Figures, ...]  # what each level would have given away at the same choices
    luck: Figures


def key_for(history_key: str, seat: int) -> str:
    return f"{KIND}{history_key.partition(':')[2]}:{seat}"


def write_judged(judged: Judged) -> str:
    return check.write_document(
        **judged._asdict()
        | {"given_away": write_figures(judged.given_away), "luck": write_figures(judged.luck)}
        | {"levels": list(map(write_figures, judged.levels))}
    )


def read_judged(text: str) -> Judged:
    get = check.read_document(text).get
    levels = check.each(get("levels"), "the levels", read_figures)
    check.require(len(levels) == len(LEVELS), "the levels")
    return Judged(
        read_name(get("player")),
        check.token(get("game"), "the game"),
        check.whole(get("choices"), "the choices", 0),
        read_figures(get("given_away")),
        levels,
        read_figures(get("luck")),
    )


def write_figures(figures: Figures) -> list[int]:
    """In thousandths."""
    return [round(1000 * figure) for figure in figures]


def read_figures(value: Any) -> Figures:
    stored = check.row(value, "a figure", 2)
    chance, points = (check.whole(each, "a figure", -(10**8), 10**8) / 1000 for each in stored)
    return chance, points


def keep(saves: Saves, rounds: dict[str, Judged]) -> None:
    """Store those that are not there yet. The oldest make way."""
    store = saves.store
    for key in store.make_room(store.keys(KIND), rounds, MAX_ROUNDS, read_judged):
        store.put(key, write_judged(rounds[key]))


def judged_of(saves: Saves, player: str) -> list[Judged]:
    """Oldest first."""
    stored = saves.store.read_all(KIND, read_judged).values()
    return [each for each in stored if same(saves.roster.name(each.player), player)]
