"""The page says what a table waits for, and wakes whoever can do something about it."""

import random
import re

import pytest

from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.waker import THINKING_MS
from boneyard_web.games.commands import Attempt
from boneyard_web.screens.table.commands import Do
from boneyard_web.sharing.pasted import table_route_in
from tests.ui.club import HOUR, MINUTE, Club
from tests.ui.company import (
    banner,
    cards,
    company,
    device,
    follow,
    link_of,
    notice,
    place_of,
    reloaded,
    send,
    sit_down,
    take_turn,
    to_move,
    use,
    waiting_for,
)
from tests.ui.player import dialog, status
from tests.ui.stored import everything
from tests.ui.tree import click, control, fill, find_all, inserts, submit

pytestmark = pytest.mark.usefixtures("seeded_secrets")


@pytest.fixture
def club():
    return Club()


def say(app, text):
    app.screen.open_messages()
    fill(app, "Message", text)
    submit(app, "form.compose")
    app.dialogs.close()


@pytest.mark.parametrize("trouble", ["is_down", "hangs", "keeps_nothing"])
def test_a_move_is_unsent_until_a_relay_gives_it_back_and_the_table_and_card_say_so(club, trouble):
    ann, bob = club.table("deltas")
    for relay in club.relays:
        relay.stop() if trouble == "is_down" else setattr(relay, trouble, True)
    take_turn(ann)
    assert status(ann).endswith(("Sending…", "Not sent yet."))
    club.wait(4_000)
    assert status(ann).endswith("Not sent yet.")
    assert banner(ann).startswith("Not sent yet")
    club.close(ann)
    ann = club.open("", ann.host.storage)
    assert cards(ann)[0].startswith("Delta-Ominos Not sent yet")
    click(inserts(ann)["home-waiting"], "Copy link")
    follow(bob, ann.host.copied[-1])
    club.wait()
    assert bob.screen.turn == "player"
    assert cards(ann)[0].startswith("Delta-Ominos Bob’s turn")


def test_a_dismissed_share_sheet_has_sent_nothing():
    ann, _bob = company("deltas")
    ann.host.can_share = ann.host.dismisses_sheet = True
    take_turn(ann)
    use(ann, "Send as a link")
    assert place_of(ann).is_unsent
    ann.host.dismisses_sheet = False
    use(ann, "Send as a link")
    assert not place_of(ann).is_unsent


def test_with_no_share_sheet_and_no_clipboard_the_link_is_in_a_field():
    ann, bob = company("deltas")
    ann.host.allows_copying = False
    take_turn(ann)
    use(ann, "Copy link")
    follow(bob, control(ann, "This browser would not copy").attributes["value"])
    assert (bob.screen.turn, place_of(ann).is_unsent) == ("player", True)
    use(ann, "I have sent it")
    assert not place_of(ann).is_unsent


@pytest.mark.parametrize("when", ["at once", "later"])
def test_with_no_relay_removing_a_table_gives_the_link_that_tells_the_friend(when):
    ann, bob = company()
    use(ann, "Table", "Remove table", "Remove table")
    assert "Without a link, they will wait" in dialog(ann)
    if when == "later":
        ann = reloaded(ann)
        assert "Not sent yet" in cards(ann)[0]
        click(inserts(ann)["home-waiting"], "Copy link")
    else:
        use(ann, "Copy link")
    follow(bob, ann.host.copied[-1])
    assert (bob.screen.turn, cards(ann), everything(ann.saves, PLACES)) == ("over", [], [])


def test_a_link_carries_every_message_of_a_turn():
    ann, bob = company()
    for number in range(7):
        say(ann, str(number))
    send(ann, bob)
    assert [note.text for note in place_of(bob).table.notes] == [*"0123456"]


def test_no_link_has_a_long_run_of_letters_and_each_survives_being_wrapped():
    ann, bob = company("deltas")
    take_turn(ann)
    for link in link_of(ann), ann.context.tables.in_view.private_link():
        assert len(link) > 400
        assert max(map(len, re.findall("[0-9A-Za-z]+", link))) <= 200
        wrapped = "\n".join(re.findall(".{1,76}", link.partition("#")[2]))
        assert table_route_in(wrapped) == link.partition("#")[2]
    follow(bob, f"{link_of(ann)}).")
    assert bob.screen.turn == "player"


