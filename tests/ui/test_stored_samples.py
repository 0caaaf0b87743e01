"""What earlier releases stored and shared must open for ever. Add samples, and never edit one."""

import json
from datetime import date
from pathlib import Path

import pytest

from boneyard.core.tiles import spell
from boneyard.records.reader import read_round
from boneyard.records.writer import write_round
from boneyard_web.belongings.kinds import KINDS
from boneyard_web.belongings.set_aside import what_is
from boneyard_web.daily import deals
from boneyard_web.daily.attempts import fetch_attempt, streak
from boneyard_web.database.aside import SetAside
from boneyard_web.database.kind import kind_name
from boneyard_web.friends.duties import seen_by
from boneyard_web.friends.format_1.position import position_of
from boneyard_web.friends.identity import identity
from boneyard_web.friends.links import read_table_route
from boneyard_web.friends.message import Parts, read_message
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.terms import table_id
from boneyard_web.play.audit import audit
from boneyard_web.play.contest import GAMES, Seat, Setup, slug
from boneyard_web.screens.puzzles.sets import puzzle_named, unsolved_mistakes
from boneyard_web.sharing.codes import write_code
from boneyard_web.sharing.links import deal_route, read_route, review_route, seat_of
from boneyard_web.storage.rivals import rivals_of
from boneyard_web.storage.skill import SKILL
from boneyard_web.storage.solved import resting_for, solved_by
from boneyard_web.ui.options import Options
from tests.ui.company import device, follow, place_of
from tests.ui.fakes import FakeStorage, open_app, played_out
from tests.ui.player import hand
from tests.ui.stored import altered, everything, restore, rounds_in, run, set_aside_in, tab

SAMPLES = Path(__file__).parents[1] / "stored"
BACKUP = (SAMPLES / "backup-1.json").read_bytes()
STORAGE = {f"boneyard:{key}": text for key, text in json.loads(BACKUP)["items"].items()}
BACKUP_2 = (SAMPLES / "backup-2.json").read_bytes()
STORAGE_2 = {f"boneyard:{key}": text for key, text in json.loads(BACKUP_2)["items"].items()}
APPEARANCE = (SAMPLES / "backup-2-appearance.json").read_bytes()
STORAGE_3 = {f"boneyard:{key}": text for key, text in json.loads(APPEARANCE)["items"].items()}
FRIENDS = (SAMPLES / "backup-2-friends.json").read_bytes()
STORAGE_4 = {f"boneyard:{key}": text for key, text in json.loads(FRIENDS)["items"].items()}
TABLE_LINKS = json.loads((SAMPLES / "tables-1.json").read_bytes())["links"]
TABLE_LINKS |= json.loads((SAMPLES / "tables-1-house-rules.json").read_bytes())["links"]
LINKS = json.loads((SAMPLES / "links-1.json").read_bytes())
LINKS |= json.loads((SAMPLES / "links-1-house-rules.json").read_bytes())
HOUSE_RULES = (SAMPLES / "backup-2-house-rules.json").read_bytes()
STORAGE_5 = {f"boneyard:{key}": text for key, text in json.loads(HOUSE_RULES)["items"].items()}
PRACTICE = (SAMPLES / "backup-2-practice.json").read_bytes()
STORAGE_6 = {f"boneyard:{key}": text for key, text in json.loads(PRACTICE)["items"].items()}


