"""However seats change hands, honest devices agree, and no result or seat is lost to another."""

import json
from itertools import islice

import pytest

from boneyard_web.friends import deeds
from boneyard_web.friends.duties import Deed
from boneyard_web.friends.events import ROLL, Told, signed
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.terms import Kind
from tests.ui.curve import CURVE
from tests.ui.party import (
    Person,
    claimed,
    come_back,
    dealt_party,
    hand_over,
    moved_seat,
    only,
    rematch,
    tell_all,
    twin_of,
)


def steps(party, many):
    list(islice(party.play(), many))


def test_one_of_three_cannot_take_a_seat_by_refusing_its_refusal():
    party = dealt_party("draw", 3, 1, target=500)
    ann, third, victim = party.people
    steps(party, 4)
    before = third.shared.tip.id
    party.join(party.newcomer()).tell(deeds.claim, victim.id)
    party.exchange()
    victim.tell(deeds.keep_seat)
    party.exchange()
    [claim], [refusal] = (ann.table.roll.told(kind) for kind in (Kind.CLAIMED, Kind.RETURNED))
    for kind, note in (Kind.ALLOWED, claim), (Kind.REFUSED, refusal):
        ann.tell(deeds.tell, kind, note.id, victim.id)
    party.exchange()
    assert (third.shared.tip.id, victim.shared.tip.id) == (before, before)


@pytest.mark.parametrize("hands_over", [False, True])
def test_nor_by_playing_with_her_second_browser(hands_over):
    party = dealt_party("draw", 3, 0, target=500)
    ann, third, victim = party.people
    party.play_round()
    steps(party, 3)
    before, third.is_awake = third.shared.tip.id, False
    second = claimed(party, victim, ann)
    if hands_over:
        ann.tell(deeds.tell, Kind.HANDED_OVER, "", third.id)
        party.exchange()
        second.tell(deeds.answer, second.table.requests[0], allowed=True)
        party.exchange()
    party.play_round()
    assert ann.table.course.stages[-2 if hands_over else -1].shared.answered
    for each in victim, third:
        each.hear(ann.heard.values(), {})
        each.tell(deeds.take_back)
    third.hear(victim.heard.values(), {})
    victim.hear(third.heard.values(), {})
    assert (third.shared.tip.id, victim.shared.tip.id) == (before, before)


def test_a_rematch_does_not_revive_a_hand_over_that_was_undone():
    party = dealt_party("draw", 2, target=30)
    ann, bob = party.people
    hand_over(party, ann, bob)
    party.play_out()
    come_back(party, ann)
    bob.tell(deeds.resign)
    party.exchange()
    rematch(party)
    first, second = ann.table.course.stages
    assert (first.losers, first.start.away, second.start.match) == ((1,), (), 2)


def test_a_flood_of_notes_does_not_crowd_out_the_line_up_that_has_played():
    party, ann, old, new = moved_seat(1, target=60)
    party.play_out()
    before, stored = new.shared.tip.id, PLACES.write(new.place._replace(owner="a" * 16))
    new.table, flood = PLACES.read(json.loads(json.dumps(stored))).table, []
    for _ in range(300):
        after, note = [each.id for each in flood[-1:]], Told(0, Kind.HANDED_OVER, "", old.id)
        flood.append(signed(CURVE, ann.key, party.id, ROLL, after, note))
    new.hear(flood, {})
    assert (new.shared.tip.id, new.table.is_over) == (before, True)


def test_coming_back_twice_does_not_deal_again():
    party = dealt_party("draw", 3, 1, target=500)
    ann, bob, cy = party.people
    hand_over(party, cy, ann, bob)
    steps(party, 5)
    mark = ann.shared.start.marks[2]
    come_back(party, cy)
    party.play_round()
    deal = ann.shared.name
    for number in range(30, 50):
        cy.sign(Deed(ROLL, Told(number, Kind.RETURNED, mark)))
    party.exchange()
    assert (ann.shared.name, ann.shared.start.away) == (deal, ())


def test_a_new_browser_comes_back_to_the_round_that_a_computer_took_over():
    """Or the old one could later undo the hand-over, and with it all that the new one had lost."""
    party = dealt_party("draw", 2, target=500)
    ann, old = party.people
    hand_over(party, old, ann)
    party.play_round()
    new = claimed(party, old, ann)
    assert (new.shared.start.number, new.shared.start.away) == (1, ())
    party.play_round()
    before = ann.shared.tip.id
    for _ in range(2):
        come_back(party, old)
    assert (ann.shared.tip.id, bool(ann.table.appeal_to_judge)) == (before, True)


def test_a_new_browser_that_plays_alone_has_settled_nothing():
    party, ann, old, new = moved_seat(1, target=500)
    left = old.shared.tip.id
    hand_over(party, ann, new)
    party.play_round()
    for each in ann, old:
        come_back(party, each)
    assert (ann.shared.tip.id, old.table.own_appeal) == (left, None)


