"""The page says what a table waits for, and offers what can be done about it."""

import re

import pytest

from boneyard_web.friends.stored_places import PLACES
from boneyard_web.sharing.pasted import table_route_in
from tests.ui.club import MINUTE
from tests.ui.company import (
    banner,
    cards,
    company,
    follow,
    link_of,
    notice,
    place_of,
    reloaded,
    say,
    send,
    take_turn,
    to_move,
    use,
)
from tests.ui.party import dealt_party
from tests.ui.player import dialog, status
from tests.ui.stored import everything
from tests.ui.tree import click, control, inserts

pytestmark = pytest.mark.usefixtures("seeded_secrets")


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
    assert cards(bob)[0].startswith("Dominoes 1 unread You win")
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


def test_a_round_that_is_dealt_again_says_why_until_the_player_has_moved(club):
    party = dealt_party("block", 3, target=500)
    *playing, cy = [club.open(party.route(number)) for number in range(3)]
    use(cy, "Game", "Resign", "Resign")
    club.wait(MINUTE)
    mover = to_move(playing)
    assert "Round 1 was dealt again" in banner(mover)
    assert "plays for Cy" in banner(mover)
    take_turn(mover)
    club.wait()
    assert "dealt again" not in banner(mover)
