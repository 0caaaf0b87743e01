"""The History screen, and sharing."""

import json
from urllib.parse import quote

import pytest

from boneyard.records.reader import read_round
from boneyard.records.writer import write_round
from boneyard_web.backup.format import MAX_BYTES
from boneyard_web.play.contest import Seat
from boneyard_web.sharing.links import deal_route, review_route
from boneyard_web.storage.history import ROUNDS
from tests.ui.fakes import FakeStorage, open_app
from tests.ui.positions import random_play
from tests.ui.stored import altered, dealt, finished, play, rounds_in, seats_of, tab, total
from tests.ui.test_stored_samples import BACKUP, STORAGE
from tests.ui.tree import click, control, fill, find, find_all, submit, text_of, upload

GAME = finished().round


def reviews(app):
    return find_all(app, "button.past-game")


def test_each_player_has_a_history_that_opens_in_their_own_seat():
    saves, host = tab()
    play(saves, host, range(10))
    together = finished(9, "partners", seats=(Seat(level="easy"), Seat("Ann"), Seat("Bo"), Seat()))
    saves.shelf.save(together)
    app = open_app("history", host.storage)
    assert len(reviews(app)) == 8
    click(app, "Older games")
    assert len(reviews(app)) == 3
    reviews(app)[-1].handlers["click"]()
    assert app.host.route == review_route(GAME)
    fill(app, "Player", "Ann")
    [item] = reviews(app)
    theirs, hers = together.round.points[:2]
    assert text_of(find(item, "span.outcome")) == ("Won" if hers else "Lost")
    assert text_of(find(item, "span.past-points")) == f"{hers} : {theirs}"
    assert "Partners, round 1with Player 4, against Kiko (easy), Bo" in text_of(item)
    assert "lowest" not in text_of(app)
    item.handlers["click"]()
    assert app.host.route == review_route(together.round, 1)


def test_among_three_the_second_figure_is_named_and_a_tie_is_called_one():
    ties = 0
    for seed in range(40):
        saves, host = tab()
        seats = Seat(), Seat("Bo"), Seat("Cy")
        saves.shelf.save(game := finished(seed, "muggins", seats=seats))
        others = game.round.points[1:]
        [item] = reviews(open_app("history", host.storage))
        best = [seat.name for seat, n in zip(seats[1:], others, strict=True) if n == max(others)]
        assert f"Best of the others: {', '.join(best)}, with {max(others)}" in text_of(item)
        ties += text_of(find(item, "span.outcome")) == "Tied"
    assert ties


def test_the_seats_of_a_round_are_those_that_played_it_last():
    saves, host = tab()
    assert seats_of(saves, GAME) is None
    for number, seats in enumerate([(Seat("Ann"), Seat("Bo")), (Seat(level="easy"), Seat("Cy"))]):
        host.advance(1000)
        saves.shelf.save(altered(finished(seats=seats), contest_id=f"game{number}"))
        assert seats_of(saves, GAME) == seats
    assert seats_of(saves, finished(1).round) is None


def test_a_finished_game_is_shared_in_four_ways():
    app = open_app()
    app.context.share(GAME, 1)
    for label in "Copy review link", "Copy deal link", "Copy record", "Download record":
        click(app, label)
    review, deal, record = app.host.copied
    assert review == f"{app.host.address}#{review_route(GAME, 1)}"
    assert deal == f"{app.host.address}#{deal_route(GAME.rewound(0), 1)}"
    assert read_round(record) == GAME
    assert [text for _, text in app.host.downloads] == [record]


@pytest.mark.parametrize("sheet", ["works", "fails", "absent"])
def test_a_link_goes_to_the_share_sheet_or_else_is_copied(sheet):
    app = open_app()
    app.host.can_share, app.host.allows_sharing = sheet != "absent", sheet == "works"
    app.context.share(GAME, 1)
    for way in "Show how it went", "Challenge a friend":
        click(app, f"{'Copy link' if sheet == 'absent' else 'Share'}: {way}")
    routes = review_route(GAME, 1), deal_route(GAME.rewound(0), 1)
    links = [f"{app.host.address}#{route}" for route in routes]
    sent = [link for _, _, link in app.host.shared]
    assert (sent, app.host.copied) == ((links, []) if sheet == "works" else ([], links))
    assert all("Dominoes" in title and "Dominoes" in text for title, text, _ in app.host.shared)
    assert ("Link copied." in text_of(app)) == (sheet != "works")


