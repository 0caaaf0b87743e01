"""Data that could not be read, kept until the player has decided what to do with it."""

from typing import NamedTuple

from boneyard_web.play.contest import GAMES
from boneyard_web.storage import schema as check
from boneyard_web.storage.store import ASIDE, Store

_KINDS = {
    "saved": "A saved game",
    "game": "A saved game",
    "results": "Some results",
    "history": "A finished game",
    "settings": "Some settings",
    "choices": "The choices for a new game",
    "setup": "The choices for a new game",
    "players": "The list of players",
    "player": "A player's name",
    "draft": "A draft of a message",
    "message": "A message",
    "board": "The message board's settings",
}


class Aside(NamedTuple):
    key: str  # where it was found
    cause: str
    text: str

    @property
    def what(self) -> str:
        kind, game, *_ = f"{self.key}:".split(":")
        of = f" of {GAMES[game].title}" if game in GAMES else ""
        return _KINDS.get(kind, "Some data") + of


def everything_aside(store: Store) -> list[Aside]:
    return [_read(key, store.get(key) or "") for key in store.keys(ASIDE)]


def discard_all(store: Store) -> None:
    for key in store.keys(ASIDE):
        aside = _read(key, store.get(key) or "")
        if store.get(aside.key) == aside.text:  # newer data was left in its place too
            store.discard(aside.key)
        store.discard(key)


def _read(key: str, source: str) -> Aside:
    try:
        get = check.read_document(source).get
        return Aside(*(check.text(get(name), name, len(source)) for name in Aside._fields))
    except ValueError as fault:
        return Aside(key, str(fault), source)
