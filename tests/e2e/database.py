"""The page's IndexedDB, as a test fills it and reads it."""

import json
import os

from boneyard_web.ports import Row
from tests.ui.database import FakeStorage

# `fill` is given the table, if it has to be made.
OPEN = """(fill) => new Promise((resolve, reject) => {
  const request = indexedDB.open("boneyard", 1);
  request.onupgradeneeded = () => {
    const table = request.result.createObjectStore("rows", { keyPath: "key" });
    table.createIndex("places", "places", { multiEntry: true });
    fill?.(table);
  };
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
})"""
_READ = f"""async () => {{
  const database = await ({OPEN})();
  const request = database.transaction("rows").objectStore("rows").getAll();
  await new Promise((done) => (request.onsuccess = done));
  database.close();
  return JSON.stringify([request.result, {{ ...localStorage }}]);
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
  for (let turn = 0; turn < 3 || "busy" in document.documentElement.dataset; turn++)
    await ended((table) => table.get("stamp"));
  database.close();
}}"""


def rows_of(storage):
    """For the page, under a stamp that it has not seen."""
    rows = storage.rows | {"stamp": Row("stamp", os.urandom(8).hex())}
    return [row._asdict() for row in rows.values()]


def filling(storage):
    """A script that makes the database with these rows, unless the device has one already."""
    rows = json.dumps(json.dumps(rows_of(storage)))
    fill = f"(table) => JSON.parse({rows}).forEach((row) => table.put(row))"
    return f"if (location.protocol === 'http:') ({OPEN})({fill}).then((made) => made.close());"


def new_device(browser, site, storage, **options):
    """A context that holds `storage`: a FakeStorage, or just the items of localStorage."""
    storage = storage if isinstance(storage, FakeStorage) else FakeStorage(storage)
    items = [{"name": key, "value": text} for key, text in storage.items.items()]
    state = {"origins": [{"origin": site.origin, "localStorage": items}]} if items else None
    context = browser.new_context(storage_state=state, **options)
    if storage.rows:
        context.add_init_script(filling(storage))
    return context


def storage_of(page):
    """A copy of all that the page has stored."""
    rows, items = json.loads(page.evaluate(_READ))
    return FakeStorage(items, (Row(r["key"], r["text"], tuple(r["places"])) for r in rows))


def write_to(page, storage, *, empties=False):
    page.evaluate(WRITE, [rows_of(storage), empties])