@pytest.mark.parametrize("kind", [Kind.HANDED_OVER, Kind.CLAIMED])
@pytest.mark.parametrize("number", range(50, 53))
def test_a_seat_that_has_moved_cannot_be_taken_from_the_browser_that_was_lost(kind, number):
    party, ann, old, bob = moved_seat(1, target=60)
    party.play_round()
    before, cheat = bob.shared.tip.id, Person(party, ann.key)
    cheat.hear((e for e in ann.table.log[ROLL].rooted if e.author != bob.table.own), {})
    party.people = [cheat]
    asker = party.join(party.newcomer()) if kind is Kind.CLAIMED else cheat
    request = asker.sign(Deed(ROLL, Told(number, kind, "", old.id)))
    party.exchange()
    cheat.tell(deeds.tell, Kind.ALLOWED, request.id, old.id)
    party.exchange()
    assert party.play_out().people[0].table.is_over
    tell_all(bob, cheat)
    bob.tell(deeds.keep_seat)
    assert (bob.shared.tip.id, bob.table.me.id) == (before, old.id)


def test_a_new_browser_can_refuse_the_next_claim_though_the_old_one_is_silent():
    party, ann, old, new = moved_seat(1, target=500)
    steps(party, 4)
    before = ann.shared.tip.id
    claimed(party, new, ann)
    come_back(party, new)
    assert (ann.shared.tip.id, new.table.me.id) == (before, old.id)


def test_a_rematch_between_one_persons_two_keys_settles_nothing():
    party = dealt_party("draw", 3, 1, target=60)
    ann, bob, cheat = party.people
    party.step()
    before, ann.is_awake = ann.shared.tip.id, False
    second = claimed(party, bob, cheat)
    cheat.tell(deeds.tell, Kind.HANDED_OVER, "", ann.id)
    party.exchange()
    second.tell(deeds.answer, second.table.requests[0], allowed=True)
    party.exchange()
    rematch(party.play_out())
    party.play_round()
    only(party, ann, bob)
    for each in ann, bob:
        tell_all(each, cheat)
        each.tell(deeds.take_back)
    party.exchange()
    ann.tell(deeds.take_back)
    party.exchange()
    assert (ann.shared.tip.id, bob.shared.tip.id) == (before, before)


def test_a_key_that_has_been_replaced_cannot_resign():
    party, ann, old, new = moved_seat(1, target=500)
    steps(party, 5)
    old.tell(deeds.leave)
    old.is_awake = True
    party.exchange()
    assert (ann.table.is_over, new.table.me.id) == (False, old.id)


def test_a_claim_in_a_rematch_leaves_the_resigned_match_as_it_was():
    party = dealt_party("draw", 2, 1, target=500)
    ann, bob = party.people
    bob.tell(deeds.resign)
    party.exchange()
    rematch(party)
    steps(party, 4)
    new = claimed(party, ann, bob)
    assert (bob.table.match, bob.table.is_over, new.table.me.id) == (2, False, ann.id)


def test_a_new_browser_can_allow_a_claim_that_is_older_than_its_own():
    party = dealt_party("draw", 3, 1, target=500)
    ann, bob, cy = party.people
    only(party, ann)
    claimants = [party.join(party.newcomer()) for _ in range(2)]
    for new, old in zip(claimants, (bob, cy), strict=True):
        new.tell(deeds.claim, old.id)
        party.exchange()
    earlier, later = ann.table.requests
    ann.tell(deeds.answer, later, allowed=True)
    party.exchange()
    claimants[1].tell(deeds.answer, earlier, allowed=True)
    party.exchange()
    assert [ann.table.speakers[each.id] for each in claimants] == [bob.id, cy.id]
    party.play_round()
    assert len({each.shared.tip.id for each in (ann, *claimants)}) == 1
    assert ann.table.latest.start.number == 2


def shuffle_seats(party):
    """One thing that an honest person might do next."""
    source = party.random
    person = source.choice(party.people)
    table, chance = person.table, source.random()
    if chance < 0.08:
        person.is_awake = not person.is_awake
    elif not person.is_awake:
        return
    elif table.appeal_to_judge:
        person.tell(deeds.answer_appeal, allowed=chance < 0.5)
    elif table.requests and table.me:
        person.tell(deeds.answer, table.requests[0], allowed=chance < 0.9)
    elif chance < 0.16 and len(party.people) < 7:
        party.join(party.newcomer()).tell(deeds.claim, source.choice(table.players).id)
    elif chance < 0.28:
        person.tell(deeds.hand_over, source.choice(table.players).id)
    elif chance < 0.45:
        person.tell(deeds.take_back)
    elif chance < 0.49:
        person.tell(deeds.resign)
    elif table.is_over:
        rematch(party)
    else:
        steps(party, source.choice([1, 3, 30]))
    party.exchange()


def check_shuffled_seats(seed):
    game, size, computers = [("block", 2, 0), ("block", 3, 0), ("partners", 4, 2)][seed % 3]
    party = dealt_party(game, size, seed, target=60, computers=computers)
    for _ in range(60):
        shuffle_seats(party)
    for person in party.people:
        person.is_awake = True
    party.exchange()
    seated = [each for each in party.people if each.table.me and not each.table.own_appeal]
    assert len({each.shared.tip.id for each in seated}) == 1
    for person in seated:
        if person.table.is_playing(person.table.me):
            assert twin_of(person, person).shared.tip.id == person.shared.tip.id
        assert not any(each.verdict and each.verdict.fault for each in person.table.course.stages)


@pytest.mark.parametrize("seed", [*range(6), 15, 58, 81, 165, 178, 187, 210, 369, 442, 539, 582])
def test_whatever_honest_people_do_their_devices_and_any_new_one_agree(seed):
    check_shuffled_seats(seed)
