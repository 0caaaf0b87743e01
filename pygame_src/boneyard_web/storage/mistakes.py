"""A player's own mistakes, which come back as puzzles until they are solved."""

from typing import NamedTuple

from boneyard_web.storage import schema as check
from boneyard_web.storage.options import read_name
from boneyard_web.storage.saved_game import read_record_text
from boneyard_web.storage.saves import Saves
from boneyard_web.storage.skill import Figures, read_figures, write_figures
from boneyard_web.ui.names import same

KIND = "mistake:"
MAX_MISTAKES = 100  # for the whole device


class Mistake(NamedTuple):
    player: str  # an id
    record: str  # up to the moment of the choice
    answers: tuple[str, ...]  # the best move, and then any that is as good
    best: Figures
    made: Figures
    is_solved: bool = False


def write_mistake(mistake: Mistake) -> str:
    figures = {"best": write_figures(mistake.best), "made": write_figures(mistake.made)}
    return check.write_document(**mistake._asdict() | figures)


def read_mistake(text: str) -> Mistake:
    get = check.read_document(text).get
    answers = check.each(get("answers"), "the answers", lambda m: check.text(m, "a move", 24))
    check.require(bool(answers), "an answer")
    return Mistake(
        read_name(get("player")),
        read_record_text(get("record")),
        answers,
        read_figures(get("best")),
        read_figures(get("made")),
        check.flag(get("is_solved"), "'is_solved'"),
    )


def keep(saves: Saves, mistakes: dict[str, Mistake]) -> None:
    """The oldest make way, and one that has been solved stays solved."""
    store = saves.store
    for key in store.make_room(store.keys(KIND), mistakes, MAX_MISTAKES, read_mistake):
        store.put(key, write_mistake(mistakes[key]))
    for key in (key for key, mistake in mistakes.items() if mistake.is_solved):
        if known := store.read(key, read_mistake):
            store.put(key, write_mistake(known._replace(is_solved=True)))


def unsolved(saves: Saves, player: str) -> dict[str, Mistake]:
    """By key, oldest first."""
    return {
        key: each
        for key, each in saves.store.read_all(KIND, read_mistake).items()
        if not each.is_solved and same(saves.roster.name(each.player), player)
    }
