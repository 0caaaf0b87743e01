"""What the screens ask of storage."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from boneyard_web.host import Host
from boneyard_web.settings import Settings
from boneyard_web.sitting import GAMES, GUEST, Setup, Sitting, slug
from boneyard_web.storage import preferences, slots
from boneyard_web.storage.ledger import Ledger
from boneyard_web.storage.preferences import PLAYERS, SETTINGS, THEME
from boneyard_web.storage.shelf import Shelf
from boneyard_web.storage.slots import Slot


class Saves:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.shelf = Shelf(host.storage)
        self.revision = 0  # changes whenever what others have read from the shelf may be stale
        self._ledger = Ledger(self.shelf)
        self._ledger_is_current = False
        self._settings: Settings | None = None
        self._slots: dict[str, Slot | None] = {}
        # Each slot as this tab last loaded or saved it, and the game that it held.
        self._seen: dict[str, tuple[str | None, Sitting | None]] = {}

    def refresh(self) -> None:
        self.shelf.refresh()
        self.revision += 1
        self._ledger_is_current = False
        self._settings = None
        self._slots.clear()

    def now(self) -> int:
        return int(self._host.now() * 1000)

    @property
    def trouble(self) -> str | None:
        cause = self.shelf.trouble
        return cause and f"Cannot save: {cause}."

    @property
    def set_aside(self) -> bool:
        return self.shelf.has_aside

    @property
    def settings(self) -> Settings:
        if self._settings is None:
            text = self.shelf.get(SETTINGS)
            sound, fault = (Settings(), None) if text is None else preferences.read_settings(text)
            if fault:
                self.shelf.reject(SETTINGS, fault, preferences.write_settings(sound))
            self._settings = sound
        return self._settings

    def change_settings(self, **changes: Any) -> None:
        self._settings = None  # another tab may just have changed some other setting
        self._settings = settings = self.settings._replace(**changes)
        self.shelf.put(SETTINGS, preferences.write_settings(settings))
        self.shelf.put(THEME, None if settings.theme == "system" else settings.theme)
        if "player" in changes:
            self.add_players([settings.player])

    def setup(self, game: str) -> Setup | None:
        return self.shelf.read(slots.SETUP + game, partial(slots.read_setup, game))

    def remember_setup(self, game: str, setup: Setup) -> None:
        self.setup(game)  # sets aside what cannot be read
        self.shelf.put(slots.SETUP + game, slots.write_setup(setup))
        self.add_players(seat.name for seat in setup.seats if seat.level is None)

    def players(self) -> list[str]:
        """All who have given a name. The guest is not among them."""
        names = {*self._added_players(), *self.ledger.players, self.settings.player}
        return sorted(names - {"", GUEST}, key=lambda name: (name.casefold(), name))

    def add_players(self, names: Iterable[str]) -> None:
        known = self._added_players()
        if new := set(names) - {"", GUEST, *known}:
            self.shelf.put(PLAYERS, preferences.write_players({*known, *new}))

    def remove_player(self, name: str) -> None:
        """A name that has a result stays among the players all the same."""
        self.shelf.put(PLAYERS, preferences.write_players(set(self._added_players()) - {name}))
        if self.settings.player == name:
            self.change_settings(player="")

    @property
    def ledger(self) -> Ledger:
        if not self._ledger_is_current:
            self._ledger_is_current = True
            self._ledger.catch_up()
            # The page may have closed between storing a last move and booking its result.
            endings = [slot.ending for slot in map(self.slot, GAMES) if slot and slot.ending]
            if unbooked := [ending for ending in endings if ending.id not in self._ledger]:
                self._ledger.book(unbooked)
        return self._ledger

    def hi_score(self, player: str) -> int:
        return self.ledger.hi_scores[player]

    def slot(self, game: str) -> Slot | None:
        if game not in self._slots:
            self._slots[game] = self.shelf.read(slots.KIND + game, slots.read_slot)
        return self._slots[game]

    def is_waiting(self, game: str) -> bool:
        slot = self.slot(game)
        # With storage nearly full, a game's result may have been stored but not its last moves.
        return slot is not None and slot.ending is None and slot.id not in self.ledger

    def load(self, game: str) -> Sitting | None:
        text = self.shelf.get(key := slots.KIND + game)
        if game not in self._seen or self._seen[game][0] != text:
            slot, sitting = self.shelf.read(key, partial(slots.replay, game)) or (None, None)
            self._slots[game], self._seen[game] = slot, (text, sitting)
            if slot and sitting:
                self._book(slot, sitting)
        sitting = self._seen[game][1]
        return sitting if sitting and (sitting.is_over or sitting.id not in self.ledger) else None

    def save(self, sitting: Sitting) -> bool:
        """False, with nothing written, if another tab has changed this game's slot."""
        game = slug(sitting.rules)
        if game not in self._seen and self.load(game) and self.is_waiting(game):
            del self._seen[game]
            return False
        if self.shelf.get(slots.KIND + game) not in (self._seen[game][0], None):
            return False
        self._slots[game] = slot = Slot.of(sitting, self.now())
        text = slots.write_slot(slot)
        self._seen[game] = text, sitting
        self.shelf.put(slots.KIND + game, text)
        self._book(slot, sitting)
        return True

    def _book(self, slot: Slot, sitting: Sitting) -> None:
        """Doing this twice changes nothing, so a load finishes what a save could not."""
        if slot.ending:
            self._ledger.book([slot.ending])
        if sitting.round.outcome:
            from boneyard_web.storage.history import Finished, remember

            remember(self.shelf, [Finished.of(sitting, slot.when)])

    def _added_players(self) -> tuple[str, ...]:
        return self.shelf.read(PLAYERS, preferences.read_players) or ()
