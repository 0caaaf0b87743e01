"""A shared table as a value: its deals, and what comes of two copies."""

import random
from collections import Counter
from functools import reduce
from hashlib import sha256
from itertools import islice, permutations

import pytest

from boneyard.core.tiles import spell
from boneyard_web.friends import deeds
from boneyard_web.friends.deals import deal_of
from boneyard_web.friends.merging import ForeignError, merged, undone_seats
from boneyard_web.friends.position import after, is_over, position_of
from boneyard_web.friends.seats import as_seen_by, chairs_by_seat, mover
from boneyard_web.friends.table import MAX_NOTES, MAX_PLAYERS, OPEN, Kind, Player, Presence
from boneyard_web.play.audit import audit
from boneyard_web.play.contest import GAMES
from tests.ui.company import dealt_table, invitation, legal_moves, person, random_play, value
from tests.ui.positions import short_target


def hands(table):
    dealt = position_of(table).latest.round.rewound(0)
    return dict(zip(chairs_by_seat(table), dealt.hands, strict=True))


def opener(table):
    played = position_of(table).latest.round
    return chairs_by_seat(table)[played.steps[0].seat if played.steps else played.turn]


def finished(table, seed=0):
    return list(random_play(table, seed))[-1]


def rematch(table):
    for player in table.players:
        table = deeds.ask_for_rematch(table, player)
    return table


def test_the_shuffle_is_as_the_manual_says():
    def digest(*words):
        return sha256(" ".join(words).encode()).hexdigest()

    table = dealt_table("block", 3, computers=1)
    first, second = ids = sorted(player.id for player in table.players)
    salt = digest(value(), *ids, "1", "1")[:32]
    tiles = tuple(sorted(GAMES["block"].tiles, key=lambda tile: digest(salt, spell(tile))))
    assert table.terms.commitment == digest(value())[:32]
    assert hands(table) == {first: tiles[:5], second: tiles[5:10], "easy": tiles[10:15]}
    assert position_of(table).latest.round.deal[15:] == tiles[15:]


def test_arranging_the_chairs_picks_nobodys_hand():
    ids, found = [person(n).id for n in range(3)], set()
    for chairs in permutations([*ids, "expert"]):
        table = deeds.sit(deeds.sit(invitation("partners"), person(1)), person(2))
        table = deeds.seat_and_deal(deeds.arrange(table, chairs), value())
        assert table.chairs == chairs
        found.add(frozenset(hands(table).items()))
    assert len(found) == 1


def test_with_the_hosts_value_fixed_any_tile_may_come_to_the_host():
    dealt = Counter()
    for number in range(1, 401):
        table = deeds.seat_and_deal(deeds.sit(invitation(), person(number)), value())
        dealt.update(hands(table)[table.terms.host])
    assert len(dealt) == 28
    assert all(70 < count < 130 for count in dealt.values())  # 100 is expected, give or take 9


def test_no_two_rounds_or_matches_have_one_deal():
    table = dealt_table("draw")
    assert len({deal_of(table, match, n) for match in (1, 2, 11) for n in (1, 2, 11)}) == 9


def test_a_guest_who_has_seen_the_value_cannot_deal_again():
    again = deeds.seat_and_deal(deeds.sit(invitation(), person(5)), value())
    with pytest.raises(ForeignError, match="different deal"):
        merged(dealt_table(), finished(again))


def test_two_guests_after_one_chair_are_given_the_same_answer_everywhere():
    first, second = (deeds.sit(invitation(), person(n)) for n in (1, 2))
    assert merged(first, second) == merged(second, first)
    for winner, loser in ((first, second), (second, first)):
        dealt = deeds.seat_and_deal(winner, value())
        assert merged(loser, dealt) == merged(dealt, loser) == dealt


def test_a_guest_keeps_the_chair_that_the_host_has_given():
    early, late = sorted([person(1), person(2)], reverse=True)
    seated = deeds.seat_and_deal(deeds.sit(invitation("partners"), early), value())
    both = merged(seated, deeds.sit(invitation("partners"), late))
    assert both.chairs == (person(0).id, early.id, late.id, OPEN)


def test_a_crowd_of_guests_unseats_nobody():
    table = deeds.seat_and_deal(deeds.sit(invitation("partners"), person(1)), value())
    crowd = (deeds.sit(invitation("partners"), Player(f"{n:016x}", "0" * 16)) for n in range(40))
    table = reduce(merged, crowd, table)
    assert len(table.players) == MAX_PLAYERS
    assert table.chairs[:2] == (person(0).id, person(1).id)


