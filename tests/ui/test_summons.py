"""Whoever can do something about a table is woken, and nobody else."""

import random

import pytest

from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.summons import summonses
from boneyard_web.friends.waiting import wait_at
from boneyard_web.friends.waker import THINKING_MS
from boneyard_web.games.commands import Attempt
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.table.commands import Do
from tests.ui.club import HOUR, MINUTE
from tests.ui.company import (
    banner,
    device,
    follow,
    place_of,
    say,
    sit_down,
    take_turn,
    to_move,
    use,
    waiting_for,
)
from tests.ui.party import Party, dealt_party
from tests.ui.player import dialog
from tests.ui.stored import backup, everything, restore
from tests.ui.tree import click, control, fill, find_all

pytestmark = pytest.mark.usefixtures("seeded_secrets")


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


def test_so_is_one_who_leaves_before_their_move_has_come_back(club):
    wakeable(club, *(apps := club.table("deltas")))
    take_turn(apps[0])
    for _ in range(2):  # hidden, and then closed
        apps[0].host.tab.hide()
    assert wakes_for(club, apps[0]) == ["device"]


def test_a_backup_in_another_browser_leaves_the_first_one_wakeable(club):
    ann, bob = club.table()
    wakeable(club, bob)
    other = club.open()
    restore(other.saves, backup(bob.saves))
    follow(other, bob.host.route)
    club.wait(MINUTE)
    assert place_of(ann).table.roll.wake_addresses(place_of(other).player) == [
        bob.context.waking.address
    ]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_in_every_game_somebody_is_always_summoned(game, seed):
    """With one device awake at a time, and only for a summons that it has not had."""
    source = random.Random(f"{game} {seed}")
    size = source.choice(GAMES[game].player_counts)
    party = Party(game, size, seed, computers=source.randrange(size - 1)).seat(is_dealt=False)
    events, offers, told, queue = {}, {}, {}, party.people[:1]
    for _ in range(45):
        (person := queue.pop(0)).hear(events.values(), offers)
        person.work()
        while person.is_to_move:
            person.play(source.choice(person.seen.legal_moves))
        if person.table.is_over:
            return
        events |= person.heard
        offers |= person.offers
        for friend, summons in summonses(person.place).items():
            if told.get((person, friend.id)) != summons:
                told[person, friend.id] = summons
                queue += (p for p in party.people if p.id == friend.id and p not in queue)
        assert queue, wait_at(person.table)


def test_someone_who_only_looks_at_the_table_wakes_nobody():
    party = dealt_party("partners")
    party.step()
    told = [bool(summonses(person.place)) for person in party.people]
    assert sum(told) == 1


def test_a_browser_that_has_asked_for_a_seat_can_be_woken_once_it_is_allowed(club):
    ann, bob = club.table()
    club.close(bob)
    use(second := club.open(bob.host.route), "I am Bob")
    fill(second, "Notify me", "on")
    club.wait()
    shut(club, second)
    use(ann, "Allow")
    club.wait()
    assert wakes_for(club, second) == ["device"]