def test_links_and_notation_are_folded_away():
    app = open_app()
    app.context.share(GAME, 1)
    folded = find(app, "details", open=None)
    assert len(find_all(folded, readonly=True)) == len(find_all(app, readonly=True)) == 3


def test_an_unfinished_game_offers_no_link():
    app = open_app()
    app.context.share(GAME.rewound(5), 0)
    assert not find_all(find(app, "dialog"), "input")
    assert "once it is over" in text_of(app)


def test_a_record_is_pasted_or_chosen():
    app = open_app("history")
    fill(app, "Record", write_round(GAME).upper().replace("-", "|"))
    submit(app)
    assert app.host.route == review_route(GAME)
    upload(app, "Choose a file", write_round(GAME.rewound(5)).encode("utf-16"))
    assert app.host.route == deal_route(GAME.rewound(5))
    fill(app, "Record", f" https://example.org/#{review_route(GAME, 1)}\n")
    submit(app)
    assert app.host.route == review_route(GAME, 1)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (write_round(GAME).replace("moves:", "moves: pass"), "Line 4, move 1: "),
        (write_round(dealt().round).replace("1-1", "1-2"), "1-2 is dealt more than once"),
        ("x" * 70_000, "at most 64 KB"),
    ],
    ids=["move", "tile", "size"],
)
def test_a_bad_record_names_its_fault_and_touches_nothing(data, cause):
    saves, host = tab()
    saves.shelf.save(dealt())
    before = host.storage.texts
    app = open_app("history", host.storage)
    upload(app, "Choose a file", data.encode())
    assert cause in text_of(find(find(app, "form"), "p.error"))
    assert (app.host.route, host.storage.texts) == ("history", before)


def test_backup_and_restore():
    saves, host = tab()
    results = play(saves, host, range(2))
    app, other = open_app("history", host.storage), open_app("history")
    click(app, "Back up")
    [(name, file)] = app.host.downloads
    assert name.startswith("boneyard-backup-2027-01-1")
    upload(other, "Restore", range(MAX_BYTES + 1))  # only its length is looked at
    assert "at most 200 MB" in text_of(find(other, "dialog"))
    click(other, "OK")
    for report in "Added: 2 results, 2 finished rounds.", "It had no games or results to add.":
        upload(other, "Restore", file.encode())
        click(other, "Restore")
        assert text_of(find(other, "dialog")) == f"Backup restored{report}OK"
        click(other, "OK")
    assert (len(reviews(other)), other.saves.household.hi_score("Guest")) == (2, total(results))


@pytest.mark.parametrize("kind", ["history", "round"])
def test_a_damaged_round_is_called_a_finished_game_under_either_key(kind):
    storage = FakeStorage()
    storage.items[f"boneyard:{kind}:1798000000000:abc:0001"] = "{"
    app = open_app("history", storage)
    assert "A finished game: it is cut off" in text_of(find(app, "section.aside"))


def test_a_damaged_game_is_set_aside_downloaded_and_discarded():
    saves, host = tab()
    play(saves, host, range(2))
    key = ROUNDS.key_of(rounds_in(saves)[-1])
    host.storage.spoil(key, spoilt := host.storage.texts[key].replace("moves:", "moves: pass"))
    app = open_app("history", host.storage)
    reviews(app)[1].handlers["click"]()
    click(app, "OK")
    assert len(reviews(app)) == 1
    assert "A finished game: line 4, move 1" in text_of(find(app, "section.aside"))
    click(app, "Download")
    [item] = json.loads(app.host.downloads[0][1])["items"].values()
    assert json.loads(item)["text"] == spoilt
    click(app, "Discard")
    click(app, "Discard")
    assert not find_all(app, "section.aside")
    assert len(reviews(app)) == 1


def test_the_computer_is_shown_no_bonus():
    """What it scored is what came off the Hi-Score. Between people, both get their bonuses."""
    with_bonus = 0
    for seed in range(25):
        saves, host = tab()
        saves.shelf.save(alone := finished(seed))
        saves.shelf.save(altered(finished(seed, seats=(Seat(), Seat("Bo"))), contest_id="together"))
        app = open_app("history", host.storage)
        change, (mine, theirs) = alone.result.hi_score_change, alone.round.points
        expected = [f"{mine} : {theirs}", f"{max(change, 0)} : {max(-change, 0)}"]
        shown = [text_of(node) for node in find_all(app, "span.past-points")]
        assert shown == (expected if change else [])
        with_bonus += expected[0] != expected[1]
    assert with_bonus


