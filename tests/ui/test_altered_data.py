"""However links, saves and backups are altered, the result is a game or a clear error."""

import json
import random
from urllib.parse import quote

import pytest

from boneyard_web.backup.file import BackupError, restore
from boneyard_web.play.contest import GAMES
from boneyard_web.sharing import codes
from boneyard_web.sharing.links import read_route
from boneyard_web.storage.quarantine import everything_quarantined
from tests.ui.fakes import FakeStorage, open_app
from tests.ui.stored import dealt, tab
from tests.ui.test_stored_samples import BACKUP, BACKUP_2, LINKS, STORAGE, STORAGE_2
from tests.ui.tree import find_all

ODD_VALUES = [None, True, -1, 0, 3, 10**30, 1.5, float("nan"), "", "\ud800", "easy", [], [[]], {}]
SCRAPS = ['"', "[", "}", ",", "-", "%", "%ff", "&", "=", "\n", "\0", "é", "\ud800", "9" * 5000]


def altered_text(text, source):
    start = source.randrange(len(text) + 1)
    end = min(len(text), start + source.choice([0, 1, 1, 3, 20, len(text)]))
    middle = source.choice(["", text[start:end] * 2, source.choice(text), source.choice(SCRAPS)])
    return text[:start] + middle + text[end:]


def altered_value(value, source):
    """Still JSON, so that it gets past the parser."""
    if isinstance(value, dict | list) and value and source.random() < 0.9:
        key = source.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if source.random() < 0.15:
            del value[key]
        else:
            value[key] = altered_value(value[key], source)
        return value
    if isinstance(value, str) and value and source.random() < 0.5:
        return altered_text(value, source)
    return source.choice(ODD_VALUES)


def altered_item(text, source):
    if source.random() < 0.3:
        return altered_text(text, source)
    first, *rest = text.split("\n")
    return "\n".join([json.dumps(altered_value(json.loads(first), source)), *rest])


def use_everything(storage):
    for route in "", "scores", "history":
        app = open_app(route, storage)
        for button in find_all(app, "button.past-game")[:2]:
            button.handlers["click"]()
    for game in GAMES:
        app.saves.plans.setup(game)
        if contest := app.saves.shelf.load(game):
            assert app.saves.shelf.save(contest)
    app.context.open_messages()
    assert find_all(app, "dialog")
    return app.saves


def opens_or_says_why(route):
    try:
        assert read_route(route).deal
    except ValueError as fault:
        assert type(fault).__module__.startswith("boneyard"), route  # noqa: PT017
        assert 10 < len(str(fault)) < 300  # noqa: PT017


def test_links():
    source = random.Random(1)
    routes = [*LINKS, *(f"play={quote(record)}" for record in LINKS.values())]
    for _ in range(300):
        opens_or_says_why(altered_text(source.choice(routes), source))


def test_links_whose_checksum_is_right():
    source = random.Random(2)
    for _ in range(300):
        code = source.choice(list(LINKS)).partition("=")[2].partition("&")[0][:-4]
        place = source.randrange(3, len(code))
        code = code[:place] + source.choice(codes._ALPHABET) + code[place + 1 :]
        opens_or_says_why(f"deal={code}{codes._checksum(code)}")


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.long)])
@pytest.mark.parametrize("items", [STORAGE, STORAGE_2], ids=["format 1", "format 2"])
def test_storage(seed, items, effort):
    source = random.Random(seed)
    for _ in range(1500 if seed else effort(25, 60)):
        keys = source.sample(sorted(items), 6)
        use_everything(FakeStorage(items | {k: altered_item(items[k], source) for k in keys}))


@pytest.mark.parametrize("items", [STORAGE, STORAGE_2], ids=["format 1", "format 2"])
def test_nothing_unreadable_is_ever_overwritten(items):
    spoilt = {key: f"?{text}" for key, text in items.items() if ":aside:" not in key}
    saves = use_everything(storage := FakeStorage(spoilt))
    saves.preferences.change(player="Ann")
    open_app(storage=storage).context.open_messages()  # at Ann's own draft
    saves.store.refresh()
    saves.shelf.save(dealt())
    assert {aside.text for aside in everything_quarantined(saves.store)} == set(spoilt.values())


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.long)])
@pytest.mark.parametrize("file", [BACKUP, BACKUP_2], ids=["format 1", "format 2"])
def test_backups(seed, file, effort):
    source = random.Random(seed)
    for _ in range(1000 if seed else effort(20, 40)):
        document = json.loads(file)
        items = document["items"]
        for key in source.sample(sorted(items), 4):
            name = altered_text(key, source) if source.random() < 0.3 else key
            items[name] = altered_item(items.pop(key), source)
        text = json.dumps(document)
        text = altered_item(text, source) if source.random() < 0.4 else text
        saves, host = tab()
        try:
            restore(saves, text.encode(errors="replace"))
        except BackupError:
            assert host.storage.items == {}
        else:
            use_everything(host.storage)
