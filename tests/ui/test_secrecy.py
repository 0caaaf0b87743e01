"""With all that one device holds or has ever heard, it finds only its own tiles."""

from itertools import combinations, pairwise

import pytest

from boneyard.core.moves import Action
from boneyard_web.friends.chances import chance_at
from boneyard_web.friends.duties import Deed
from boneyard_web.friends.events import Opened, Played
from boneyard_web.friends.findings import deal_of
from boneyard_web.friends.rounds import SharedRound
from boneyard_web.play.contest import GAMES
from boneyard_web.sealing import deck, offers
from boneyard_web.sealing.arithmetic import inverse, scalar
from boneyard_web.sealing.deck import Circle
from tests.ui.party import ARITHMETIC, dealt_party, done

TABLES = [("dominoes", 2, 0), ("draw", 2, 0), ("draw", 3, 0), ("fives", 4, 2), ("scored", 2, 0)]


def times(points, number):
    return done(ARITHMETIC.times(points, number))


def tiles_found(person):
    """Every key on every point, and every proof on every offer. Gives the numbers of tiles."""
    shared, me = person.shared, person.duties().me
    tiles = done(ARITHMETIC.tiles(shared.circle.size))
    locks = done(deck.locks_known(ARITHMETIC, shared.circle, shared.shuffles, me, person.key))
    sets = (each for size in range(len(locks) + 1) for each in combinations(locks.values(), size))
    keys = [inverse(deck.factor(each)) for each in sets]
    points = {*shared.deck}
    for event in (each for each in person.heard.values() if each.book == shared.name):
        points |= {*event.body.points} if isinstance(event.body, Opened) else set()
        points |= {event.body.opening} - {b""} if isinstance(event.body, Played) else set()
    points |= _pried_open(person, shared, me, locks)
    return {tiles.index(p) for key in keys for p in times(points, key) if p in tiles}


def _pried_open(person, shared, me, locks):
    made = [
        (person.offers[event.id], chance_at(shared, position, position.replay.round.turn))
        for position in shared.line
        for event, move in position.made_by
        if move.offer
    ]
    opened = {
        slot: point for (who, slot), ps in shared.openings.items() if who == me for point in ps
    }
    numbers = dict(
        zip(
            opened,
            done(deck.read(ARITHMETIC, shared.circle, opened.values(), locks, me)),
            strict=True,
        )
    )
    proofs = []  # by offer, and then by tile
    for offered, chance in made:
        stamped = {
            numbers[s]: offered[32 * n :][:32] for n, s in enumerate(chance.had) if s in numbers
        }
        unlocked = done(deck.unlocked(ARITHMETIC, stamped.values(), locks, me))
        proofs.append(dict(zip(stamped, unlocked, strict=True)))
    found = set()
    for offered, chance in made:
        for lot in proofs:
            usable = {tile: proof for tile, proof in lot.items() if tile in chance.misfits}
            layers = range(chance.layers)
            found |= {offers.open_layer(offered, chance, layer, usable)[0] for layer in layers}
    return found


def own_tiles(person):
    shared, findings = person.shared, person.table.findings
    seats = shared.seats_of(person.duties().me)
    return {number for seat in seats for number in findings.numbers(shared, seat).values()}


def leaks(game, size, computers, seed):
    """At the last moment of a round at which nobody is about to draw."""
    party, tables = dealt_party(game, size, seed, computers=computers), None
    for _ in party.play():
        if party.people[0].shared.start.serial > 1 or party.people[0].table.is_over:
            break
        if any(not isinstance(move, Action) for move in party.mover.seen.legal_moves):
            tables = [(each.table, dict(each.heard)) for each in party.people]
    for person, (table, heard) in zip(party.people, tables, strict=True):
        person.table, person.heard = table, heard
        found = tiles_found(person)
        assert own_tiles(person) <= found
        yield from found - own_tiles(person)