def test_the_computer_is_shown_no_bonus_in_rounds_that_the_first_release_stored():
    app = open_app("history", FakeStorage(STORAGE))
    fill(app, "Player", "Guest")
    assert text_of(find(app, "span.past-points")) == "0 : 7"  # stored as 0 and 17


def test_a_round_whose_record_is_of_another_game_is_listed_without_points():
    saves, host = tab()
    saves.shelf.save(
        next(game for game in map(finished, range(25)) if game.result.hi_score_change < 0)
    )
    assert find_all(open_app("history", host.storage), "span.past-points")
    key = ROUNDS.key_of(*rounds_in(saves))
    *_, other = random_play("block", 0)
    stored = json.loads(host.storage.texts[key]) | {"record": write_round(other)}
    host.storage.spoil(key, json.dumps(stored))
    app = open_app("history", host.storage)
    assert (len(reviews(app)), find_all(app, "span.past-points")) == (1, [])


LINK = f"https://example.org/boneyard/#{review_route(GAME, 1)}"


@pytest.mark.parametrize(
    "text",
    [
        f"Look at this: {LINK} and weep",
        f"Game: {LINK}.\nSent from my phone",
        f"<{LINK}>",
        f"{LINK}?fbclid=IwAR0_a-b",
        f"~{LINK}/~",
        f"(“{LINK}”)",
        f"[{LINK}]({LINK})",
        f'<a href="{LINK.replace("&", "&amp;")}">here</a>',
        f"看{LINK}。",
        f"[InternetShortcut]\r\nURL={LINK}\r\n",
        f"https://mail.example/?to={quote(LINK, safe='=')}&from=mail",
        LINK.partition("#")[2],
    ],
    ids=range(12),
)
def test_a_link_is_found_among_words(text):
    app = open_app("history")
    fill(app, "Record", text)
    submit(app)
    assert app.host.route == review_route(GAME, 1)
    app = open_app("history")
    upload(app, "Choose a file", text.encode("utf-16"))
    assert app.host.route == review_route(GAME, 1)


def test_a_record_in_a_link_is_found_among_words_and_a_link_in_a_record_is_a_note():
    app, position = open_app("history"), GAME.rewound(5)
    for text in (
        f"Try this (https://example.org/#play={quote(write_round(position).strip())}).",
        f"From {LINK}\n{write_round(position)}",
    ):
        app.host.route = "history"
        fill(app, "Record", text)
        submit(app)
        assert app.host.route == deal_route(position)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BACKUP.decode(), "a backup, not a record"),
        (BACKUP.decode().ljust(70_000), "backup"),
        (f"{LINK} or #{review_route(GAME)}", "2 links"),
        (f"See {LINK[:-3]}", "cut off"),
        (f"See {LINK[:-20]} now", "cut off"),
        ("See https://example.org/boneyard/#dominoes", "holds no game"),
        ("Hello", "neither a record"),
        ("game: dominoes", "no 'deal:' line"),
    ],
    ids=range(8),
)
def test_what_is_not_a_record_is_called_what_it_is(text, cause):
    pasted, chosen = open_app("history"), open_app("history")
    fill(pasted, "Record", text)
    submit(pasted)
    upload(chosen, "Choose a file", text.encode())
    for app in pasted, chosen:
        assert cause in text_of(find(find(app, "form"), "p.error"))
        assert app.host.route == "history"


def test_after_a_restore_the_history_is_that_of_whoever_is_playing():
    new, used = open_app("history"), open_app("history")
    used.saves.preferences.change(player="Bo")
    for app, player, report in (
        (new, "Zoë", "Zoë is playing"),
        (used, "Bo", "choose who is playing"),
    ):
        upload(app, "Restore", BACKUP)
        assert {"Zoë", "李雷"} <= set(map(text_of, find_all(find(app, "dialog"), "h3")))
        click(app, "Restore")
        assert report in text_of(find(app, "dialog"))
        click(app, "OK")
        assert control(app, "Player").attributes["value"] == app.saves.options.player == player
    assert (len(reviews(new)), len(reviews(used))) == (6, 0)
