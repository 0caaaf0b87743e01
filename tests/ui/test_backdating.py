"""An event may claim any past. Nothing that is signed late undoes what has been played since."""

from dataclasses import replace
from functools import partial
from itertools import count
from unittest.mock import Mock

import pytest

from boneyard.core.moves import Action
from boneyard_web.friends import deeds, intake, line_ups
from boneyard_web.friends.duties import Deed
from boneyard_web.friends.events import ROLL, Invited, Opened, Revealed, Told, signed
from boneyard_web.friends.format_1.table import OldTable, Seating
from boneyard_web.friends.format_1.table import Player as OldPlayer
from boneyard_web.friends.roll import Roll
from boneyard_web.friends.stored_places import PLACES
from boneyard_web.friends.table import SharedTable
from boneyard_web.friends.terms import MAX_COUNT, Kind, Presence
from boneyard_web.sealing.checks import order_of
from boneyard_web.sealing.deck import Shuffle, opened, shuffled
from tests.ui.cheats import with_body
from tests.ui.curve import CURVE
from tests.ui.party import ARITHMETIC, Party, Person, dealt_party, done, rematch, standing, tell_all


def withheld_locks(cheat):
    held = []
    cheat.tamper = lambda deed: (
        (held.append(deed) or []) if isinstance(deed.body, Revealed) else [deed]
    )
    return held


def test_the_host_cannot_change_the_terms():
    party = dealt_party("block")
    host, guest = party.people
    first, before = host.table.log[ROLL].rooted[0], standing(guest.table)
    drawing = (host.table.terms._replace(game="draw", target=target) for target in count(1))
    invitations = (signed(CURVE, host.key, party.id, ROLL, [], Invited(t)) for t in drawing)
    second = next(each for each in invitations if each.id < first.id)
    guest.hear([second], {})
    assert standing(guest.table) == before
    assert intake.belongs(party.secret, second)
    assert not intake.belongs(party.secret, replace(second, parents=(first.id,)))

    (other := party.newcomer()).hear([second], {})
    with pytest.raises(ValueError, match="terms"):
        guest.place.merged(other.place)


def test_a_second_shuffle_for_the_round_before_does_not_deal_a_known_deck_again():
    party = dealt_party("draw", 2, 1, target=200)
    (ann, cheat), first = party.people, party.people[0].shared
    party.play_round()
    withheld_locks(cheat)
    party.play_round()
    before = standing(ann.table)
    stored = PLACES.row_of(ann.place._replace(owner="guest"))
    ann.table = PLACES.parse(stored.key, stored.text).table
    late = cheat.sign(Deed(first.name, first.shuffles[1]._replace(points=first.deck[::-1])))
    ann.hear([late], {})
    assert standing(ann.table) == before
    assert not ann.table.is_over


def test_nor_does_a_lock_that_was_withheld_until_after_a_rematch():
    party = dealt_party("draw", 2, 1, target=200)
    ann, cheat = party.people
    held = withheld_locks(cheat)
    party.play_round()
    cheat.tell(deeds.resign)
    party.exchange()
    rematch(party)
    party.play_round()
    before = standing(ann.table)
    ann.hear([cheat.sign(held[0])], {})
    assert (standing(ann.table), ann.table.match) == (before, 2)


@pytest.mark.parametrize("moves", [3, 100])
def test_nor_for_a_device_that_is_new_to_the_seat(moves):
    party = dealt_party("draw", 2, 1, target=200)
    ann, cheat = party.people
    held = withheld_locks(cheat)
    party.play_round()
    cheat.tell(deeds.resign)
    party.exchange()
    rematch(party)
    while party.mover and (moves > 3 or len(ann.shared.answered) < 2):
        party.step()
    cheat.sign(held[0])
    assert standing(party.join(Person(party, ann.key)).table) == standing(ann.table)
    assert (ann.table.match, ann.table.latest.start.serial) == (2, 2)


def test_a_deck_whose_locks_a_seat_has_published_serves_no_other_round():
    party = dealt_party("draw", 2, 1, target=200)
    ann, cheat = party.people
    party.play_round()
    withheld_locks(cheat)
    party.play_round()
    ended, start = ann.shared.tip.id, ann.shared.start
    misled = replace(ann.table, base=start._replace(earlier=((0, 150),)))
    assert (misled.latest.shared.tip.id, misled.latest.match.points_by_round) == (
        ended,
        ann.table.latest.match.points_by_round,
    )


