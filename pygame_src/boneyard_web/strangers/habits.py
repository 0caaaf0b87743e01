"""How this browser plays strangers, as it is stored."""

from typing import Any, NamedTuple

from boneyard.core.phrases import phrase
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind, Race
from boneyard_web.database.schema import Document
from boneyard_web.database.store import Store
from boneyard_web.friends.terms import read_digits
from boneyard_web.strangers.calls import TARGETS

_NAME = "browser"


class Habits(NamedTuple):
    games: tuple[str, ...] = tuple(TARGETS)  # to wait for
    is_muted: bool = False
    # While it waits. After a reload its new calls then take the place of its old ones.
    ticket: str = ""
    tab: str = ""  # the one that is waiting, since two could start two games


class _Habits(Kind[Habits]):
    name, title, race = "strangers", phrase("How this browser plays strangers"), Race.LAST

    def name_of(self, _habits: Habits) -> str:
        return _NAME

    def read(self, document: Document) -> Habits:
        get = document.get
        games = check.each(get("games"), "the games", check.token, 64)
        return Habits(
            tuple(game for game in TARGETS if game in games),
            check.flag(get("is_muted"), "'is_muted'"),
            *(
                "" if get(name) == "" else read_digits(get(name), name)
                for name in ("ticket", "tab")
            ),
        )

    def as_restored(self, known: Habits) -> Habits:
        return known._replace(ticket="", tab="")


HABITS = _Habits()


def habits(store: Store) -> Habits:
    return store.get(HABITS, _NAME) or Habits()


def change_habits(store: Store, **changes: Any) -> None:
    store.put(HABITS, habits(store)._replace(**changes))