@pytest.mark.parametrize("restored", [False, True], ids=["stored", "restored"])
def test_format_1(restored):
    app = open_app(storage=FakeStorage({} if restored else STORAGE))
    saves = app.saves
    if restored:
        assert restore(saves, BACKUP).survey.contents.unreadable == 0
    assert saves.options == Options("Zoë", speed="fast", learned=frozenset({"hint"}))
    assert {name: saves.household.hi_score(name) for name in saves.household.players()} == {
        "Zoë": 70,
        "李雷": 96,
    }
    assert saves.plans.setup("draw") == Setup((Seat("Zoë"), Seat("李雷"), Seat(level="easy")), 50)
    assert [game for game in GAMES if saves.shelf.is_waiting(game)] == ["dominoes", "fives"]
    assert len(saves.shelf.load("dominoes").round.moves) == 8
    match = saves.shelf.load("fives").match
    records = json.loads(STORAGE["boneyard:game:fives"])["records"]
    assert match.points_by_round == tuple(read_round(record).points for record in records)
    assert (match.earlier, len(match.round.moves)) == (((40, 65),), 5)
    assert saves.shelf.load("deltas").is_over
    rounds = rounds_in(saves)
    assert [kept.replayed().points for kept in rounds] == [kept.points for kept in rounds]
    assert len(rounds) == 9
    assert [m[2:] for m in app.context.messages.feed.messages] == [
        ("Zoë", "", "Who is up for a game of Muggins tonight?"),
        ("李雷", "Zoë", "我来! <b>Bring</b> the “good” set."),
        ("Sam", "", "Zoë cheats"),
    ]
    assert (app.context.messages.state.muted, app.context.messages.unread) == (("Sam",), 1)
    assert [aside.text for aside in set_aside_in(saves)] == ['{"format":1,"id":"bl']


def test_a_match_of_format_1_goes_on_whole_and_its_backup_does_not_rewind_it():
    saves, host = tab(FakeStorage(STORAGE))
    assert saves.shelf.save(later := played_out(saves.shelf.load("fives"), moves=2))
    assert restore(saves, BACKUP).survey.adds()["saved"] == 0
    assert tab(host.storage)[0].shelf.load("fives") == later
    assert saves.shelf.save(altered(later, abandoned=True))
    restore(saves, BACKUP)
    assert not saves.shelf.is_waiting("fives")


@pytest.mark.parametrize("restored", [False, True], ids=["stored", "restored"])
def test_format_2(restored):
    """Ann has become Zoë. One Sam was removed, and another has taken the name."""
    app = open_app(storage=FakeStorage({} if restored else STORAGE_2))
    saves = app.saves
    if restored:
        assert restore(saves, BACKUP_2).survey.contents.unreadable == 0
    assert saves.options == Options("Zoë", speed="fast")
    assert {n: saves.household.hi_score(n) for n in saves.household.players()} == {
        "Sam": 46,
        "Zoë": 67,
        "李雷": 0,
    }
    assert saves.plans.setup("draw") == Setup((Seat("Zoë"), Seat("李雷"), Seat(level="easy")), 50)
    assert [game for game in GAMES if saves.shelf.is_waiting(game)] == ["dominoes", "draw", "fives"]
    assert len(saves.shelf.load("dominoes").round.moves) == 8
    assert saves.shelf.load("fives").match.points_by_round == ((40, 65), (0, 0))
    rounds = rounds_in(saves)
    assert [kept.seats[0].name for kept in rounds] == ["Zoë", "Sam", "Zoë"]
    assert [m[2:] for m in app.context.messages.feed.messages] == [
        ("Zoë", "Sam", "Muggins tonight?")
    ]
    draft = app.context.messages.draft
    assert (draft.to, draft.text) == ("Sam", "Bring the")
    saves.preferences.change(player="Sam")
    assert [game for game in GAMES if saves.shelf.is_waiting(game)] == ["dominoes"]
    assert (len(saves.shelf.load("dominoes").round.moves), app.context.messages.unread) == (4, 1)
    assert not set_aside_in(saves)


@pytest.mark.parametrize("restored", [False, True], ids=["stored", "restored"])
def test_format_2_with_an_appearance_and_a_fingerprint(restored):
    saves, _ = tab(FakeStorage({} if restored else STORAGE_3))
    if restored:
        assert restore(saves, APPEARANCE).survey.contents.unreadable == 0
    assert saves.options == Options(
        "Ann", theme="dark", felt="wine", bones="numerals", triangles="ivory", easy_to_see=True
    )
    found = audit(saves.shelf.load("dominoes"))
    assert (found.passed, found.moves) == (True, 6)
    assert found.fingerprint in STORAGE_3["boneyard:saved:dominoes:dominoes-5"]


