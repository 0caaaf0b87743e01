"""A player with a changed program is found out, or gains nothing. Nobody honest is blamed."""

import pytest

from boneyard.core.moves import Action
from boneyard_web.friends import deeds
from boneyard_web.friends.duties import Deed
from boneyard_web.friends.events import ROLL, Called, Opened, Played, Revealed, Told, signed
from boneyard_web.friends.log import hash_of_offer
from boneyard_web.friends.terms import Kind
from boneyard_web.friends.waiting import Need, wait_at
from boneyard_web.sealing.checks import Fault
from boneyard_web.sealing.deck import Shuffle, opened
from tests.ui.cheats import flipped, with_body
from tests.ui.curve import CURVE
from tests.ui.party import ARITHMETIC, Party, Person, dealt_party, done, standing

SEEDS = range(3)


def blamed(party, cheat):
    """As every honest device has it: whether the cheat was, and for what."""
    found = set()
    for person in (each for each in party.people if each is not cheat):
        stage = person.table.latest
        assert stage.is_last
        assert stage.losers == (stage.start.holders.index(cheat.id),)
        found.add(stage.verdict.fault)
    [fault] = found
    return fault


def tampering(kind, change):
    return lambda deed: [change(deed) if isinstance(deed.body, kind) else deed]


def until_honest_can_blame(party, cheat):
    """The cheat's own program stops at nothing."""
    honest = cheat.tamper
    cheat.tamper = lambda deed: [
        each
        for each in honest(deed)
        if not (isinstance(each.body, Revealed) and each.body.is_challenge)
    ]
    party.exchange()
    for _ in range(200):
        if (mover := party.mover) is None:
            return
        try:
            moves = mover.seen.legal_moves
        except ValueError:
            moves = ()
        shared = mover.shared
        mover.play(party.random.choice(moves) if moves else _any_legal(shared))
        party.exchange()


def _any_legal(shared):
    played = shared.played
    unlaid = set(shared.rules.tiles) - {m.tile for m in played.moves if not isinstance(m, Action)}
    plays = shared.rules.plays(played.board, sorted(unlaid), shared.turn)
    return (
        plays[0]
        if plays
        else Action.DRAW
        if played.stock and shared.rules.name != "block"
        else Action.PASS
    )


def with_a_fit(party):
    while len(party.mover.shared.line) < 3 or isinstance(party.mover.seen.legal_moves[0], Action):
        party.step()
    return party.mover


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("game", "move"), [("block", Action.PASS), ("draw", Action.DRAW)])
@pytest.mark.parametrize("size", [2, 3])
def test_passing_or_drawing_with_a_tile_that_fits(game, move, size, seed):
    cheat = with_a_fit(party := dealt_party(game, size, seed))
    cheat.tamper = lambda deed: (
        [] if isinstance(deed.body, Revealed) and deed.body.is_challenge else [deed]
    )
    cheat.play(move)
    until_honest_can_blame(party, cheat)
    assert blamed(party, cheat) is Fault.MOVE


@pytest.mark.parametrize("seed", SEEDS)
def test_playing_a_tile_that_it_lacks(seed):
    cheat = with_a_fit(party := dealt_party("block", 2, seed))
    seen, seat = cheat.seen, cheat.shared.turn
    cheat.tamper = lambda deed: (
        [] if isinstance(deed.body, Revealed) and deed.body.is_challenge else [deed]
    )
    cheat.play(seen.rules.plays(seen.board, seen.view(seat).unseen, seat)[0])
    until_honest_can_blame(party, cheat)
    assert blamed(party, cheat) is Fault.MOVE


def with_a_false_deal(number, kind, change, size=3, seed=0):
    party = Party("draw", size, seed).seat(is_dealt=False)
    order = party.people[0].table.latest.start.order
    cheat = party.people[order[number]]
    cheat.tamper = tampering(kind, change)
    party.exchange()
    for _ in party.play():
        pass
    return party, cheat


