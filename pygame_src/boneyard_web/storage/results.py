"""One line for every game that ever ended. Hi-Scores and statistics are sums over it.

Storage has no locks, so no page is ever changed: a tab adds a page of its own, and small pages are
copied into a large one before they are removed. A line counts once, however many pages hold it.
"""

import os
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from boneyard_web.play.contest import VERDICTS, Result
from boneyard_web.storage import schema as check
from boneyard_web.storage.store import Store
from boneyard_web.ui.names import GUEST, MAX_NAME, fold, same

KIND = "results:"
FULL_PAGE = 200  # lines
MAX_SMALL_PAGES = 20


class Entry(NamedTuple):
    when: int  # or later, if the clock has been put back: results sort as they happened
    id: str  # the contest's
    result: Result | None  # None where nothing counts, as between two people


def write_entry(entry: Entry) -> list[object]:
    return [check.FORMAT, entry.when, entry.id, *(entry.result or ())]


def read_entry(row: Any) -> Entry:
    check.require(type(row) is list and bool(row), "a result")
    check.check_format(row[0])
    check.require(len(row) in (3, 9), "a result")
    entry = Entry(check.moment(row[1]), check.token(row[2]), None)
    if len(row) == 3:
        return entry
    player, game, level, verdict, score, change = row[3:]
    result = Result(
        check.text(player, "the player", MAX_NAME),
        check.token(game, "the game"),
        check.token(level, "the level"),
        check.one_of(verdict, "the verdict", VERDICTS),
        check.whole(score, "the score"),
        None if change is None else check.whole(change, "the change in Hi-Score"),
    )
    return Entry(entry.when, entry.id, result)


def write_page(entries: Iterable[Entry]) -> str:
    return "\n".join(check.dump(write_entry(entry)) for entry in entries)


def read_page(text: str) -> tuple[list[Entry], ValueError | None]:
    """The sound lines, and what is wrong with the others."""
    entries: list[Entry] = []
    fault: ValueError | None = None
    for line in dict.fromkeys(text.split("\n")):
        try:
            entries.append(read_entry(check.parse(line)))
        except ValueError as found:
            fault = fault if isinstance(fault, check.NewerError) else found
    return entries, fault


class Results:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._pages: dict[str, list[Entry]] = {}
        self._newer: set[str] = set()  # pages that must be left as they are
        self._entries: dict[str, Entry] = {}
        self.hi_scores: Counter[str] = Counter()  # by folded id
        self._counts: Counter[str] = Counter()  # of results, by id
        self.latest = 0

    def __contains__(self, contest_id: str) -> bool:
        return contest_id in self._entries

    @property
    def players(self) -> set[str]:
        """Their ids."""
        return set(+self._counts)

    def entries(self) -> list[Entry]:
        """Oldest first."""
        return sorted(self._entries.values(), key=lambda entry: (entry.when, entry.id))

    def in_order(self) -> list[Result]:
        return [entry.result for entry in self.entries() if entry.result]

    def catch_up(self) -> None:
        """Read only the pages that are new to this tab."""
        keys = self._store.keys(KIND)
        if keys == sorted(self._pages):
            return
        self._pages = {key: self._pages.get(key) or self._read(key) for key in keys}
        self._entries, self.hi_scores, self._counts = {}, Counter(), Counter()
        for page in self._pages.values():
            self._count(page)

    def book(self, entries: Iterable[Entry]) -> None:
        """Add those that are not there yet."""
        self.catch_up()
        new = sorted({entry for entry in entries if self._takes_precedence(entry)}, key=_precedence)
        for start in range(0, len(new), FULL_PAGE):
            key, page = _new_key(), new[start : start + FULL_PAGE]
            self._store.put(key, write_page(page))
            self._pages[key] = page
            self._count(page)
        self._join_small_pages()

    def _read(self, key: str) -> list[Entry]:
        text = self._store.get(key)
        entries, fault = ([], None) if text is None else read_page(text)
        if fault:
            self._store.reject(key, fault, write_page(entries) or None)
        if isinstance(fault, check.NewerError):
            self._newer.add(key)
        return entries

    def _takes_precedence(self, entry: Entry) -> bool:
        """If two tabs or devices ended one game, all agree that the first ending stands."""
        other = self._entries.get(entry.id)
        return other is None or _precedence(entry) < _precedence(other)

    def _count(self, page: Iterable[Entry]) -> None:
        for entry in filter(self._takes_precedence, page):
            if (other := self._entries.get(entry.id)) and other.result:
                self.hi_scores[fold(other.result.player)] -= other.result.hi_score_change or 0
                self._counts[other.result.player] -= 1
            self._entries[entry.id] = entry
            self.latest = max(self.latest, entry.when)
            if entry.result:
                self.hi_scores[fold(entry.result.player)] += entry.result.hi_score_change or 0
                self._counts[entry.result.player] += 1

    def _join_small_pages(self) -> None:
        """Into one, since many keys are slow to read."""
        small = [k for k, page in self._pages.items() if len(page) < FULL_PAGE]
        small = [key for key in small if key not in self._newer]
        if len(small) <= MAX_SMALL_PAGES or self._store.trouble:
            return
        key, page = _new_key(), list(dict.fromkeys(e for k in small for e in self._pages[k]))
        if self._store.put_if_room(key, write_page(page)):
            self._pages[key] = page
            for copied in small:
                self._store.discard(copied)
                del self._pages[copied]


def _precedence(entry: Entry) -> tuple[int, bool, str]:
    """A result that the guest has since put a name to stays that player's."""
    is_guests = entry.result is not None and same(entry.result.player, GUEST)
    return entry.when, is_guests, repr(entry)


def _new_key() -> str:
    return KIND + os.urandom(8).hex()