@pytest.mark.parametrize("items", [STORAGE, STORAGE_2], ids=["format 1", "format 2"])
def test_a_game_that_was_saved_with_no_fingerprint_passes_its_audit(items):
    assert audit(tab(FakeStorage(items))[0].shelf.load("fives")).passed


@pytest.mark.parametrize("restored", [False, True], ids=["stored", "restored"])
def test_format_2_with_trains_and_house_rules(restored):
    saves, _ = tab(FakeStorage({} if restored else STORAGE_5))
    if restored:
        assert restore(saves, HOUSE_RULES).survey.contents.unreadable == 0
    trains = saves.shelf.load("train")
    assert (trains.rules.choices, trains.rules.engine) == ((("set", "9"), ("run", "yes")), 8)
    assert (len(trains.round.moves), audit(trains).passed) == (12, True)
    assert saves.plans.setup("fives").house_rules == (("teams", "yes"), ("drawing", "one"))
    rounds = rounds_in(saves)
    assert [(kept.game, kept.rules.sides) for kept in rounds] == [("fives", 2), ("train", 3)]
    assert [kept.replayed().points for kept in rounds] == [kept.points for kept in rounds]
    assert not set_aside_in(saves)


@pytest.mark.parametrize("restored", [False, True], ids=["stored", "restored"])
def test_format_2_with_daily_deals_puzzles_and_skill(restored):
    saves, _ = tab(FakeStorage({} if restored else STORAGE_6))
    if restored:
        assert restore(saves, PRACTICE).survey.contents.unreadable == 0
    monday, tuesday = (run(saves, fetch_attempt(saves, date(2027, 1, n), "Zoë")) for n in (18, 19))
    assert (monday.ending, monday.experts) == (("lost", -25), ("lost", -8))
    assert streak(saves, date(2027, 1, 19), "Zoë") == 1
    played = deals.dealt(GAMES["fives"], tuesday.seed)
    for move in tuesday.moves.split():
        played = played.after(played.parse(move))
    assert (len(played.moves), tuesday.ending) == (6, None)
    [unsolved] = run(saves, unsolved_mistakes(saves)).values()
    own = {name.split(":")[-1]: run(saves, puzzle_named(saves, name)) for name in unsolved}
    answers = {move: list(map(str, puzzle.answers)) for move, puzzle in own.items()}
    assert answers == {"4": ["1-5", "6-5"], "20": ["5-3"]}
    assert solved_by(saves, "Zoë") == {"enTP"}
    [judged] = everything(saves, SKILL)
    assert (judged.player, judged.given_away) == (saves.roster.find("Zoë"), (0.338, 26.852))
    assert judged.has_slips
    assert not set_aside_in(saves)


def test_format_2_with_skill_that_counts_only_mistakes():
    saves, _ = tab(FakeStorage(STORAGE_6))
    restore(saves, (SAMPLES / "backup-2-skill.json").read_bytes())
    [judged] = everything(saves, SKILL)
    assert (judged.player, set_aside_in(saves)) == (saves.roster.find("Zoë"), [])
    assert (judged.given_away, judged.has_slips) == ((0.31, 0), False)


def test_format_2_with_a_missed_puzzle():
    saves, _ = tab()
    restore(saves, (SAMPLES / "backup-2-misses.json").read_bytes())
    assert not set_aside_in(saves)
    assert (solved_by(saves, "Zoë"), resting_for(saves, "Zoë")) == ({"enTP"}, {"HiT6"})