@pytest.mark.parametrize("size", [2, 3])
def test_a_flood_of_notes_about_seats_costs_a_bounded_number_of_tries(size, monkeypatch):
    party = dealt_party("draw", size)
    ann, cheat = party.people[:2]
    kinds = [(Kind.HANDED_OVER, "", ann.id), (Kind.RESIGNED, "1"), (Kind.CLAIMED, "", ann.id)]
    notes = (Told(number, *kinds[number % 3]) for number in range(9, 909))
    flood = [signed(CURVE, cheat.key, party.id, ROLL, [], note) for note in notes]
    monkeypatch.setattr(line_ups, "_change", tried := Mock(wraps=line_ups._change))
    ann.hear(flood, {})
    assert ann.table.has_resigned(ann.table.player(cheat.id))
    assert tried.call_count < 10_000


def test_a_challenge_is_no_way_back_to_an_ending_that_was_passed_up():
    def about_to_go_out(party):
        while (mover := party.mover).shared.start.serial == 1:
            *plays, last = sorted(mover.seen.legal_moves, key=lambda move: move is Action.DRAW)
            if plays and last is Action.DRAW and len(mover.seen.hands[mover.shared.turn]) == 1:
                return mover
            mover.play([*plays, last][0])
            party.exchange()
        return None

    party = next(p for seed in range(60) if about_to_go_out(p := dealt_party("scored", 2, seed)))
    cheat, shared = party.mover, party.mover.shared
    [honest] = (each for each in party.people if each is not cheat)
    out = done(cheat.duties().play(shared.turn, cheat.seen.legal_moves[0]))
    ending = shared.after(shared.tip, out.body)
    assert ending.replay.round.ending
    cheat.play(Action.DRAW)
    party.exchange()
    before, challenge = honest.shared.tip.id, done(cheat.duties()._reveal(None, is_challenge=True))
    cheat.sign(out)
    cheat.sign(challenge._replace(body=challenge.body._replace(after=ending.id)))
    party.exchange()
    assert (honest.shared.tip.id, honest.shared.is_halted) == (before, False)


def test_a_device_that_audits_late_finds_what_the_others_found():
    party = dealt_party("draw", 3, target=200)
    ann, cheat, _third = party.people
    party.play_round()
    shared = ann.table.course.stages[0].shared
    move = next(move for each in shared.line for _event, move in each.made_by if move.seat == 1)
    cheat.sign(Deed(shared.name, Opened("", ((0, 0),), (bytes(32),))))
    cheat.sign(Deed(shared.name, move))
    assert standing(party.join(Person(party, ann.key)).table) == standing(ann.table)


def invent_a_score(party, victim, cheat, **changes):
    victim.is_awake = False
    start = cheat.shared.start._replace(away=(0,), serial=9, earlier=((0, 300),), **changes)
    cheat.table = replace(cheat.table, base=start)
    party.exchange()
    party.play_round()
    assert cheat.table.course.stages[0].is_scored
    victim.hear(cheat.heard.values(), {})
    victim.work()


def test_one_person_cannot_vouch_for_a_score():
    party = dealt_party("draw", target=500)
    (victim, cheat), tip = party.people, party.people[0].shared.tip.id
    invent_a_score(party, victim, cheat)
    assert victim.shared.tip.id == tip


def test_nor_for_a_rematch_to_someone_who_has_resigned():
    party = dealt_party("draw", target=500)
    victim, cheat = party.people
    victim.tell(deeds.resign)
    party.exchange()
    invent_a_score(party, victim, cheat, match=2)
    assert (victim.table.match, victim.table.is_over) == (1, True)


def test_nor_to_a_new_browser_once_that_has_played():
    party = dealt_party("draw", target=500)
    old, cheat = party.people
    old.is_awake = False
    new = party.join(party.newcomer())
    new.tell(deeds.tell, Kind.CLAIMED, about=old.id)
    party.exchange()
    cheat.tell(deeds.answer, cheat.table.requests[0], allowed=True)
    party.exchange()
    party.play_round()
    tip = new.shared.tip.id
    invent_a_score(party, new, cheat, marks=("x", ""))
    assert new.shared.tip.id == tip


def test_a_flood_from_one_seat_leaves_room_for_the_others(monkeypatch):
    monkeypatch.setattr(intake, "MAX_SIGNED", 20)
    party = dealt_party("draw")
    ann, cheat = party.people
    notes = (Told(number, Kind.NAMED, "x") for number in range(9, 60))
    ann.hear([signed(CURVE, cheat.key, party.id, ROLL, [], note) for note in notes], {})
    ann.tell(deeds.resign)
    assert sum(event.author == cheat.table.own for event in ann.table.log[ROLL].rooted) == 20
    assert ann.table.is_over