@pytest.mark.parametrize("size", [2, 3])
@pytest.mark.parametrize("dealer", [0, 1])
def test_shuffling_in_a_duplicate(dealer, size):
    def change(deed):
        return with_body(deed, points=deed.body.points[:1] + deed.body.points[:-1])

    party, cheat = with_a_false_deal(dealer, Shuffle, change, size)
    assert blamed(party, cheat) is Fault.SHUFFLE


@pytest.mark.parametrize("dealer", [0, 1])
def test_sending_a_false_lock(dealer):
    def change(deed):
        return with_body(deed, wrapped=(flipped(deed.body.wrapped[0]), *deed.body.wrapped[1:]))

    party, cheat = with_a_false_deal(dealer, Shuffle, change)
    assert blamed(party, cheat) is Fault.LOCK


def test_publishing_a_false_lock():
    def change(deed):
        return with_body(deed, locks=tuple(lock and flipped(lock) for lock in deed.body.locks))

    party, cheat = with_a_false_deal(0, Revealed, change, 2)
    assert blamed(party, cheat) is Fault.LOCK


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("is_noise", [True, False])
def test_sending_a_false_opening(is_noise, seed):
    party = Party("draw", 2, seed).seat(is_dealt=False)
    cheat = party.people[1]

    def change(deed):
        if not deed.book.startswith("1-"):
            return deed
        locks = done(cheat.duties()._locks())
        [other] = done(opened(ARITHMETIC, cheat.shared.deck[-1:], locks[0]))
        return with_body(
            deed, points=(flipped(other) if is_noise else other, *deed.body.points[1:])
        )

    cheat.tamper = tampering(Opened, change)
    until_honest_can_blame(party, cheat)
    assert blamed(party, cheat) is Fault.OPENING


def test_a_false_opening_cannot_be_buried_under_other_events():
    party = Party("draw", 2).seat(is_dealt=False)
    cheat = party.people[1]

    def tamper(deed):
        if isinstance(deed.body, Opened):
            heads = cheat.table.log[deed.book].heads
            false = deed.body._replace(points=tuple(map(flipped, deed.body.points)))
            first = signed(CURVE, cheat.key, party.id, deed.book, heads, Opened("", (), ()))
            more = [Opened(str(n), (), ()) for n in range(40)]
            events = [signed(CURVE, cheat.key, party.id, deed.book, [first.id], b) for b in more]
            cheat.hear(
                [first, *events, signed(CURVE, cheat.key, party.id, deed.book, heads, false)], {}
            )
            return []
        return [deed]

    cheat.tamper = tamper
    party.exchange()
    assert blamed(party, cheat) is Fault.OPENING


@pytest.mark.parametrize("seed", SEEDS)
def test_sending_a_rigged_offer_even_one_that_opens(seed):
    def change(deed):
        if not deed.offer:
            return deed
        rigged = deed.offer[:-1] + flipped(deed.offer[-1:])
        return with_body(deed, offer=hash_of_offer(rigged))._replace(offer=rigged)

    party, cheat = with_a_false_deal(0, Played, change, 2, seed)
    assert blamed(party, cheat) is Fault.OFFER


def test_signing_two_shuffles():
    party = dealt_party("draw")
    cheat, shared = party.people[1], party.people[1].shared
    cheat.sign(Deed(shared.name, shared.shuffles[1]._replace(points=shared.deck[::-1])))
    party.exchange()
    assert blamed(party, cheat) is Fault.SHUFFLE


def test_stopping_a_fair_round():
    party = dealt_party("draw", 3)
    cheat = party.people[1]
    cheat.carry_out(done(cheat.duties()._reveal(lambda *_: True, is_challenge=True)))
    party.exchange()
    assert blamed(party, cheat) is Fault.CHALLENGE


def with_a_choice(party):
    while len(party.mover.seen.legal_moves) < 2:
        party.step()
    return party.mover


