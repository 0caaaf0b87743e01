"""All that is stored, as one file. Restoring one merges it with what is here."""

import codecs
import json
from collections.abc import Callable
from dataclasses import dataclass, field

from boneyard_web.messages import desk, local
from boneyard_web.messages.message import Message, read_message
from boneyard_web.sitting import GAMES
from boneyard_web.storage import documents as check
from boneyard_web.storage import history, ledger, preferences, slots
from boneyard_web.storage.saves import Saves
from boneyard_web.storage.shelf import ASIDE

MAX_BYTES = 10 * 1024 * 1024
MAX_ITEMS = 5000  # several times what a device can come to hold
TOO_BIG = "a backup is at most 10 MB, and this file is larger"

_MARK = "Boneyard backup"


class BackupError(ValueError):
    """A file that cannot be restored at all. Nothing has been changed."""


@dataclass
class Restored:
    results: int = 0
    rounds: int = 0
    games: list[str] = field(default_factory=list)  # unfinished, and now waiting here
    passed_over: list[str] = field(default_factory=list)  # because another is in progress here
    unreadable: int = 0


def write_backup(saves: Saves, kind: str = "") -> str:
    """Everything, or only what is under the keys that start with `kind`."""
    found = {key: saves.shelf.get(key) for key in saves.shelf.keys(kind)}
    items = {key: text for key, text in found.items() if text is not None}
    document = {"kind": _MARK, "format": check.FORMAT, "when": saves.now(), "items": items}
    return json.dumps(document, indent=1) + "\n"


def read_backup(data: bytes) -> dict[str, str]:
    if len(data) > MAX_BYTES:
        raise BackupError(TOO_BIG)
    text = _decode(data)
    if _MARK not in text:
        raise BackupError("this file is not a Boneyard backup")
    try:
        document = check.read_document(text)
        check.require(document.get("kind") == _MARK, "its kind")
        items = check.mapping(document.get("items"), "'items'")
        check.require(len(items) <= MAX_ITEMS, "the number of items")
        for key, item in items.items():
            check.require(len(key) <= 1000 and type(item) is str, f"the item {key[:40]!r}")
    except check.NewerError as fault:
        raise BackupError(f"this backup is from a newer release: {fault}") from fault
    except check.DamagedError as fault:
        raise BackupError(f"this backup is damaged: {fault}") from fault
    return items


def restore(saves: Saves, data: bytes) -> Restored:
    items = read_backup(data)
    saves.refresh()
    merge = _Merge(saves)
    for key, text in items.items():
        merge.take(key, text)
    merge.finish()
    saves.refresh()
    return merge.restored


def _decode(data: bytes) -> str:
    """A backup is written in ASCII, but an editor may have saved it again."""
    encoding = "utf-8-sig"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    return data.decode(encoding, errors="replace").rstrip("\0\x1a \t\r\n")


class _Merge:
    def __init__(self, saves: Saves) -> None:
        self._saves, self._shelf = saves, saves.shelf
        self.restored = Restored()
        self._entries: list[ledger.Entry] = []
        self._rounds: list[history.Finished] = []
        self._messages: list[Message] = []
        self._slots: dict[str, slots.Slot] = {}

    def take(self, key: str, text: str) -> None:
        takers: dict[str, Callable[[str, str], object]] = {
            ledger.KIND: self._take_results,
            history.KIND: lambda _, text: self._rounds.append(history.read_finished(text)),
            local.KIND: lambda _, text: self._messages.append(read_message(text)),
            slots.KIND: self._take_slot,
            slots.SETUP: self._take_setup,
            desk.KIND: self._take_desk,
            ASIDE: self._take_aside,
            preferences.PLAYERS: lambda _, t: self._saves.add_players(preferences.read_players(t)),
            preferences.SETTINGS: self._take_settings,
            preferences.THEME: lambda *_: None,  # it follows from the settings
        }
        kind, colon, name = key.partition(":")
        try:
            taker = takers.get(kind + colon)
            if taker is None or (kind + colon in (slots.KIND, slots.SETUP) and name not in GAMES):
                raise check.NewerError("this release does not know its kind")
            taker(name, text)
        except ValueError as fault:
            self._shelf.set_aside(key, text, fault)
            self.restored.unreadable += 1

    def finish(self) -> None:
        """Results come first: they say which of the saved games have ended since."""
        before = len(self._saves.ledger.results())
        self._saves.ledger.book(self._entries)
        self.restored.results = max(0, len(self._saves.ledger.results()) - before)
        for game in GAMES:
            self._settle_slot(game)
        self.restored.rounds = history.remember(self._shelf, self._rounds)
        local.keep(self._shelf, self._messages)

    def _take_results(self, _name: str, text: str) -> None:
        entries, fault = ledger.read_page(text)
        self._entries += entries
        if fault:
            raise fault

    def _take_slot(self, game: str, text: str) -> None:
        slot, _ = slots.replay(game, text)
        self._slots[game] = slot
        if slot.ending:
            self._entries.append(slot.ending)

    def _take_setup(self, game: str, text: str) -> None:
        self._saves.remember_setup(game, slots.read_setup(game, text))

    def _take_settings(self, _name: str, text: str) -> None:
        settings, fault = preferences.read_settings(text)
        if fault:
            raise fault
        learned = settings.learned | self._saves.settings.learned
        self._saves.change_settings(**settings._replace(learned=learned)._asdict())

    def _take_desk(self, address: str, text: str) -> None:
        key, theirs = desk.KIND + address, desk.read_desk(text)
        ours = self._shelf.read(key, desk.read_desk) or desk.Desk()
        self._shelf.put(key, desk.write_desk(ours.merged(theirs)))

    def _take_aside(self, name: str, text: str) -> None:
        if self._shelf.get(ASIDE + name) is None:
            self._shelf.put(ASIDE + name, text)

    def _settle_slot(self, game: str) -> None:
        ended, ours, theirs = self._saves.ledger, self._saves.slot(game), self._slots.get(game)
        if ours and not ours.ending and ours.id in ended:  # it was finished on another device
            self._shelf.put(slots.KIND + game, None)
            ours = None
        if theirs is None or (theirs.id in ended and (ours or not theirs.ending)):
            return
        if ours and ours.id == theirs.id and ours.when >= theirs.when:
            return
        if ours and ours.id != theirs.id and ours.moved and not ours.ending:
            self.restored.passed_over.append(game)
            return
        self._shelf.put(slots.KIND + game, slots.write_slot(theirs))
        if not theirs.ending:
            self.restored.games.append(game)
