"""Every fault that the coach finds with a move is true, and does not name the better one."""

from collections import Counter
from itertools import permutations

from boneyard.coach.faults import faults
from boneyard.core.moves import Action
from boneyard.core.tiles import spell
from boneyard_web.sharing.codes import read_code
from tests.bots.fault_meanings import FAULTS
from tests.bots.meanings import NAMES, Position, is_true
from tests.bots.positions import choices
from tests.bots.test_reasons import PUZZLES, sentences
from tests.engine.tables import TABLES, is_long


def wrong_moves(stride):
    """Each of those puzzles', with its position and the answer."""
    for answered in map(read_code, [*PUZZLES.values()][::stride]):
        at, answer = Position(answered.rewound(-1)), answered.moves[-1]
        yield from ((at, move, answer) for move in at.view.legal_moves if move != answer)


def other_pairs(rounds_of_each):
    """A player's own mistakes may come from any table."""
    for rules in TABLES.values():
        for seed in range(1 if is_long(rules) else rounds_of_each):
            for at in map(Position, choices(rules, seed)[:: -8 if is_long(rules) else -2]):
                yield from ((at, *pair) for pair in permutations(at.view.legal_moves[-2:]))


def test_every_sentence_has_a_meaning_to_be_checked_against():
    assert sentences("bots/reasons/faults/*.py") == set(FAULTS)


def test_every_fault_is_met_and_is_always_true(effort):
    met, false = Counter(), []
    for at, move, better in (*wrong_moves(effort(5, 1)), *other_pairs(effort(1, 4))):
        for fault in faults(at.view, move, better, NAMES):
            met[fault.code] += 1
            named = dict(fault.arguments).get("tile")
            gives_away = not isinstance(better, Action) and named == spell(better.tile)
            if gives_away or not is_true(fault, at, move, better, FAULTS):
                false.append(f"{at.rules.name} {[*map(str, at.played.moves)]} {move}: {fault}")
    assert false == []
    assert set(met) == set(FAULTS)


def test_nearly_every_wrong_move_of_a_puzzle_has_a_fault_to_tell(effort):
    told = [
        any(faults(at.view, move, answer, NAMES)) for at, move, answer in wrong_moves(effort(5, 1))
    ]
    assert sum(told) >= 0.95 * len(told)
