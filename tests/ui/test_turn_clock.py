"""The clock at a table of strangers."""

import random

import pytest

from boneyard_web.friends import deeds
from boneyard_web.friends.clerk import Clerk
from boneyard_web.friends.duties import Duties
from boneyard_web.friends.events import ROLL, TALK, Kind, Revealed, Told
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.terms import MAX_COUNT
from tests.ui.club import MINUTE, Club
from tests.ui.company import banner, device, follow, notice, place_of, take_turn, to_move, use
from tests.ui.stored import everything, restore, rounds_in, set_aside_in
from tests.ui.strangers import clock, finish_turn, paired, search_of, sign, under_way
from tests.ui.test_stored_samples import SAMPLES
from tests.ui.tree import find, find_all, text_of

SECOND = 1_000


def result(app):
    return text_of(find(find(app, "section.result"), "header"))


def verdicts(app):
    return [
        each.verdict(next(n for n, s in enumerate(each.seats) if s.is_here))
        for each in rounds_in(app.saves)
    ]


def may_claim(app):
    return bool(find_all(app, "button", "Claim the win"))


def seconds(app):
    return int(text_of(find(app, "span.turn-clock")))


def test_a_turn_runs_into_its_grace_and_then_the_win_can_be_claimed():
    club = Club()
    slow, other = under_way(club)
    assert clock(slow).startswith("You have 5")
    assert abs(seconds(slow) - seconds(other)) <= 1
    club.wait(MINUTE)
    assert banner(slow).startswith("Move now")
    assert "may have lost the connection" in banner(other)
    club.wait(20 * SECOND)
    assert not may_claim(other)
    club.wait(10 * SECOND)
    assert not may_claim(slow)
    use(other, "Claim the win")
    club.wait()
    assert result(other).startswith("You win")
    assert result(slow).endswith("You ran out of time.")
    assert (verdicts(other), verdicts(slow)) == (["won"], ["lost"])
    follow(slow, "history")
    assert "You ran out of time." in text_of(slow)


def test_a_move_before_the_claim_takes_the_offer_away():
    club = Club()
    slow, other = under_way(club)
    club.wait(100 * SECOND)
    assert may_claim(other)
    finish_turn(club, slow)
    club.wait()
    assert not may_claim(other)
    assert seconds(other) > 55


def test_a_player_comes_back_from_a_dropped_line_and_sees_the_time_that_is_left():
    club = Club()
    ann, bob = under_way(club)
    club.close(ann)
    club.wait(68 * SECOND)
    ann = club.open(ann.host.route, ann.host.storage)
    assert abs(seconds(ann) - seconds(bob)) <= 2
    finish_turn(club, ann)
    club.wait(30 * SECOND)
    assert not may_claim(bob)
    assert bob.screen.turn == "player"


@pytest.mark.parametrize("silently", [False, True])
def test_one_whose_own_line_is_down_cannot_claim(silently):
    club = Club()
    ann, bob = under_way(club)
    bob.host.network.go_offline(silently=silently)
    take_turn(ann)
    for _ in range(30):
        club.wait(10 * SECOND)
        assert not may_claim(bob)


def test_a_move_that_a_relay_did_not_pass_on_is_fetched_before_any_claim():
    club = Club()
    ann, bob = under_way(club)
    for relay in club.relays:
        relay.loses = 1
    take_turn(ann)
    club.wait()
    for relay in club.relays:
        relay.loses = 0
    club.wait(65 * SECOND)
    assert bob.screen.turn == "player"


def test_one_who_is_given_a_move_late_has_a_whole_turn():
    club = Club()
    ann, bob = under_way(club)
    bob.host.network.go_offline(silently=True)
    finish_turn(club, ann)
    club.wait(20 * SECOND)
    club.forget()
    bob.host.network.go_online()
    while bob.screen.turn != "player":
        club.wait(SECOND)
    assert seconds(ann) > 55


@pytest.mark.parametrize("jump", [-(10**8), 10**8])
def test_a_change_of_date_moves_neither_clock(jump):
    club = Club()
    apps = under_way(club)
    before = [*map(seconds, apps)]
    for app in apps:
        app.host.epoch += jump
    club.wait(10 * SECOND)
    assert [*map(seconds, apps)] == [each - 10 for each in before]


def test_a_claim_that_cannot_be_true_loses():
    club = Club()
    ann, cheat = under_way(club, "fives")
    finish_turn(club, ann)
    club.wait(5 * SECOND)
    finish_turn(club, cheat)
    club.wait(20 * SECOND)
    cheat.context.tables.in_view.act(deeds.claim_the_win)
    club.wait()
    assert result(ann).startswith("You win")
    assert verdicts(ann) == ["won"]


def test_a_claim_just_after_ones_own_slow_move_loses():
    club = Club()
    cheat, ann = under_way(club, "fives", turns=2)
    club.wait(80 * SECOND)
    finish_turn(club, cheat)
    club.wait(SECOND)
    cheat.context.tables.in_view.act(deeds.claim_the_win)
    club.wait()
    assert verdicts(ann) == ["won"]


def test_a_claim_after_resigning_changes_nothing():
    club = Club()
    ann, cheat = under_way(club, "fives", turns=2)
    cheat.context.tables.in_view.act(deeds.resign)
    club.wait(85 * SECOND)
    sign(cheat, ROLL, Told(50, Kind.TIMED_OUT, "1"))
    club.wait()
    assert verdicts(ann) == ["won"]


def test_a_message_of_a_later_format_does_not_hide_the_claim():
    club = Club()
    cheat, ann = under_way(club)
    cheat.context.tables.in_view.courier._channel.send(b"\xffx")
    club.wait()
    club.close(cheat)
    club.wait(2 * MINUTE)
    assert may_claim(ann)