@pytest.mark.parametrize("has_relays", [True, False])
def test_a_qr_code_is_never_too_dense_to_scan(club, has_relays):
    ann, _bob = club.table() if has_relays else company()
    asked, qr_code = [], ann.host.tab.qr_code
    ann.host.tab.qr_code = lambda text: asked.append(text) or qr_code(text)
    use(ann, "Table", "Play on another device")
    assert [len(text) < 150 for text in asked] == [True] * has_relays
    assert ("too long for a QR code" in dialog(ann)) != has_relays


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_a_message_and_a_rematch_reach_a_friend_on_the_home_screen(club, is_reloaded):
    ann, bob = club.table()
    use(ann, "Table", "Resign", "Resign")
    club.wait(MINUTE)
    assert cards(bob) == []
    if is_reloaded:
        club.close(bob)
        bob = club.open("", bob.host.storage)
    say(ann, "One more?")
    club.wait()
    assert cards(bob)[0].startswith("Dominoes 1 unread Finished")
    use(ann, "Rematch")
    club.wait()
    assert "would like a rematch" in notice(bob)
    assert "offers a rematch" in cards(bob)[0]
    assert "You offered a rematch" in cards(ann)[0]


def test_a_card_names_both_teams():
    ann, *_ = company("partners", 4)
    assert re.search("You · Cy.*Bob · Di", cards(ann)[0])


@pytest.mark.parametrize("screen", ["table", "home"])
@pytest.mark.parametrize("down", [0, 1], ids=["ntfy", "Nostr"])
def test_a_connection_that_dies_silently_keeps_nobody_waiting(club, down, screen):
    club.relays[down].stop()
    ann, bob = club.table("deltas")
    if screen == "home":
        follow(bob, "")
        club.wait()
    bob.host.network.break_connections(silently=True)
    take_turn(ann)
    club.wait(2 * MINUTE)
    assert "Your turn" in cards(bob)[0]


def wakeable(club, *apps):
    for app in apps:
        use(app, "Table")
        fill(app, "Notify me", "on")
        app.dialogs.close()
    club.wait()


def wakes_for(club, app):
    return [reason for _table, reason in club.relays[1].wakes_at(app.context.waking.address)]


def shut(club, app):
    app.host.tab.hide()
    club.wait(500)
    club.close(app)


def test_waking_is_offered_once_after_a_first_move(club):
    ann, bob = club.table("deltas")
    assert "Be told" not in banner(ann) + banner(bob)
    for answer, app in ("No thanks", ann), ("Notify me", bob):
        take_turn(app)
        club.wait()
        use(app, answer)
    take_turn(ann)
    club.wait()
    assert "Be told" not in banner(ann)
    assert place_of(ann).table.roll.wake_addresses(place_of(bob).player) == [
        bob.context.waking.address
    ]


def test_someone_who_is_there_is_not_woken_and_someone_who_has_left_is_woken_once(club):
    wakeable(club, *(apps := club.table("deltas")))
    ann, bob = apps
    for app in ann, bob, ann, bob:
        take_turn(app)
        club.wait(10_000)
    assert club.relays[1].wakes == []
    shut(club, bob)
    take_turn(ann)
    club.wait()
    assert wakes_for(club, bob) == ["turn"]
    club.close(ann)
    ann = club.open(ann.host.route, ann.host.storage)
    club.wait(HOUR)
    [(table, _reason)] = club.relays[1].wakes_at(bob.context.waking.address)
    assert club.open(f"open={table}", bob.host.storage).screen.turn == "player"


@pytest.mark.parametrize("mover", ["stays", "leaves"])
def test_someone_who_has_vanished_without_a_word_is_woken_after_all(club, mover):
    wakeable(club, *(apps := club.table("deltas")))
    ann, bob = apps
    club.close(bob)
    take_turn(ann)
    club.wait()
    assert wakes_for(club, bob) == []
    club.wait(THINKING_MS) if mover == "stays" else shut(club, ann)
    assert wakes_for(club, bob) == ["turn"]


def test_many_messages_are_one_wake_and_an_ending_and_a_rematch_each_another(club):
    apps = club.table()
    ann, bob = to_move(apps), waiting_for(apps)
    wakeable(club, bob)
    shut(club, bob)
    for text in "abc":
        say(ann, text)
        club.wait()
    for steps in ("Table", "Resign", "Resign"), ("Rematch",):
        use(ann, *steps)
        club.wait()
    assert wakes_for(club, bob) == ["message", "over", "rematch"]