@pytest.mark.parametrize(("game", "size", "computers"), TABLES)
def test_a_device_finds_only_its_own_tiles(game, size, computers):
    for seed in range(1 if game == "scored" else 3):
        assert [*leaks(game, size, computers, seed)] == []


def test_a_stamp_that_serves_a_whole_round_is_seen_to_leak(monkeypatch):
    monkeypatch.setattr(offers, "scalar", lambda *p: scalar(*p[:2] if p[0] == "stamp" else p))
    assert any([*leaks("draw", 2, 0, seed)] for seed in range(100, 120))


def test_a_lock_that_its_owner_is_given_is_seen_to_leak(monkeypatch):
    monkeypatch.setattr(Circle, "knows", lambda *_: True)
    assert [*leaks("draw", 2, 0, 200)]


def test_an_offer_that_takes_a_share_too_few_is_seen_to_leak(monkeypatch):
    value_at = offers._value_at
    monkeypatch.setattr(offers, "_value_at", lambda terms, x: value_at(terms[:-1] or terms, x))
    assert any([*leaks("draw", 2, 0, seed)] for seed in range(300, 320))


def test_someone_with_only_the_link_reads_no_tile():
    party = dealt_party("draw")
    onlooker = party.join(party.newcomer())
    for _ in range(8):
        party.step()
    assert onlooker.table.findings.tiles == {}
    assert not any(onlooker.shared.played.deal)


def first_rounds(game, seeds):
    for seed in seeds:
        party = dealt_party(game, 2, seed)
        party.play_round()
        stage = party.people[0].table.course.stages[0]
        yield stage.shared, stage


@pytest.mark.parametrize("game", ["dominoes", "draw", "muggins", "fives"])
def test_an_offer_opens_exactly_when_nothing_fits_and_few_draws_wait(game):
    draws = asked = 0
    for shared, stage in first_rounds(game, range(10)):
        whole = stage.match.round
        assert whole.deal == deal_of(shared, stage.verdict.deal)
        for number, (before, after) in enumerate(pairwise(shared.line)):
            [(_event, move)] = after.made_by
            is_stuck = whole.rewound(number).legal_moves == (Action.DRAW,)
            if any(made.offer for _event, made in before.made_by):
                assert bool(move.opening) == is_stuck
            draws += is_stuck
            asked += is_stuck and not move.opening
    assert asked * 25 <= draws > 0


def test_draws_in_the_deal_ahead_are_opened_to_nobody():
    party = dealt_party("draw", seed=1)
    party.play_round()
    for _ in range(4):
        party.step()
    leader = party.people[party.people[0].shared.start.leader]
    ahead = leader.table.course.ahead
    as_if = SharedRound(ahead.terms, ahead.start, ahead.circle.keys, ahead.book, None)
    leader.sign(Deed(ahead.name, Played(as_if.tip.id, as_if.turn, "draw")))
    party.exchange()
    opened = {slot for _who, _event, (_owner, slot), _ in leader.table.course.ahead.all_opened()}
    assert opened == set(range(14))


def test_neither_dealer_alone_settles_the_deal():
    def deal(first, second):
        keys = [scalar(each).to_bytes(32) for each in (first, second)]
        circle, shuffles = Circle("deal", tuple(map(ARITHMETIC.curve.public_key, keys)), 28), []
        for key in keys:
            shuffles.append(done(deck.shuffled(ARITHMETIC, circle, key, shuffles)))
        known = [done(deck.locks_known(ARITHMETIC, circle, shuffles, n, keys[n])) for n in (0, 1)]
        tiles = done(ARITHMETIC.tiles(len(GAMES["dominoes"].tiles)))
        locked = times(tiles, deck.factor((known[0] | known[1]).values()))
        return [locked.index(point) for point in shuffles[1].points]

    for deals in ([deal("a", n) for n in range(40)], [deal(n, "b") for n in range(40)]):
        assert len({tile for each in deals for tile in each[:7]}) == 28
