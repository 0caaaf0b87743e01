"""Honest people at sealed tables: every game, its house rules, computers and rematches."""

import pytest

from boneyard.core.deals import misdealt_seat
from boneyard_web.friends import deeds
from boneyard_web.friends.intake import MAX_STRANGERS, with_events
from boneyard_web.friends.table import SharedTable
from boneyard_web.friends.terms import Kind
from boneyard_web.play.contest import GAMES
from tests.engine.tables import TABLES
from tests.ui.party import Party, Person, dealt_party, standing


def agreed(party):
    return len({standing(each.table) for each in party.people}) == 1


@pytest.mark.parametrize("name", TABLES)
def test_a_round_is_dealt_played_and_checked(name):
    rules = TABLES[name]
    game = next(
        slug for slug, each in GAMES.items() if (each.game, each.name) == (rules.game, rules.name)
    )
    party = dealt_party(game, rules.players, computers=rules.players - 2, **dict(rules.choices))
    party.play_round()
    assert agreed(party)
    played = next(s for s in party.people[0].table.course.stages if s.is_scored).match.round
    assert played.rewound(len(played.steps)).outcome == played.outcome


def test_a_later_deal_is_ready_as_the_round_before_ends():
    party = dealt_party("draw", 3)
    for _ in range(3):
        party.step()
    for person in party.people:
        ahead = person.table.course.ahead
        assert len(person.table.findings.numbers(ahead, ahead.seats_of(person.duties().me)[0])) == 5


@pytest.mark.parametrize(("game", "size"), [("dominoes", 2), ("deltas", 2), ("block", 3)])
def test_each_rematch_passes_the_first_move_on(game, size):
    party, openers = dealt_party(game, size, target=GAMES[game].target and 1), []
    for _ in range(3):
        shared = party.people[0].shared
        openers.append(
            shared.chairs[shared.played.steps[0].seat if shared.played.steps else shared.turn]
        )
        for person in party.play_out().people:
            assert person.table.is_over
            person.tell(deeds.ask_for_rematch)
        party.exchange()
    assert openers == [(openers[0] + n) % size for n in range(3)]


def test_a_hand_with_five_doubles_is_audited_and_dealt_again():
    parties = (dealt_party("partners", seed=n, computers=2, redeal="yes") for n in range(400))
    party = next(each for each in parties if each.people[0].shared.start.serial > 1)
    party.play_round()
    stage = party.people[0].table.course.stages[0]
    assert (stage.start.number, stage.is_scored, agreed(party)) == (1, True, True)
    assert misdealt_seat(stage.shared.rules, stage.match.round.deal) is None


def test_a_computer_goes_to_its_partner_and_they_are_spread_evenly():
    assert dealt_party("partners", computers=2).people[0].shared.runners == (0, 1, 0, 1)
    runners = Party("train", 8, computers=6).seat(is_dealt=False).people[0].shared.runners
    assert runners.count(0) == runners.count(1)


def test_a_device_that_missed_rounds_takes_the_score_from_what_the_others_keep():
    party = dealt_party("block", target=500)
    for _ in range(3):
        party.play_round()
    ann = party.people[0]
    phone = Person(party, ann.key)
    phone.hear(ann.table.log, ann.table.log.offers)
    phone.work()
    assert ann.table.floor == 3
    assert standing(phone.table) == standing(ann.table)


def test_the_log_gives_one_table_in_any_order():
    party = dealt_party("fives", 3)
    for _ in range(10):
        party.step()
    events, tips = [*party.people[0].table.log], set()
    for _ in range(5):
        party.random.shuffle(events)
        table = SharedTable()
        for count in range(0, len(events) + 5, 5):
            table = with_events(table, events[:count])
        tips.add(table.latest.shared.tip.id)
    assert tips == {party.people[0].shared.tip.id}


def test_a_crowd_of_guests_unseats_nobody_and_is_not_all_kept():
    party = dealt_party()
    ann, before = party.people[0], standing(party.people[0].table)
    for _ in range(MAX_STRANGERS + 5):
        guest = party.newcomer()
        guest.hear(ann.table.log["roll"].rooted[:2], {})
        guest.tell(deeds.sit, "0" * 16, "Me")
        ann.hear(guest.table.log, {})
    assert standing(ann.table) == before
    assert len(ann.table.log["roll"].ids) == 5 + MAX_STRANGERS


def test_every_message_is_kept():
    party = dealt_party()
    for number in range(120):
        party.people[number % 2].tell(deeds.tell, Kind.TEXT, str(number))
        party.exchange()
    assert [note.text for note in party.people[0].table.notes] == [*map(str, range(120))]


def test_with_three_seats_a_computer_plays_for_one_who_resigns_until_the_rematch():
    party = dealt_party("block", 3, target=1)
    party.people[2].tell(deeds.resign)
    party.exchange()
    assert party.people[0].shared.start.away == (2,)
    for person in reversed(party.play_out().people):
        person.tell(deeds.ask_for_rematch)
    party.exchange()
    assert (party.people[0].table.match, party.people[0].shared.start.away) == (2, ())


def test_resigning_after_a_seat_has_moved_ends_the_round_that_was_being_played():
    party = dealt_party()
    ann, old = party.people
    old.is_awake = False
    new = party.join(party.newcomer())
    new.tell(deeds.claim, old.id)
    party.exchange()
    ann.tell(deeds.answer, ann.table.requests[0], allowed=True)
    party.exchange()
    party.step()
    tip = ann.shared.tip.id
    ann.tell(deeds.leave)
    party.exchange()
    assert (new.shared.tip.id, new.table.latest.losers) == (tip, (0,))