def some_deed(table, source):
    player, other = source.choices(table.players, k=2)
    if not is_over(table) and source.random() < 0.8:
        return after(table, source.choice(legal_moves(table)))
    return source.choice(
        [
            lambda: deeds.tell(table, player, Kind.TEXT, str(source.random())),
            lambda: deeds.rename(table, player, source.choice("xyz")),
            lambda: deeds.hand_over(table, player, other.id),
            lambda: deeds.take_back(table, player),
            lambda: deeds.ask_for_rematch(table, player),
            lambda: deeds.resign(table, player) if source.random() < 0.3 else table,
        ]
    )()


@pytest.mark.parametrize("seed", range(24))
def test_copies_merge_into_one_table_in_any_order(seed):
    source = random.Random(seed)
    game = list(GAMES)[seed % len(GAMES)]
    copies = [dealt_table(game, source.choice(GAMES[game].player_counts), seed)] * 3
    for _ in range(12):
        for number, copy in enumerate(copies):
            copies[number] = reduce(some_deed, [source] * source.randrange(5), copy)
        [whole] = {reduce(merged, order) for order in permutations(copies)}
        assert all(merged(whole, copy) == whole == merged(copy, whole) for copy in copies)
        copies = [whole, whole, source.choice([whole, copies[0]])]


@pytest.mark.parametrize("game", GAMES)
def test_the_newest_copy_alone_is_enough_and_older_ones_change_nothing(game):
    first, *_ = tables = [table := dealt_table(game, target=short_target(game))]
    tables += random_play(table)
    last = tables[-1]
    assert (
        merged(None, last)
        == merged(first, last)
        == merged(invitation(game, target=first.terms.target), last)
        == last
    )
    assert all(merged(last, table) == last for table in tables)
    assert audit(as_seen_by(person(0).id, last, position_of(last).latest)).passed


def fork():
    """A table, and two different moves from it that each end the mover's turn."""
    for table in random_play(dealt_table("deltas")):
        if len(moves := legal_moves(table)) > 1:
            return table, after(table, moves[0]), after(table, moves[1])
    raise AssertionError


def test_in_a_fork_the_move_that_has_been_answered_stands():
    table, *moves = fork()
    seat = position_of(table).latest.round.turn
    for kept, dropped in permutations(moves):
        answered = next(random_play(kept))
        assert merged(dropped, answered) == merged(answered, dropped) == answered
        assert undone_seats(dropped, answered) == {seat}
        assert undone_seats(kept, answered) == set()


def test_a_resignation_survives_a_fork():
    table, one, other = fork()
    quitter = mover(table)
    both = merged(finished(other), deeds.resign(one, quitter))
    contest = as_seen_by(quitter.id, both, position_of(both).latest)
    assert contest.winners == (1 - chairs_by_seat(both).index(quitter.id),)


def test_the_score_of_earlier_rounds_cannot_be_rewritten():
    tables = random_play(dealt_table("block", target=500))
    ours, theirs = islice((table for table in tables if table.moves.earlier), 2)
    forged = theirs._replace(moves=theirs.moves._replace(earlier=((0, 99),)))
    with pytest.raises(ForeignError, match="different score"):
        merged(ours, forged)


def test_with_three_seats_a_computer_plays_for_one_who_resigns():
    table = dealt_table("draw", 3)
    table = deeds.resign(table, mover(table))
    assert mover(table) == "medium"
    quitter = next(filter(table.has_resigned, table.players))
    assert deeds.take_back(table, quitter) == table
    for player in table.players:
        assert is_over(table) == all(map(table.has_resigned, table.players))
        table = deeds.resign(table, player)
    assert is_over(table)


@pytest.mark.parametrize(
    ("game", "size"), [("deltas", 2), ("dominoes", 2), ("draw", 3), ("partners", 4)]
)
def test_each_rematch_passes_the_first_move_on(game, size):
    table, openers = dealt_table(game, size, target=GAMES[game].target and 20), []
    for _ in range(size + 1):
        openers.append(table.chairs.index(opener(table)))
        table = rematch(finished(table))
    assert openers == [(openers[0] + n) % size for n in range(size + 1)]


def test_a_rematch_waits_for_all_who_are_present_and_for_nobody_else():
    table = finished(dealt_table("block", 3, target=10))
    ann, bob, cy = table.players
    table = deeds.ask_for_rematch(deeds.ask_for_rematch(table, ann), bob)
    assert table.moves.match == 1
    table = deeds.hand_over(table, ann, cy.id)
    assert table.moves.match == 2
    assert table.player(cy.id).presence is Presence.AWAY


def test_a_table_keeps_its_newest_notes():
    table = dealt_table()
    for number in range(MAX_NOTES + 5):
        table = deeds.tell(table, person(number % 2), Kind.TEXT, str(number))
    assert [note.text for note in table.notes] == [str(n) for n in range(5, MAX_NOTES + 5)]
