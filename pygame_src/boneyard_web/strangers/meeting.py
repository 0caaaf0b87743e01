"""Two who have named each other go to a table that nobody else can find."""

from boneyard_web.friends import deeds, joining
from boneyard_web.friends.events import Paired, Sat, id_of
from boneyard_web.friends.identity import new_id
from boneyard_web.friends.place import Place
from boneyard_web.friends.roll import secret_for
from boneyard_web.friends.table import SharedTable
from boneyard_web.friends.tables import Tables
from boneyard_web.friends.terms import Terms, table_id
from boneyard_web.sealing.arithmetic import digest
from boneyard_web.storage.saves import Saves
from boneyard_web.strangers.calls import TARGETS, Call, game_for
from boneyard_web.strangers.habits import habits

CONFIRM_MS = 20_000
_SEATING_MS = 14_000
_START_MS = 6_000  # more for a guest who has sat down, so that it is the host who gives up first


class Meeting:
    def __init__(
        self, tables: Tables, saves: Saves, key: bytes, calls: tuple[Call, Call], shared: bytes
    ) -> None:
        """`key` is private, the first call is this device's, and only the two know `shared`."""
        self._tables, self._saves, self._key = tables, saves, key
        self._own, self.theirs = calls
        host, self._guest = sorted(call.key for call in calls)
        salt = digest("strangers", shared).hex()[:32]
        self._secret = secret_for(host, salt)
        self.game = game = game_for(*calls) or ""
        self._terms = Terms(table_id(self._secret), game, 2, TARGETS[game], (), id_of(host), salt)
        self._is_slow = any(call.must_confirm for call in calls)
        self.is_confirmed = not self._is_slow
        self.opened = tables.at(self._secret)
        tables.awaited.append(self.opened)

    @property
    def patience(self) -> int:
        """In milliseconds from its start."""
        if not self.is_confirmed:
            return CONFIRM_MS
        has_sat = self._own.key == self._guest and self._is_seated
        return CONFIRM_MS * self._is_slow + _SEATING_MS + _START_MS * has_sat

    @property
    def has_begun(self) -> bool:
        return bool(self._is_seated and self.opened.place and self.opened.place.table.is_dealt)

    def go_on(self) -> None:
        """To sit down is to confirm. The name and the id given there are nobody's."""
        opened, saves = self.opened, self._saves
        if self._is_seated or not self.is_confirmed:
            return
        is_muted = habits(saves.store).is_muted
        if self._own.key != self._guest:
            place = Place(
                self._secret, SharedTable(own=self._own.key), self._key, is_muted=is_muted
            )
            self._tables.found(place, Paired(self._terms, self._guest), Sat(1, new_id(), ""))
            saves.store.when_saved(opened.courier.refill)
        elif opened.place and self._is_as_agreed(opened.place.table):
            place = joining.owned(saves, opened.place)._replace(is_muted=is_muted)
            opened.note(lambda _place: opened.with_key(place, self._key))
            opened.act(lambda table: deeds.sit(table, new_id(), ""))

    def end(self) -> None:
        if not self.has_begun:
            self.opened.drop()
        self._tables.awaited.remove(self.opened)

    @property
    def _is_seated(self) -> bool:
        return bool(self.opened.place and self.opened.place.me)

    def _is_as_agreed(self, table: SharedTable) -> bool:
        return (table.terms, table.roll.paired_with) == (self._terms, self._guest)