def test_nor_for_an_earlier_match_that_was_resigned(monkeypatch):
    party = dealt_party("draw", target=500)
    victim, cheat = party.people
    victim.tell(deeds.resign)
    party.exchange()
    rematch(party)
    party.play_round()
    tip, victim.is_awake = victim.shared.tip.id, False
    with monkeypatch.context() as patch:
        patch.setattr(Roll, "has_resigned", lambda *_: False)
        cheat.table = replace(
            cheat.table, base=cheat.shared.start._replace(away=(0,), serial=9, match=1)
        )
        party.exchange()
        party.play_round()
    victim.hear(cheat.heard.values(), {})
    victim.work()
    assert victim.shared.tip.id == tip


def test_a_second_device_of_the_seat_ignores_a_late_shuffle_too():
    party = dealt_party("draw", 2, 1, target=200)
    (ann, cheat), first = party.people, party.people[0].shared
    party.play_round()
    party.step()
    cheat.sign(Deed(first.name, first.shuffles[1]._replace(points=first.deck[::-1])))
    assert not party.join(Person(party, ann.key)).table.is_over


@pytest.mark.parametrize("seed", range(3))
def test_a_false_opening_that_only_its_victim_has_cited_is_still_the_cheats(seed):
    """He draws out the first dealer's locks by a challenge that only she hears."""
    party = Party("draw", 3, seed).seat(is_dealt=False)
    (ann := party.people[0]).work()
    cheat, victim = (next(p for p in party.people if p.id == who) for who in ann.shared.people[1:])
    held = []
    cheat.tamper = lambda d: [d] if isinstance(d.body, Shuffle) else held.append(d) or []
    cheat.hear(ann.table.log, {})
    cheat.work()
    unchallenged = cheat.table, dict(cheat.heard)
    cheat.sign(challenge := done(cheat.duties()._reveal(None, is_challenge=True)))
    ann.hear(cheat.table.log, {})
    ann.work()
    cheat.hear(ann.table.log, {})
    shared = cheat.shared
    order = done(order_of(ARITHMETIC, shared.circle, shared.shuffles, shared.locks))
    cheat.table, cheat.heard = unchallenged

    top, opening = order.index(shared.rules.tiles.index(shared.ranking[0])), held[0].body
    at, points = [owner for owner, _slot in opening.places].index(2), [*opening.points]
    [points[at]] = done(opened(ARITHMETIC, [shared.deck[top]], shared.locks[2]))
    cheat.sign(with_body(held[0], points=tuple(points)))
    victim.hear(cheat.table.log, {})
    victim.work()
    cheat.hear(victim.table.log, {})
    cheat.sign(with_body(challenge, after=cheat.shared.tip.id))
    party.exchange()
    assert {each.table.latest.verdict.culprit for each in (ann, victim)} == {1}


def test_a_dealer_whose_two_devices_were_shown_different_lists_is_not_blamed():
    party = Party("draw", 2, 1).seat(is_dealt=False)
    cheat, bob = party.people
    shared, devices = cheat.shared, (bob, Person(party, bob.key))
    sign = partial(signed, CURVE, cheat.key, party.id, shared.name)
    lists = [sign([], done(shuffled(ARITHMETIC, shared.circle, k, ()))) for k in (cheat.key, b"1")]
    for each, first in zip(devices, lists, strict=True):
        each.hear([*cheat.table.log, first], {})
        each.work()
    cheat.hear(bob.table.log, {})
    challenge = done(cheat.duties()._reveal(None, is_challenge=True))
    bob.hear([sign([lists[0].id], challenge.body)], {})
    bob.work()
    for each, other in devices, devices[::-1]:
        tell_all(each, other)
        assert each.table.latest.verdict.culprit == 0


def test_a_forged_table_of_format_1_does_not_shut_out_the_true_terms():
    party, forger = Party(), "a" * 16
    true = party.people[0].table
    player = OldPlayer(forger, forger, "Eve", 0, Presence.HERE, 0, 0, 1)
    forged = OldTable(true.terms._replace(host=forger), (player,), Seating(0, (forger, "")))
    table = intake.with_old(SharedTable(), party.secret, forged)
    assert intake.with_events(table, true.log).terms == true.terms


def test_the_highest_number_does_not_keep_the_host_seating_for_ever():
    party = Party("partners")
    ann = party.people[0]
    for chair in 1, 3:
        (guest := party.newcomer()).hear(ann.table.log, {})
        guest.sign(Deed(ROLL, Told(MAX_COUNT, Kind.NAMED, "x")))
        guest.tell(deeds.sit, guest.id[:16], "", chair)
        for wanted in chair, 2, chair:
            guest.tell(deeds.move_to, wanted)
            ann.hear(guest.table.log, {})
            ann.tell(deeds.seat_or_start)
            assert deeds.seat_or_start(ann.table) == []
            guest.hear(ann.table.log, {})