def test_format_3():
    """Sam has become Samuel, Bo was removed, and the guest has a table with Bob."""
    saves = (app := device()).saves
    assert restore(saves, (SAMPLES / "backup-3.json").read_bytes()).survey.contents.unreadable == 0
    learned = frozenset({"dominoes"})
    assert saves.options == Options("Zoë", speed="fast", theme="dark", felt="wine", learned=learned)
    scores = {name: saves.household.hi_score(name) for name in saves.household.players()}
    assert scores == {"Samuel": 46, "Zoë": 36, "李雷": 0}
    assert saves.plans.setup("draw") == Setup((Seat("Zoë"), Seat("李雷"), Seat(level="easy")), 50)
    assert saves.plans.setup("fives").house_rules == (("teams", "yes"),)
    assert [game for game in GAMES if saves.shelf.is_waiting(game)] == ["dominoes", "draw", "fives"]
    assert audit(match := saves.shelf.load("fives")).passed
    assert match.match.points_by_round == ((40, 65), (0, 0))
    rounds = rounds_in(saves)
    assert [kept.seats[0].name for kept in rounds] == ["Zoë", "Zoë", "", "Zoë", "Samuel", "Zoë"]
    assert [kept.replayed().points for kept in rounds] == [kept.points for kept in rounds]
    monday = run(saves, fetch_attempt(saves, date(2027, 1, 18), "Zoë"))
    assert (monday.ending, streak(saves, date(2027, 1, 19), "Zoë")) == (("lost", -25), 1)
    assert (solved_by(saves, "Zoë"), resting_for(saves, "Zoë")) == ({"enTP"}, {"HiT6"})
    assert sum(map(len, run(saves, unsolved_mistakes(saves)).values())) == 2
    assert [each.given_away for each in everything(saves, SKILL)] == [(0.338, 26.852)]
    board = app.context.messages
    assert [m[2:] for m in board.feed.messages] == [("Zoë", "Samuel", "Muggins tonight?")]
    assert (board.draft.text, board.unread) == ("Bring the", 0)
    assert [aside.text for aside in set_aside_in(saves)] == ['{"format":1,"game":"bl']
    assert [*rivals_of(saves, "").values()] == [("Bob", {"won": 1})]
    assert identity(saves.store).person == "7c4a52040016110e"
    follow(app, "table=7qnrv522xr7tkt6n7mbccbtvqu")
    assert (hand(app), app.screen.turn) == (["0-3", "0-1", "0-6", "3-3", "1-5"], "friend")


def test_every_kind_that_is_backed_up_has_a_sample():
    files = (json.loads(path.read_bytes()) for path in SAMPLES.glob("backup-3*"))
    sampled = {kind_name(key) for file in files for key in file["items"]}
    assert sampled == {name for name, kind in KINDS.items() if kind.is_backed_up}


def test_links_of_format_1():
    for route, record in LINKS.items():
        assert write_round(read_route(route)) == record
        assert write_code(read_route(route), version=1) in route
        assert seat_of(route) == route.endswith("&seat=1")
    assert {slug(read_route(route).rules) for route in LINKS} == set(GAMES) - {"chicken"}


def test_links_of_format_2():
    for route, (seat, record) in json.loads((SAMPLES / "links-2.json").read_bytes()).items():
        assert (seat_of(route), write_round(played := read_route(route))) == (seat, record)
        assert write_code(played, seat, version=2) == route.partition("=")[2]


def test_links_of_format_3():
    links = json.loads((SAMPLES / "links-3.json").read_bytes())
    links |= json.loads((SAMPLES / "links-3-chicken.json").read_bytes())
    for route, (seat, record) in links.items():
        assert (seat_of(route), write_round(played := read_route(route))) == (seat, record)
        assert write_code(played, seat) == route.partition("=")[2]
    assert {slug(read_route(route).rules) for route in links} == set(GAMES)


def test_links_of_format_3_with_hyphens():
    for route, (seat, record) in json.loads(
        (SAMPLES / "links-3-hyphens.json").read_bytes()
    ).items():
        assert (seat_of(route), write_round(played := read_route(route))) == (seat, record)
        assert (review_route if played.outcome else deal_route)(played, seat) == route