def test_removing_a_table_wakes_the_friend(club):
    apps = club.table()
    ann, bob = to_move(apps), waiting_for(apps)
    wakeable(club, bob)
    shut(club, bob)
    use(ann, "Table", "Remove table", "Remove table")
    club.wait()
    assert (wakes_for(club, bob), everything(ann.saves, PLACES)) == (["over"], [])


@pytest.mark.parametrize("why", ["failed", "turned off"])
def test_the_page_says_when_a_friend_could_not_be_woken_and_offers_the_link(club, why):
    wakeable(club, *(apps := club.table("deltas")))
    ann, bob = apps
    if why == "turned off":
        wakeable(club, bob)  # the same switch
    shut(club, bob)
    club.relays[1].bars_posts = why == "failed"
    take_turn(ann)
    club.wait(3 * MINUTE)
    assert banner(ann).startswith(
        "The alert to Bob" if why == "failed" else "No alert is set up for Bob"
    )
    assert {wake.address for wake in club.relays[1].wakes} <= {ann.context.waking.address}
    use(ann, "Tell them")
    assert (banner(ann), len(ann.host.copied)) == ("", 1)


def test_a_player_who_leaves_while_their_device_runs_a_computer_is_called_back(club):
    apps = club.table("partners", (1, 3))
    wakeable(club, mover := to_move(apps))
    mover.screen.perform(Attempt(mover.screen.state.view.legal_moves[0]))
    while not mover.context.tables.in_view._computers.is_thinking:
        mover.host.step()
    mover.host.tab.hide()
    assert wakes_for(club, mover) == ["device"]


def test_the_badge_counts_the_tables_that_wait_for_the_player(club):
    ann, bob = club.table("deltas")
    assert (ann.host.push.badges[-1], bob.host.push.badges[-1]) == (1, 0)
    take_turn(ann)
    club.wait()
    assert (ann.host.push.badges[-1], bob.host.push.badges[-1]) == (0, 1)


def test_a_wake_for_a_table_that_is_not_here_says_so():
    assert "This browser has no seat at that table" in dialog(device("open=0123456789abcdef"))


LONG = [pytest.param(game, marks=pytest.mark.long) for game in ("dominican", "cuban", "brazilian")]


@pytest.mark.parametrize("game", ["partners", *LONG])
def test_two_couples_who_are_never_open_together_finish_a_match_by_wakes_alone(club, game):
    """After the invitation, a phone is opened only by a tap on its own notification."""
    source, relay, phones = random.Random(game), club.relays[1], {}

    def put_away(app):
        club.wait(8_000)
        phones[app.context.waking.address] = app.host.storage, app.host.push.held
        shut(club, app)
        club.wait(source.choice([MINUTE, 5 * MINUTE, HOUR]))

    def ask_to_be_woken(app):
        fill(app, "Notify me", "on")
        put_away(app)

    fill(ann := club.open(f"invite={game}"), "Your name", "Ann")
    use(ann, "Copy link")
    ask_to_be_woken(ann)
    for name, team in ("Bob", "With Ann"), ("Cy", None), ("Di", None):
        guest = club.open(ann.host.copied[-1])
        if team:
            control(guest, team).handlers["click"]()
        sit_down(guest, name)
        club.wait()
        ask_to_be_woken(guest)

    tapped, finished = 0, set()
    while tapped < len(relay.wakes):
        wake, tapped = relay.wakes[tapped], tapped + 1
        app = club.open(f"open={wake.table}", *phones[wake.address])
        club.wait(8_000)
        if find_all(app, data_start=True):
            click(app, data_start=True)
        for _ in range(3):
            club.wait(8_000)
            if app.screen.turn == "player":
                take_turn(app, source)
            elif app.screen.turn == "over" and not app.screen.state.game.is_over:
                app.screen.perform(Do.DEAL_AGAIN)
        table = place_of(app).table
        assert [table.player(chair).name for chair in table.chairs] == ["Ann", "Cy", "Bob", "Di"]
        finished |= {wake.address} if table.is_over else set()
        put_away(app)
    assert finished == phones.keys()
