"""A device that has missed rounds, which nobody keeps any more, finds the one in play."""

from dataclasses import replace
from itertools import islice

import pytest

from boneyard_web.friends import deeds
from boneyard_web.friends.events import ROLL
from boneyard_web.storage.history import ROUNDS
from tests.ui.company import device, place_of, scores
from tests.ui.party import (
    Person,
    claimed,
    come_back,
    dealt_party,
    hand_over,
    only,
    rematch,
    standing,
    tell_all,
    twin_of,
)
from tests.ui.stored import everything

pytestmark = pytest.mark.usefixtures("small_budget")


def play(party, rounds):
    for _ in range(rounds):
        party.play_round()


@pytest.mark.parametrize("rounds", [(3,), (3, 0), (3, 1), (0, 3, 0, 0), (2, 3, 0)])
def test_after_matches_that_were_resigned(rounds):
    party = dealt_party("block", 2, target=500)
    for match, many in enumerate(rounds):
        if match:
            rematch(party)
        play(party, many)
        party.step()
        if match < max(len(rounds) - 1, 1):
            party.people[match % 2].tell(deeds.resign)
            party.exchange()
    ann = party.people[0].table
    assert ann.floor > 1
    phone = device(party.route(0))
    assert place_of(phone).position == ann.latest.shared.tip.id
    # It knows how the others ended only if they were resigned, so they would tilt its score.
    booked = sum(sum(verdicts.values()) for verdicts in scores(phone).values())
    assert booked == sum(stage.is_last for stage in ann.course.stages)


def test_a_new_device_has_the_score_at_which_the_match_before_was_resigned():
    party = dealt_party("fives", 2, target=500)
    play(party, 2)
    list(islice(party.play(), 6))
    party.people[1].tell(deeds.resign)
    party.exchange()
    totals = party.people[1].table.latest.match.totals
    rematch(party)
    party.step()
    *_rounds, last = sorted(everything(device(party.route(1)).saves, ROUNDS))
    assert (last.is_cut_short, last.totals) == (True, totals)


@pytest.mark.parametrize("size", [2, 3])
def test_a_private_link_catches_up_after_seats_have_moved(size):
    party = dealt_party("draw", size, 1, target=500)
    ann, *others = party.people
    for old in others:
        new = claimed(party, old, ann)
        party.play_round()
    if size == 2:
        new.tell(deeds.resign)
        party.exchange()
        rematch(party)
    for _ in range(2):
        party.play_round()
    assert ann.table.floor > 2
    assert {standing(twin_of(each, ann).table) for each in (ann, new)} == {standing(ann.table)}


def test_a_new_browser_joins_a_table_whose_old_dispute_is_over():
    party = dealt_party("draw", 2, 1, target=500)
    ann, old = party.people
    new = claimed(party, old, ann)
    play(party, 1)
    come_back(party, old)
    old.is_awake = False
    new.tell(deeds.resign)
    party.exchange()
    rematch(party)
    play(party, 2)
    newest = claimed(party, ann, new)
    assert twin_of(newest, new).shared.tip.id == new.shared.tip.id


@pytest.mark.parametrize("match", [1, 2])
@pytest.mark.parametrize("is_back", [False, True])
def test_rounds_with_a_computer_that_come_first_can_still_be_undone(match, is_back):
    party = dealt_party("block", 2, target=500)
    ann, bob = party.people
    if match > 1:
        bob.tell(deeds.resign)
        party.exchange()
        rematch(party)
    play(party, 2)
    left, earlier = ann.shared.tip.id, set(ann.table.log.books)
    hand_over(party, bob, ann)
    play(party, 2)
    if is_back:
        come_back(party, bob)
    twin = Person(party, ann.key)
    twin.hear([e for e in ann.table.log if e.book == ROLL or e.book not in earlier], {})
    twin.work()
    come_back(party, bob)
    twin.hear(list(ann.table.log), {})
    twin.work()
    assert twin.shared.tip.id == ann.shared.tip.id == left


def test_the_old_and_the_new_key_of_one_seat_are_one_persons_word():
    party = dealt_party("draw", 3, 1, target=100)
    ann, _bob, cheat = party.people
    second = claimed(party, cheat, ann)
    while len(ann.shared.answered) < 3:
        party.step()
    before, holders = ann.shared.tip.id, (ann.id, cheat.id, second.id)
    only(party, cheat, second)
    tell_all(cheat, second)
    start = second.shared.start._replace(
        holders=holders, away=(0,), serial=9, earlier=((0, 0, 60),)
    )
    for each in cheat, second:
        each.table = replace(each.table, base=start)
    party.exchange()
    play(party, 1)
    assert second.table.course.stages[0].is_scored
    tell_all(ann, second)
    assert ann.shared.tip.id == before


def test_after_rounds_that_one_person_was_left_to_play_alone():
    party = dealt_party("draw", 3, 1, target=500)
    ann, bob, cy = party.people
    hand_over(party, ann, bob, cy)
    play(party, 2)
    cy.tell(deeds.resign)
    party.exchange()
    play(party, 2)
    ann.hear(list(bob.table.log), {})
    ann.work()
    assert (ann.shared.tip.id, bob.table.floor > 1) == (bob.shared.tip.id, True)


def test_a_seats_new_device_takes_the_word_of_a_browser_that_has_since_been_replaced():
    party = dealt_party("block", 3, 1, target=500)
    ann, bob, cy = party.people
    second = claimed(party, bob, ann)
    play(party, 1)
    hand_over(party, cy, ann, second)
    for _ in range(6):
        party.step()
    come_back(party, cy)
    play(party, 1)
    claimed(party, second, ann)
    party.step()
    assert cy.table.base.away == (2,)
    assert twin_of(cy, cy).shared.tip.id == ann.shared.tip.id
