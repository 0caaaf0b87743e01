"""What earlier releases stored and shared must open for ever. Add samples, and never edit one."""

import json
from pathlib import Path

import pytest

from boneyard.record import read_round, write_round
from boneyard_web.links import deal_route, read_route
from boneyard_web.settings import Settings
from boneyard_web.sitting import GAMES, Seat, Setup, slug
from boneyard_web.storage import history
from boneyard_web.storage.aside import everything_aside
from boneyard_web.storage.backup import restore
from tests.ui.fakes import FakeStorage, open_app

SAMPLES = Path(__file__).parents[1] / "stored"
BACKUP = (SAMPLES / "backup-1.json").read_bytes()
STORAGE = {f"boneyard:{key}": text for key, text in json.loads(BACKUP)["items"].items()}
LINKS = json.loads((SAMPLES / "links-1.json").read_bytes())


@pytest.mark.parametrize("restored", [False, True], ids=["stored", "restored"])
def test_format_1(restored):
    app = open_app(storage=FakeStorage({} if restored else STORAGE))
    saves = app.saves
    if restored:
        assert restore(saves, BACKUP).unreadable == 0
    assert saves.settings == Settings("Zoë", speed="fast", learned=frozenset({"hint"}))
    assert {name: saves.hi_score(name) for name in saves.players()} == {"Zoë": 70, "李雷": 96}
    assert saves.setup("draw") == Setup((Seat("Zoë"), Seat("李雷"), Seat(level="easy")), 50)
    assert [game for game in GAMES if saves.is_waiting(game)] == ["dominoes", "fives"]
    assert len(saves.load("dominoes").round.moves) == 8
    match = saves.load("fives").match
    records = json.loads(STORAGE["boneyard:game:fives"])["records"]
    assert match.points_by_round == tuple(read_round(record).points for record in records)
    assert (match.earlier, len(match.round.moves)) == (((40, 65),), 5)
    assert saves.load("deltas").is_over
    rounds = history.recall(saves.shelf).values()
    assert [kept.replayed().points for kept in rounds] == [kept.points for kept in rounds]
    assert len(rounds) == 9
    assert [m[2:] for m in app.messages.feed.messages] == [
        ("Zoë", "", "Who is up for a game of Muggins tonight?"),
        ("李雷", "Zoë", "我来! <b>Bring</b> the “good” set."),
        ("Sam", "", "Zoë cheats"),
    ]
    assert (app.messages.desk.muted, app.messages.unread) == (("Sam",), 1)
    assert [aside.text for aside in everything_aside(saves.shelf)] == ['{"format":1,"id":"bl']


def test_links_of_format_1():
    for route, record in LINKS.items():
        assert write_round(read_route(route)) == record
        assert deal_route(read_route(route)).partition("=")[2] in route
    assert {slug(read_route(route).rules) for route in LINKS} == set(GAMES)
