"""Data that could not be read, kept until the player has decided what to do with it."""

from typing import NamedTuple

from boneyard.core.phrases import Phrase, phrase
from boneyard_web.play.contest import GAMES
from boneyard_web.storage import schema as check
from boneyard_web.storage.store import QUARANTINE, Store

_KINDS = {
    "saved": phrase("A saved game"),
    "game": phrase("A saved game"),
    "results": phrase("Some results"),
    "history": phrase("A finished game"),
    "round": phrase("A finished game"),
    "settings": phrase("Some settings"),
    "appearance": phrase("Some settings"),
    "choices": phrase("The choices for a new game"),
    "setup": phrase("The choices for a new game"),
    "arrangement": phrase("The order of a hand"),
    "players": phrase("The list of players"),
    "player": phrase("A player's name"),
    "table": phrase("A table with friends"),
    "versus": phrase("The result of a game with friends"),
    "identity": phrase("What friends know this browser by"),
    "daily": phrase("A daily deal"),
    "solved": phrase("The list of solved puzzles"),
    "mistake": phrase("A mistake to try again"),
    "skill": phrase("The figures of a review"),
    "draft": phrase("A draft of a message"),
    "message": phrase("A message"),
    "board": phrase("The message board's settings"),
}
_KINDS_OF_A_GAME = {
    **dict.fromkeys(["saved", "game"], phrase("A saved game of {game}")),
    **dict.fromkeys(["choices", "setup"], phrase("The choices for a new game of {game}")),
}


class Quarantined(NamedTuple):
    key: str  # where it was found
    cause: str
    text: str

    @property
    def what(self) -> Phrase:
        kind, game, *_ = f"{self.key}:".split(":")
        if kind in _KINDS_OF_A_GAME and game in GAMES:
            return _KINDS_OF_A_GAME[kind].given(game=GAMES[game].title)
        return _KINDS.get(kind, phrase("Some data"))


def everything_quarantined(store: Store) -> list[Quarantined]:
    return [_read(key, store.get(key) or "") for key in store.keys(QUARANTINE)]


def discard_all(store: Store) -> None:
    for key in store.keys(QUARANTINE):
        item = _read(key, store.get(key) or "")
        if store.get(item.key) == item.text:  # newer data was left in its place too
            store.discard(item.key)
        store.discard(key)


def _read(key: str, source: str) -> Quarantined:
    try:
        get = check.read_document(source).get
        return Quarantined(
            *(check.text(get(name), name, len(source)) for name in Quarantined._fields)
        )
    except ValueError as fault:
        return Quarantined(key, str(fault), source)
