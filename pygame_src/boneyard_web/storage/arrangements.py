"""The order that a player has put their tiles in. It lasts for one deal."""

from collections.abc import Sequence
from typing import NamedTuple

from boneyard.core.phrases import phrase
from boneyard.core.tiles import Tile
from boneyard_web.database import schema as check
from boneyard_web.database.kind import Kind, Race
from boneyard_web.database.schema import Document
from boneyard_web.database.store import Store
from boneyard_web.play.contest import slug
from boneyard_web.play.snapshot import Snapshot


class Arrangement(NamedTuple):
    game: str
    seat: int
    deal: str  # its fingerprint
    tiles: tuple[Tile, ...]


class _Arrangements(Kind[Arrangement]):
    name, title, race = "arrangement", phrase("The order of a hand"), Race.LAST
    is_backed_up = False

    def name_of(self, arrangement: Arrangement) -> str:
        return f"{arrangement.game}:{arrangement.seat}"

    def read(self, document: Document) -> Arrangement:
        def tile(numbers: object) -> Tile:
            return check.each(numbers, "a tile", lambda number: check.whole(number, "a tile"))

        get = document.get
        return Arrangement(
            check.token(get("game"), "the game"),
            check.whole(get("seat"), "the seat", 0),
            check.token(get("deal"), "the deal"),
            check.each(get("tiles"), "the tiles", tile),
        )


ARRANGEMENTS = _Arrangements()


def load_arrangement(store: Store, game: Snapshot) -> tuple[Tile, ...]:
    name = ARRANGEMENTS.name_of(_arranged(game, ()))
    stored = None if game.is_covered else store.get(ARRANGEMENTS, name)
    return stored.tiles if stored and stored.deal == game.fingerprint else ()


def save_arrangement(store: Store, game: Snapshot, tiles: Sequence[Tile]) -> None:
    if not game.is_practice:
        store.put(ARRANGEMENTS, _arranged(game, tiles))


def _arranged(game: Snapshot, tiles: Sequence[Tile]) -> Arrangement:
    return Arrangement(slug(game.view.rules), game.view.seat, game.fingerprint, tuple(tiles))
