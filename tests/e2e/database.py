"""The page's IndexedDB, as a test fills it and reads it."""

import json
import os

from boneyard_web.app.first_paint import FirstPaint
from boneyard_web.friends import KIND as TABLES
from boneyard_web.migration import old_keys
from boneyard_web.ports import Row
from tests.e2e.pages import IDLE
from tests.ui.database import FakeLocalStorage, FakeStorage
from tests.ui.stored import tab

_INDEX = {"name": "places", "keyPath": "places", "multiEntry": True, "unique": False}
_TABLE = {"name": "rows", "keyPath": "key", "autoIncrement": False, "indexes": [_INDEX]}
# It gives null if there is no database, and leaves it to the page to make one.
OPEN = """() => new Promise((resolve) => {
  const request = indexedDB.open("boneyard");
  request.onupgradeneeded = () => request.transaction.abort();
  request.onsuccess = () => resolve(request.result);
  request.onerror = (event) => (event.preventDefault(), resolve(null));
})"""
READ = f"""async () => {{
  await ({IDLE})();
  const database = await ({OPEN})();
  const request = database?.transaction("rows").objectStore("rows").getAll();
  if (request) await new Promise((done) => (request.onsuccess = done));
  database?.close();
  return JSON.stringify([request?.result ?? [], {{ ...localStorage }}]);
}}"""
# As another tab would. It returns once the page has read what is new, and drawn it.
WRITE = f"""async ([rows, empties]) => {{
  const database = await ({OPEN})();
  const ended = (work) => new Promise((done) => {{
    const transaction = database.transaction("rows", "readwrite");
    work(transaction.objectStore("rows"));
    transaction.oncomplete = done;
  }});
  await ended((table) => {{
    if (empties) table.clear();
    for (const row of rows) table.put(row);
  }});
  document.dispatchEvent(new Event("visibilitychange"));
  for (let turn = 0; turn < 3; turn++) await ended((table) => table.get("stamp"));
  await ({IDLE})();
  database.close();
}}"""
# No transaction of the page's can begin until `release()`.
HOLD = f"""async (database) => {{
  database ??= await ({OPEN})();
  const table = database.transaction("rows", "readwrite").objectStore("rows");
  let isHeld = true;
  window.release = () => {{ isHeld = false; }};
  const hold = () => isHeld ? (table.get("stamp").onsuccess = hold) : database.close();
  hold();
}}"""


def rows_of(storage):
    """For the page, under a stamp that it has not seen."""
    rows = storage.rows | {"stamp": Row("stamp", os.urandom(8).hex())}
    return [row._asdict() | {"places": list(row.places)} for row in rows.values()]


def new_device(browser, site, storage, **options):
    """A context that holds `storage`: a FakeStorage, or just the items of localStorage."""
    storage = storage.copy() if isinstance(storage, FakeStorage) else FakeStorage(storage)
    origin = {"origin": site.origin}
    if storage.rows:
        table = _TABLE | {"records": [{"value": row} for row in rows_of(storage)]}
        origin["indexedDB"] = [{"name": "boneyard", "version": 1, "stores": [table]}]
        if not old_keys(FakeLocalStorage(storage)):  # its last visit would have left a note
            saves, host = tab(storage)
            FirstPaint(host, saves).keep_up(has_tables=bool(saves.store.names(TABLES)))
    origin["localStorage"] = [{"name": key, "value": text} for key, text in storage.items.items()]
    state = {"origins": [origin]} if storage.rows or storage.items else None
    return browser.new_context(storage_state=state, **options)


def storage_from(text):
    """From what READ gives."""
    rows, items = json.loads(text)
    return FakeStorage(items, (Row(r["key"], r["text"], tuple(r["places"])) for r in rows))


def storage_of(page):
    """A copy of all that the page has stored."""
    return storage_from(page.evaluate(READ))


def write_to(page, storage, *, empties=False):
    page.evaluate(WRITE, [rows_of(storage), empties])
