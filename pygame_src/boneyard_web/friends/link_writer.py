"""The links that one table gives out, each with as much of the game as its reader may need."""

from boneyard_web.friends import links
from boneyard_web.friends.events import ROLL
from boneyard_web.friends.message import Message, batches
from boneyard_web.friends.place import Place


class LinkWriter:
    def __init__(self, site: str, secret: bytes) -> None:
        self._site, self._secret = site, secret
        self.is_asked = False  # the last link that came wanted the whole game
        self._last: tuple[object, str] = (None, self.address)

    @property
    def address(self) -> str:
        """With no game, which must then come from a relay."""
        return self._written(None)

    def link(self, place: Place | None, *, is_asking: bool) -> str:
        """With the roll, and all that anybody at the table may lack."""
        if place is None or (place.table.old and not place.table.log.ids):  # nothing is signed
            return self.address
        if (basis := (place, self.is_asked, is_asking)) != self._last[0]:
            lacked = {event.id for event in place.lacked()}
            is_whole = self.is_asked or not (place.is_kept and place.table.is_dealt)
            events = (e for e in place.table.log if is_whole or e.book == ROLL or e.id in lacked)
            game = place.message(next(batches(events, links.ROOM)))
            self._last = basis, self._written(game._replace(is_asking=is_asking))
        return self._last[1]

    def private_link(self, place: Place, *, with_game: bool) -> str:
        game = place.message(next(batches(place.table.log, links.ROOM))) if with_game else None
        return self._written(game, place.key)

    def _written(self, game: Message | None, key: bytes = b"") -> str:
        return f"{self._site}#{links.table_route(self._secret, game, key)}"
