"""Every reason that the coach can give is true, on what the seat can know."""

import ast
from collections import Counter
from pathlib import Path

import pytest

from boneyard import coach
from boneyard.bots.models.masks import bits_of
from boneyard.bots.reasons.chain import SUITS
from boneyard.bots.reasons.holdings import Holdings
from boneyard.coach.hints import advise, reason_for
from boneyard.coach.reasons import explain, reasons
from boneyard_web.screens.puzzles.catalogue import catalogue
from boneyard_web.sharing.codes import read_code
from tests.bots.knowledge import Knowledge
from tests.bots.meanings import MEANINGS, NAMES, Position, is_true
from tests.bots.positions import prepared, rounds
from tests.engine.tables import TABLES, is_long

ENGINE = Path(coach.__file__).parents[1]
PUZZLES = {name: entry.code for name, entry in catalogue().items()}
NOT_REASONS = {"{move} is not one of the legal moves", *map(str, SUITS)}
MOST_MOVES = 3  # of one position that are explained


def sentences(*patterns, folder=ENGINE):
    """All the English in those files."""
    paths = (path for pattern in patterns for path in folder.glob(pattern))
    nodes = (node for path in paths for node in ast.walk(ast.parse(path.read_bytes())))
    calls = (node for node in nodes if isinstance(node, ast.Call))
    return {c.args[0].value for c in calls if ast.unparse(c.func) in ("phrase", "counted")}


def positions(rounds_of_each):
    """Of the puzzles, and of every table. Tables begin at different seeds, for variety."""
    for code in PUZZLES.values():
        yield read_code(code).rewound(-1)
    for place, rules in enumerate(TABLES.values()):
        for seed in [0] if is_long(rules) else [(place + n) % 4 for n in range(rounds_of_each)]:
            played = list(rounds(rules, seed))[:: -3 if is_long(rules) else -1]
            yield from (each for n, each in enumerate(played) if each.legal_moves[1:] or not n % 8)


def comparisons(played):
    """Moves with their rivals: all the others, as in a hint, and just one, as in a review."""
    moves = played.legal_moves[-MOST_MOVES:]
    for move in moves:
        rivals = [rival for rival in played.legal_moves if rival != move]
        yield move, rivals
        if rivals[1:]:
            yield move, [moves[moves.index(move) - 1]]


def test_every_sentence_has_a_meaning_to_be_checked_against():
    assert sentences("coach/*.py", "bots/reasons/*.py") - NOT_REASONS == set(MEANINGS)


def test_every_reason_is_met_and_is_always_true(effort):
    met, false, count = Counter(), [], 0
    for played in positions(effort(1, 4)):
        at, count = Position(played), count + 1
        ahead, first = prepared(at.view), next(advise(at.view, NAMES))
        claims = [(first.reason, first.move, [])]
        for move, rivals in comparisons(played):
            said = [*reasons(ahead, move, rivals, NAMES)] or [explain(ahead, move, rivals, NAMES)]
            claims += [(reason, move, rivals) for reason in said]
        for reason, move, rivals in claims:
            met[reason.code] += 1
            if not is_true(reason, at, move, rivals):
                false.append(f"{played.rules.name} {[*map(str, played.moves)]} {move}: {reason}")
    assert false == []
    assert set(met) == set(MEANINGS)
    assert count > effort(1200, 3000)


@pytest.mark.parametrize("name", [name for name in TABLES if not is_long(TABLES[name])])
def test_what_a_hand_may_hold_includes_the_truth_and_nothing_impossible(name):
    for played in rounds(TABLES[name], 7):
        view = played.view(played.turn)
        known, holdings = Knowledge(view), Holdings(view, prepared(view).belief)
        for seat in set(range(view.rules.players)) - {view.seat}:
            may_hold = set(bits_of(view.rules.tiles).tiles(holdings.may_hold(seat)))
            assert set(played.hands[seat]) <= known.may_hold(seat) == may_hold


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("HiT6", "only you can play on the sixes"),
        ("Qb3m", "it shuts off the fives, which Cy opened and may still hold"),
        ("Cpur", "only you can play on the sixes"),
        ("DaDF", "it shuts off the blanks, which Cy opened and may still hold"),
        ("gqpY", "only you can play on the fours"),
        ("rew2", "it does not block the round"),
    ],
)
def test_a_suit_is_not_said_to_be_that_of_a_seat_which_cannot_hold_it(name, reason):
    answered = read_code(PUZZLES[name])
    asked = answered.rewound(-1)
    assert str(reason_for(asked.view(asked.turn), answered.moves[-1], NAMES)) == reason