@pytest.mark.parametrize("seed", SEEDS)
def test_a_second_move_for_a_turn_that_was_answered_and_an_old_event_change_nothing(seed):
    cheat = with_a_choice(party := dealt_party("draw", 2, seed))
    first, second = cheat.seen.legal_moves[:2]
    late = done(cheat.duties().play(cheat.shared.turn, second))
    old = [event for event in cheat.table.log[late.book].rooted if event.author == cheat.table.own]
    cheat.play(first)
    party.exchange()
    party.step()
    before = party.people[0].shared.tip.id
    for deed in late, *(Deed(event.book, event.body) for event in old):
        cheat.sign(deed)
    party.exchange()
    assert {person.shared.tip.id for person in party.people} == {before}
    assert not any(
        stage.verdict and stage.verdict.fault
        for stage in party.play_out().people[0].table.course.stages
    )


@pytest.mark.parametrize("seed", range(6))
def test_someone_who_moves_on_two_devices_at_once_is_never_blamed(seed):
    party = dealt_party("draw", 2 + seed % 2, seed, target=30)
    twin = party.join(Person(party, party.people[0].key))
    while party.mover:
        if party.mover is party.people[0]:
            twin.play(party.random.choice(twin.seen.legal_moves))
        party.step()
    [(*_, (_tip, verdict, losers, _points))] = {standing(each.table) for each in party.people}
    assert (verdict.fault, losers, twin.table.is_over) == (None, (), True)


@pytest.mark.parametrize("size", [2, 3])
def test_withholding_locks_scores_nothing_and_is_named(size):
    party = dealt_party("draw", size)
    ann, cheat = party.people[:2]
    cheat.tamper = lambda deed: [] if isinstance(deed.body, Revealed) else [deed]
    party.play_round()
    if size == 2:
        assert wait_at(ann.table) == (Need.LOCKS, (ann.table.player(cheat.id),))
    else:
        assert ann.table.course.stages[0].is_scored


def test_nobody_moves_or_resigns_for_another():
    party = dealt_party("draw")
    mover = party.mover
    [cheat] = (each for each in party.people if each is not mover)
    tip, move = mover.shared.tip.id, str(mover.seen.legal_moves[0])
    for forger in cheat, party.join(party.newcomer()):
        forger.sign(Deed(mover.shared.name, Played(tip, mover.shared.turn, move)))
        forger.sign(Deed(mover.shared.name, Called(0)))
    forger.sign(Deed(ROLL, Told(9, Kind.RESIGNED, "1", mover.id)))
    mover.hear([e for each in party.people for e in each.heard.values()], {})
    assert (mover.shared.tip.id, mover.table.is_over) == (tip, False)


def test_handing_over_a_seat_between_two_is_no_way_out_of_a_bad_hand():
    party = dealt_party("draw", target=120)
    absent, tip = party.mover, party.mover.shared.tip.id
    [cheat] = (each for each in party.people if each is not absent)
    absent.is_awake = False
    cheat.tell(deeds.hand_over, absent.id)
    party.exchange()
    assert party.play_out().awake[0].table.is_over
    assert cheat.shared.start.number > 2
    absent.is_awake = True
    party.exchange()
    absent.tell(deeds.take_back)
    party.exchange()
    assert {person.shared.tip.id for person in party.people} == {tip}


def test_among_more_it_takes_an_opponent_and_shows_on_the_score_sheet():
    party = dealt_party("partners")
    absent, before = party.mover, party.mover.shared.name
    asker, opponent, partner = (party.people[(absent.shared.turn + n) % 4] for n in (1, 2, 3))
    absent.is_awake = False
    asker.tell(deeds.hand_over, absent.id)
    party.exchange()
    [request] = asker.table.requests
    for judge in asker, partner, opponent:
        assert asker.shared.name == before
        judge.tell(deeds.answer, request, allowed=True)
        party.exchange()
    assert (asker.shared.name != before, asker.shared.start.voids) == (True, (1,))
    party.play_round()
    absent.is_awake = True
    party.exchange()
    absent.tell(deeds.take_back)
    party.exchange()
    party.play_round()
    assert absent.table.latest.start.away == () or absent.table.is_over
    assert len({standing(each.table) for each in party.people}) == 1


