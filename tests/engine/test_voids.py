"""What a seat's passes and draws prove."""

import random

import pytest

from boneyard.core.deals import shuffled
from boneyard.core.round import Round
from boneyard.games.chain.rules import ChainRules
from boneyard.games.chain.voids import voids
from tests.engine.tables import TABLES
from tests.ui.positions import arranged

CHAINS = {name: rules for name, rules in TABLES.items() if isinstance(rules, ChainRules)}
HANDS = "6-6 5-6 4-6 3-6 2-6 4-4 3-4", "0-0 0-1 0-2 0-3 1-1 1-2 1-3"


@pytest.mark.parametrize(
    ("game", "stock", "moves", "lacks"),
    [
        ("block", "", "6-6", []),
        ("block", "", "6-6 pass 6-4 pass 4-3 3-0", [4, 6]),
        ("draw", "1-6", "6-6 draw", []),  # the new bone may be a six
        ("draw", "1-6", "6-6 draw 6-1", [6]),
    ],
)
def test_examples(game, stock, moves, lacks):
    assert voids(arranged(game, *HANDS, stock=stock, moves=moves).view(0), 1) == lacks


@pytest.mark.parametrize("rules", CHAINS.values(), ids=CHAINS)
def test_a_seat_never_holds_what_it_is_said_to_lack_and_a_pass_always_shows(rules, seeds):
    source, passes = random.Random(0), 0
    for seed in seeds(16, 40):
        played = Round.dealt(rules, shuffled(rules, seed))
        while played.outcome is None:
            mover = played.turn
            played = played.after(move := source.choice(played.legal_moves))
            view = played.view(0)
            for seat, hand in enumerate(played.hands):
                assert not {*voids(view, seat)} & {n for bone in hand for n in bone}
            if str(move) == "pass":
                passes += 1
                assert {*voids(view, mover)} >= {e.number for e in played.board.ends}
    assert passes
