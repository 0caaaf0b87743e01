"""What has been set aside, as the player is told of it, and discarding it."""

from boneyard.core.phrases import Phrase, phrase
from boneyard_web.belongings.kinds import KINDS
from boneyard_web.database.aside import ASIDES, SetAside
from boneyard_web.database.store import Store
from boneyard_web.play.contest import GAMES

# What is set aside keeps the key that it had, in whichever release.
_SYNONYMS = {
    "game": "saved",
    "setup": "choices",
    "results": "result",
    "history": "round",
    "settings": "option",
    "appearance": "option",
    "players": "player",
}
_OF_A_GAME = {
    "saved": phrase("A saved game of {game}"),
    "choices": phrase("The choices for a new game of {game}"),
}


def what_is(aside: SetAside) -> Phrase:
    kind, game, *_ = f"{aside.key}:".split(":")
    kind = _SYNONYMS.get(kind, kind)
    if kind in _OF_A_GAME and game in GAMES:
        return _OF_A_GAME[kind].given(game=GAMES[game].title)
    return KINDS.get(kind, ASIDES).title


async def discard_all(store: Store) -> None:
    """Newer data was left in its place too."""
    asides = store.all(ASIDES)
    found = {(aside.key, aside.text) for aside in asides}
    originals = await store.read([aside.key for aside in asides])
    keys = [row.key for row in originals if (row.key, row.text) in found]
    store.discard([*keys, *map(ASIDES.key, store.names(ASIDES))])