def test_a_challenge_of_the_whole_round_does_not_undo_a_claim():
    club = Club()
    cheat, ann = under_way(club, turns=2)
    club.wait(100 * SECOND)
    use(ann, "Claim the win")
    shared = place_of(cheat).table.latest.shared
    sign(cheat, shared.name, Revealed(shared.line[0].id, (b"", b""), b"", True, shared.start))
    club.wait(2 * MINUTE)
    assert verdicts(ann) == ["won"]


def test_the_highest_number_on_a_phrase_does_not_stop_the_other_from_leaving():
    club = Club()
    ann, cheat = under_way(club)
    sign(cheat, TALK, Told(MAX_COUNT, Kind.PHRASE, "hello"))
    sign(cheat, ROLL, Told(5, Kind.RESIGNED, "1"))
    club.wait()
    follow(ann, "")
    club.close(ann)
    assert verdicts(club.open("", ann.host.storage)) == ["won"]


def claimed_while_away(club):
    """The first has lost on time, with her page closed."""
    ann, bob = under_way(club)
    club.close(ann)
    club.wait(100 * SECOND)
    use(bob, "Claim the win")
    club.wait()
    return ann, bob


def test_a_true_claim_stands_for_one_who_was_away():
    club = Club()
    ann, bob = claimed_while_away(club)
    ann = club.open(ann.host.route, ann.host.storage)
    club.wait()
    assert (verdicts(ann), verdicts(bob)) == (["lost"], ["won"])


def test_one_who_comes_back_after_the_relays_have_forgotten_cannot_claim_a_win():
    club = Club()
    ann, bob = claimed_while_away(club)
    club.close(bob)
    club.advance(25 * 60 * MINUTE)
    ann = club.open("", ann.host.storage)
    club.wait(10 * SECOND)
    assert verdicts(ann) == everything(ann.saves, PLACES) == []


def test_locks_that_are_kept_from_the_audit_lose_on_time(monkeypatch):
    club, source = Club(), random.Random(0)
    ann, bob = apps = under_way(club)
    sulker, reveal = place_of(bob).key, Duties._reveal

    def sulk(duties, *arguments, **more):
        return None if duties._key == sulker else (yield from reveal(duties, *arguments, **more))

    monkeypatch.setattr(Duties, "_reveal", sulk)
    while not place_of(ann).table.latest.shared.is_halted:
        take_turn(to_move(apps), source)
        club.wait(5 * SECOND)
    club.wait(90 * SECOND)
    use(ann, "Claim the win")
    assert verdicts(ann) == ["won"]


@pytest.mark.parametrize("game", ["dominoes", "deltas", "fives"])
def test_one_who_never_moves_costs_thirty_seconds_and_no_result(game):
    club = Club()
    ann, idler = sorted(paired(club, game), key=lambda app: app.screen.turn != "player")
    finish_turn(club, ann)
    club.wait(28 * SECOND)
    assert ann.screen.name == "table"
    club.wait(4 * SECOND)
    assert ann.screen.name == "anyone"
    assert notice(ann).endswith("never moved, so there is no result.")
    assert search_of(ann).is_waiting
    assert result(idler).startswith("Game called offYou ran out of time. There is no result")
    assert not notice(idler)
    assert not search_of(idler).is_waiting
    assert rounds_in(ann.saves) == rounds_in(idler.saves) == everything(ann.saves, PLACES) == []


def test_a_device_that_never_deals_costs_no_more(monkeypatch):
    club = Club()
    ann, mute = club.open("anyone=fives"), club.open("anyone")
    wake = Clerk._duties
    monkeypatch.setattr(
        Clerk, "_duties", lambda c, *a, **k: None if c._host is mute.host else wake(c, *a, **k)
    )
    use(mute, "Find a player")
    club.wait(3 * SECOND)
    assert ann.screen.name == "table"
    club.wait(31 * SECOND)
    assert search_of(ann).is_waiting
    assert not rounds_in(ann.saves)


def test_a_rounds_result_gives_way_to_the_next_by_itself():
    club, source = Club(), random.Random(0)
    apps = under_way(club, "fives")
    while any(app.screen.turn != "over" for app in apps):
        if any(app.screen.turn == "player" for app in apps):
            take_turn(to_move(apps), source)
        club.wait(3 * SECOND)
    is_over = apps[0].screen.state.game.is_over
    club.wait(12 * SECOND)
    assert [app.screen.turn == "over" for app in apps] == [is_over, is_over]


def test_one_who_wanders_off_is_reminded_of_the_clock():
    club = Club()
    ann, _bob = under_way(club)
    use(ann, "Exit")
    club.wait(0)
    assert notice(ann) == "The clock is still running in your game."
    assert ann.screen.inserts()["note-anyone"] == "Back to your game"


def test_a_table_of_friends_has_no_clock():
    club = Club()
    ann, bob = club.table()
    ann.context.tables.in_view.act(deeds.claim_the_win)
    club.wait(5 * MINUTE)
    assert not place_of(bob).table.is_over
    assert not find_all(bob, "span.turn-clock")


def test_the_stored_sample_of_a_win_on_time_and_a_game_under_way():
    app = device()
    restore(app.saves, (SAMPLES / "backup-3-rooms.json").read_bytes())
    assert not set_aside_in(app.saves)
    [place] = [
        each for each in everything(app.saves, PLACES) if each.table.roll.is_between_strangers
    ]
    assert place.is_muted
    assert place.table.latest.has_begun
    follow(app, "history")
    assert "Stranger ran out of time." in text_of(app)
