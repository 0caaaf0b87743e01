"""However links, saves and backups are altered, the result is a game or a clear error."""

import json
import random
from urllib.parse import quote

import pytest

from boneyard_web.backup.reading import BackupError
from boneyard_web.belongings.kinds import KINDS
from boneyard_web.database.kind import kind_name
from boneyard_web.play.contest import GAMES
from boneyard_web.sharing import codes
from boneyard_web.sharing.links import read_route
from tests.ui.fakes import FakeStorage, open_app
from tests.ui.stored import backup, dealt, restore, set_aside_in, tab
from tests.ui.test_stored_samples import (
    BACKUP,
    BACKUP_2,
    LINKS,
    STORAGE,
    STORAGE_2,
    STORAGE_4,
    STORAGE_6,
)
from tests.ui.tree import draw, find_all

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
        draw(app := open_app(route, storage))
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
    saves = use_everything(FakeStorage(spoilt))
    saves.preferences.change(player="Ann")
    saves.shelf.save(dealt())
    assert {aside.text for aside in set_aside_in(saves)} == set(spoilt.values())


def database():
    """With records of most kinds."""
    return tab(FakeStorage(STORAGE_4 | STORAGE_6 | STORAGE_2))[1].storage


@pytest.mark.usefixtures("seeded_secrets")
@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.long)])
def test_the_database(seed, effort):
    source, sound = random.Random(seed), database()
    for _ in range(1500 if seed else effort(25, 60)):
        storage = sound.copy()
        for key in source.sample(sorted(sound.texts), 6):
            storage.spoil(key, altered_item(sound.texts[key], source))
        backup(use_everything(storage))


def test_no_unreadable_record_is_lost_but_a_summary_which_is_summed_afresh():
    storage = database()
    spoilt = {key: f"?{text}" for key, text in storage.texts.items()}
    for key, text in spoilt.items():
        storage.spoil(key, text)
    saves = use_everything(storage)
    saves.preferences.change(player="Ann")
    saves.shelf.save(dealt())
    kept = {*storage.texts.values(), *(aside.text for aside in set_aside_in(saves))}
    lost = {kind_name(key) for key, text in spoilt.items() if text not in kept}
    assert lost <= {kind.summary.name for kind in KINDS.values() if kind.summary}


@pytest.mark.usefixtures("seeded_secrets")
@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.long)])
@pytest.mark.parametrize("file", [BACKUP, BACKUP_2, None], ids=["format 1", "format 2", "format 3"])
def test_backups(seed, file, effort):
    source, file = random.Random(seed), file or backup(tab(database())[0])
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
            assert host.storage.rows == {}
        else:
            use_everything(host.storage)
