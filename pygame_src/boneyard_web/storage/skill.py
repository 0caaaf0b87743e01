"""What the coach made of each round that it has gone through, for the trend."""

from typing import Any, NamedTuple

from boneyard.core.levels import LEVELS
from boneyard.core.rules import AnyRules
from boneyard_web.storage import schema as check
from boneyard_web.storage.options import read_name
from boneyard_web.storage.saves import Saves
from boneyard_web.ui.names import same

KIND = "skill:"
MAX_ROUNDS = 1000  # for the whole device

Figures = tuple[float, float]  # a chance, and points; a game goes by one of the two


class Judged(NamedTuple):
    """One seat's play in one round."""

    player: str  # an id
    game: str
    choices: int
    given_away: Figures
    levels: tuple[Figures, ...]  # what each level would have given away at the same choices
    luck: Figures
    has_slips: bool = False  # as earlier releases judged: every lag counted, however unsure


def as_figures(rules: AnyRules, worth: float) -> Figures:
    return (0, worth) if rules.is_for_points else (worth, 0)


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
        check.flag(get("has_slips", True), "'has_slips'"),
    )


def write_figures(figures: Figures) -> list[int]:
    """In thousandths."""
    return [round(1000 * figure) for figure in figures]


def read_figures(value: Any) -> Figures:
    stored = check.row(value, "a figure", 2)
    chance, points = (check.whole(each, "a figure", -(10**8), 10**8) / 1000 for each in stored)
    return chance, points


def keep(saves: Saves, rounds: dict[str, Judged]) -> None:
    """Store those that are not there yet, or only with slips. The oldest make way."""
    store = saves.store
    for key in store.make_room(store.keys(KIND), rounds, MAX_ROUNDS, read_judged):
        store.put(key, write_judged(rounds[key]))
    for key in (key for key, judged in rounds.items() if not judged.has_slips):
        if (known := store.read(key, read_judged)) and known.has_slips:
            store.put(key, write_judged(rounds[key]))


def up_to_date(saves: Saves) -> set[str]:
    """The keys of the rounds that need not be gone through again."""
    stored = saves.store.read_all(KIND, read_judged)
    return {key for key, judged in stored.items() if not judged.has_slips}


def judged_of(saves: Saves, player: str) -> list[Judged]:
    """Oldest first."""
    stored = saves.store.read_all(KIND, read_judged).values()
    return [each for each in stored if same(saves.roster.name(each.player), player)]
