"""The options as they stand, and who is playing."""

from typing import Any

from boneyard_web.storage.options import FIELDS, THEME, read_options, write_options
from boneyard_web.storage.players import Players
from boneyard_web.storage.store import Store
from boneyard_web.ui.names import GUEST, REMOVED, same
from boneyard_web.ui.options import Options


class Preferences:
    def __init__(self, store: Store, roster: Players) -> None:
        self._store, self._roster = store, roster
        self._options: Options | None = None

    def refresh(self) -> None:
        self._options = None

    @property
    def player(self) -> str:
        return self.options.player

    @property
    def options(self) -> Options:
        if self._options is None:
            stored = self._stored_options()
            player = self._roster.name(stored.player)
            self._options = stored._replace(player="" if player in (GUEST, REMOVED) else player)
        return self._options

    def change(self, **changes: Any) -> None:
        if "player" in changes:
            self._roster.enrol([name := changes["player"]])
            changes["player"] = "" if same(name, GUEST) else self._roster.id(name)
        # Read afresh, since another tab may just have changed some other option.
        options = self._stored_options()._replace(**changes)
        for key, names in FIELDS.items():
            if changes.keys() & names:
                self._store.put(key, write_options(key, options))
        self._store.put(THEME, None if options.theme == "system" else options.theme)
        self._options = None

    def learn(self, lesson: str) -> None:
        if lesson not in (learned := self.options.learned):
            self.change(learned=learned | {lesson})

    def _stored_options(self) -> Options:
        options = Options()
        for key in FIELDS:
            if (text := self._store.get(key)) is not None:
                options, fault = read_options(key, text, options)
                if fault:
                    self._store.reject(key, fault, write_options(key, options))
        return options