@pytest.mark.parametrize("restored", [False, True], ids=["stored", "restored"])
def test_format_2_with_a_table_in_its_rematch(restored):
    app = device(storage=FakeStorage({} if restored else STORAGE_4))
    if restored:
        assert restore(app.saves, FRIENDS).survey.contents.unreadable == 0
    follow(app, "table=7qnrv522xr7tkt6n7mbccbtvqu")
    assert (hand(app), app.screen.turn) == (["0-3", "0-1", "0-6", "3-3", "1-5"], "friend")
    assert [*rivals_of(app.saves, "").values()] == [("Bob", {"won": 1})]
    [kept] = rounds_in(app.saves)
    assert (kept.seats[1].name, kept.replayed().points) == ("Bob", kept.points)
    assert not set_aside_in(app.saves)


@pytest.mark.parametrize("route", TABLE_LINKS, ids=range(len(TABLE_LINKS)))
def test_tables_of_format_1(route):
    """The records pin the shuffle too."""
    link = read_table_route(route)
    rounds = position_of(link.game).rounds.values() if link.game.is_dealt else []
    assert TABLE_LINKS[route] == {
        "names": [player.name for player in link.game.players],
        "seat": link.old_seat,
        "notes": [f"{note.kind}:{note.text}" for note in link.game.notes],
        "records": [write_round(match.round) for match in rounds],
    }


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("backup-*")), ids=lambda path: path.stem)
def test_each_kind_of_item_has_a_name_for_when_it_is_damaged(sample):
    keys = json.loads(sample.read_bytes())["items"].keys() - {"theme"}
    nameless = [key for key in keys if str(what_is(SetAside(key, "", ""))) == "Some data"]
    assert [key for key in nameless if not key.startswith(("aside:", "order:"))] == []


def test_a_sealed_table_with_chosen_chairs_and_wakes():
    sample = json.loads((SAMPLES / "tables-2-chairs.json").read_bytes())
    place = PLACES.parse(sample["key"], sample["row"])
    table, linked = place.table, place_of(device(sample["link"])).table
    for each in table, linked:
        assert [each.player(chair).name for chair in each.chairs] == ["Ann", "Cy", "Bob", "Di"]
        assert (each.roll.starts_when_full, each.latest.start.number) == (True, 2)
        assert each.roll.wake_addresses(place.player) == [place.wake_address]
    assert (len(table.closed), place.is_shared, place.is_followed) == (1, True, False)
    assert place.woken == sample["woken"] != {}


def test_a_sealed_table_at_which_seats_have_changed_hands():
    """The moves pin the name of the deal that a claim and a resignation make."""
    sample = json.loads((SAMPLES / "tables-2-seats.json").read_bytes())
    stored = PLACES.parse(sample["key"], sample["row"]).table
    for table in stored, place_of(device(sample["link"])).table:
        assert [*map(str, table.latest.shared.played.moves)] == sample["moves"]
        assert (table.latest.start.away, len(table.followed)) == ((2,), 2)


def test_a_sealed_table_of_format_2():
    """The record and the hand pin the locks, the offers and the audit too."""
    sample = json.loads((SAMPLES / "tables-2.json").read_bytes())
    link, parts = read_table_route(sample["link"]), Parts()
    stored = PLACES.parse(PLACES.key(table_id(link.secret)), sample["row"]).table
    for table in stored, place_of(device(sample["link"])).table:
        assert write_round(table.course.stages[0].match.round) == sample["record"]
        assert [*map(spell, seen_by(table, table.latest.shared, 0).hands[0])] == sample["hand"]
        assert [note.text for note in table.notes if note.kind.is_said] == sample["said"]
    *_, (whole, _time) = (parts.whole(bytes.fromhex(part), 0) for part in sample["parts"])
    assert set() < {*read_message(whole).events} < {*stored.log}
