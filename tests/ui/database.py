"""A device's storage, made of plain Python."""

from bisect import bisect_left, bisect_right, insort
from itertools import islice, takewhile
from math import inf

from boneyard_web.ports import Row, StorageError


class PageClosedError(Exception):
    pass


class FakeStorage:
    """Give one to two hosts, and they are two tabs. A tab hears of another's write as time passes.

    `rows` is the database, which only `put` and `delete` change, and `items` is localStorage.
    """

    def __init__(self, items=None, rows=()):
        self.items = dict(items or {})
        self.rows, self._keys, self._index = {}, [], []
        self.quota = None  # in characters. As in Chrome, a transaction that only deletes is let by.
        self.denied = False
        self.lag = 0  # milliseconds that each transaction takes. With none, it is made at once.
        self.steps_left = inf  # changes to either storage, before the page is closed in mid-task
        self.rows_read = self.rows_written = 0
        self.tabs = []
        for row in rows:
            self.put(row)

    def copy(self):
        return FakeStorage(self.items, self.rows.values())

    @property
    def texts(self):
        """The records, by key."""
        return {key: row.text for key, row in self.rows.items() if key != "stamp"}

    @property
    def size(self):
        return sum(len(key) + len(row.text) for key, row in self.rows.items())

    def put(self, row):
        self.delete(row.key)
        self.rows[row.key] = row
        insort(self._keys, (row.key, row.key))
        for place in row.places:
            insort(self._index, (place, row.key))

    def delete(self, key):
        if row := self.rows.pop(key, None):
            del self._keys[bisect_left(self._keys, (key, key))]
            for place in row.places:
                del self._index[bisect_left(self._index, (place, key))]

    def spoil(self, key, text):
        """Damage a record, or plant one that every start reads."""
        self.put(self.rows.get(key, Row(key, "", ("at hand",)))._replace(text=text))
        self.put(Row("stamp", f"spoilt {len(text)} {self.rows_written}"))

    def clear(self):
        """As a player who clears the site's data does."""
        self.items.clear()
        self.rows, self._keys, self._index = {}, [], []

    def within(self, span):
        entries = self._keys if span.by_key else self._index
        start = (span.after, "\uffff") if span.after else (span.prefix, "")
        rest = (entries[n] for n in range(bisect_right(entries, start), len(entries)))
        found = takewhile(lambda entry: entry[0].startswith(span.prefix), rest)
        return [self.rows[key] for _place, key in islice(found, span.most)]

    def take_step(self):
        self.steps_left -= 1
        if self.steps_left < 0:
            self.steps_left = inf
            raise PageClosedError


class FakeDatabase:
    def __init__(self, storage, host):
        self._storage, self._host = storage, host
        self.is_deaf = False  # to other tabs, as one that the browser has frozen is
        self._changed = None

    def watch(self, changed):
        self._changed = changed
        self._storage.tabs.append(self)

    async def read(self, keys=(), span=None):
        storage = await self._reached()
        rows = [storage.rows[key] for key in keys if key in storage.rows]
        rows += storage.within(span) if span else ()
        storage.rows_read += len(rows)
        return rows

    async def count(self, span):
        return len((await self._reached()).within(span))

    async def write(self, unchanged, lots, *, to_disk=False):
        storage = await self._reached()
        if storage.rows.get(unchanged.key, Row(unchanged.key, "")) != unchanged:
            return False
        changes = [change for lot in lots for change in lot]
        added = sum(len(row.key) + len(row.text) for row in changes if isinstance(row, Row))
        if added and storage.quota is not None and storage.size + added > storage.quota:
            raise StorageError("the browser's storage is full")
        storage.take_step()
        for change in changes:
            (storage.put if isinstance(change, Row) else storage.delete)(change)
        storage.rows_written += len(changes)
        for tab in storage.tabs:
            if tab is not self and not tab.is_deaf:
                tab._host.later(0, tab._changed)
        return True

    async def _reached(self):
        if self._storage.lag:
            await self._host.pause(self._storage.lag)
        if self._storage.denied:
            raise StorageError("the browser does not allow storage")
        return self._storage


class FakeLocalStorage:
    def __init__(self, storage):
        self._storage = storage

    def get(self, key):
        return self._storage.items.get(key)

    def set(self, key, text):
        self._storage.items[key] = text

    def remove(self, key):
        self._storage.take_step()
        self._storage.items.pop(key, None)

    def keys(self):
        return list(self._storage.items)