def test_leaving_without_resigning_voids_nothing():
    party = dealt_party("draw", 3)
    ann, cheat = party.people[:2]
    before = ann.shared.name
    cheat.sign(Deed(ROLL, Told(9, Kind.LEFT)))
    party.exchange()
    assert ann.shared.name == before


def test_an_opponent_with_a_second_key_cannot_keep_a_seat_or_see_its_hand():
    party = dealt_party("dominoes")
    (victim, cheat), tip = party.people, party.people[0].shared.tip.id
    victim.is_awake = False
    puppet = party.join(party.newcomer())
    puppet.tell(deeds.tell, Kind.CLAIMED, about=victim.id)
    party.exchange()
    cheat.tell(deeds.answer, cheat.table.requests[0], allowed=True)
    party.exchange()
    assert not any(key.startswith(victim.shared.name) for key in puppet.table.findings.tiles)
    party.play_out()
    for each in cheat, puppet:
        each.tell(deeds.ask_for_rematch)
    party.exchange()
    party.play_out()
    victim.hear(cheat.heard.values(), {})
    victim.work()
    victim.tell(deeds.take_back)
    assert (victim.shared.tip.id, victim.table.me.id) == (tip, victim.id)


def test_a_false_call_that_draws_out_the_highest_tile():
    def with_the_true_opening_after_all(seed):
        party, held = Party("draw", 2, seed).seat(is_dealt=False), []
        cheat = party.people[1]
        cheat.tamper = lambda d: (held.append(d) or []) if isinstance(d.body, Played) else [d]
        party.exchange()
        cheat.tamper = lambda _deed: []
        for opening in held[:1]:
            cheat.sign(Deed(opening.book, Called(28)))
            party.exchange()
            assert cheat.shared.played.steps[0].seat == 0
            cheat.sign(opening)
        return party if held and cheat.shared.played.steps[0].seat == 1 else None

    party = next(filter(None, map(with_the_true_opening_after_all, range(20))))
    cheat = party.people[1]
    cheat.tamper = lambda deed: [deed]
    until_honest_can_blame(party, cheat)
    assert blamed(party, cheat) is Fault.MOVE


@pytest.mark.parametrize("seed", range(8))
def test_honest_calls_are_never_blamed_whoever_answers_first(seed):
    party = Party("partners", 4, seed, computers=seed % 3, redeal="yes").seat(is_dealt=False)
    while not party.mover:
        for person in party.people:
            person.is_awake = party.random.random() < 0.6
        party.exchange()
    for person in party.people:
        person.is_awake = True
    party.exchange()
    party.play_round()
    assert all(person.table.course.stages[0].is_scored for person in party.people)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_draw_that_has_been_opened_cannot_be_taken_back(seed):
    party = dealt_party("scored", 2, seed)
    while (cheat := with_a_choice(party)).seen.legal_moves[-1] is not Action.DRAW:
        party.step()
    instead = done(cheat.duties().play(cheat.shared.turn, cheat.seen.legal_moves[0]))
    cheat.play(Action.DRAW)
    party.exchange()
    drawn = cheat.shared.tip.id
    cheat.sign(instead)
    party.exchange()
    assert {person.shared.tip.id for person in party.people} == {drawn}


def test_a_dealer_who_blinds_copies_of_a_hand_can_never_score_that_round():
    party = Party("draw", 2).seat(is_dealt=False)
    cheat = party.people[1]

    def change(deed):
        theirs, rest = deed.body.points[:7], deed.body.points[14:]
        return with_body(deed, points=theirs + done(ARITHMETIC.times(theirs, 2)) + rest)

    cheat.tamper = tampering(Shuffle, change)
    party.exchange()
    assert blamed(party, cheat) is Fault.SHUFFLE
