"""Every level plays every table, from its View alone."""

import subprocess
import sys
from itertools import pairwise
from random import Random

import pytest

import boneyard
from boneyard.bots import Bot, think
from boneyard.bots.families import lookahead_for
from boneyard.core.levels import LEVELS
from boneyard.core.moves import Action
from boneyard.games.chain.variants import CLASSIC, PARTNERS
from boneyard.games.trains.variants import TRAIN
from boneyard.games.triangles.variants import CLASSIC as DELTAS
from tests.bots.positions import choices, dealt_otherwise, last, rounds
from tests.bots.test_playout import ALL
from tests.engine.tables import is_long, table


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize("rules", ALL.values(), ids=ALL)
@pytest.mark.parametrize("level", LEVELS)
def test_every_move_on_offer_is_legal_and_the_last_is_the_choice(level, rules, effort):
    bot = Bot(level, seed=1)
    stride = (7 if is_long(rules) else 1) * (effort(3, 1) if level in LEVELS[-2:] else 1)
    for state in choices(rules, 1)[::stride]:
        view = state.view(state.turn)
        moves = list(think(bot, view))
        assert set(moves) <= set(view.legal_moves)
        assert moves[-1] == bot.choose(view)


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize("rules", ALL.values(), ids=ALL)
def test_hidden_tiles_dealt_otherwise_give_the_same_view_and_the_same_move(rules):
    random, compared = Random(1), 0
    for state in choices(rules, 2)[:4]:
        others = (dealt_otherwise(state, random) for _ in range(50))
        if other := next((o for o in others if o and o.hands != state.hands), None):
            views = state.view(state.turn), other.view(state.turn)
            assert views[0] == views[1]
            for level in LEVELS:
                assert Bot(level, 5).choose(views[0]) == Bot(level, 5).choose(views[1])
            compared += 1
    assert compared


def test_without_a_seed_the_same_view_gets_different_moves():
    view = table("block", "1-4 2-3 0-5", "0-0 1-1 2-2", leader=0).view(0)  # all are as heavy
    assert len({boneyard.bot("casual").choose(view) for _ in range(40)}) > 1


def test_a_forced_move_takes_no_thought():
    game = boneyard.new_game("dominoes", seed=1)
    assert list(think(Bot("expert"), game.view(game.turn))) == game.legal_moves()


@pytest.mark.parametrize(
    "rules", [CLASSIC, DELTAS, TRAIN, PARTNERS], ids=["dominoes", "deltas", "train", "partners"]
)
def test_the_expert_keeps_to_its_budget_and_pauses_often(rules, monkeypatch):
    made = []
    monkeypatch.setattr(
        "boneyard.bots.expert.lookahead_for",
        lambda *args: made.append(lookahead_for(*args)) or made[-1],
    )
    for state in choices(rules, 3)[:3]:
        made.clear()
        work = [
            made[0].work if made else 0 for _ in think(Bot("expert", 1), state.view(state.turn))
        ]
        assert work[-1] < 1.1 * made[0].budget
        assert max(after - before for before, after in pairwise(work)) < 2000


def test_errors_name_their_cause():
    with pytest.raises(
        ValueError, match="no level 'hard': choose easy, casual, medium, strong or expert"
    ):
        boneyard.bot("hard")
    with pytest.raises(ValueError, match="a seed is a whole number"):
        boneyard.bot(seed="1")
    game = boneyard.new_game("deltas", seed=1)
    with pytest.raises(ValueError, match="seat 1 has no move to make: it is seat 0's turn"):
        boneyard.bot().choose(game.view(1))
    with pytest.raises(TypeError, match=r"needs game\.view\(seat\), not a Game"):
        boneyard.bot().choose(game)
    state = last(rounds(CLASSIC, 1))
    with pytest.raises(ValueError, match="the game is over"):
        boneyard.bot().choose(state.after(state.legal_moves[0]).view(0))


def test_the_expert_follows_the_house_rule():
    # Each move ends in a block with the lighter hand: 0-5 by the most pips, 5-0 by the fewest.
    chain = "0-0 0-1 1-2 2-0 0-3 3-4 4-0 0-6 6-5"
    hands = "0-0 1-2 0-3 0-4 5-6 4-4 6-6", "0-1 0-2 3-4 0-6 0-5 2-5 1-1"
    chosen = {}
    for blocked in ("lowest", "highest"):
        state = table(
            "classic", *hands, stock="3-3 4-6", left=2, leader=0, blocked=blocked, moves=chain
        )
        chosen[blocked] = str(Bot("expert", 1).choose(state.view(1)))
    assert chosen == {"lowest": "0-5", "highest": "5-0"}


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_points_are_taken_where_the_rules_pay_them(level):
    state = table("muggins", "6-6 0-1 0-2 1-2", "3-6 2-6 0-0 1-1", moves="6-6")
    assert str(Bot(level, 1).choose(state.view(1))) == "6-3"


@pytest.mark.parametrize("level", LEVELS)
def test_the_last_tile_is_placed_rather_than_another_picked(level):
    state = table("classic", "0-0-1", "5-5-5", stock="0-0-0")
    assert Bot(level, 1).choose(state.view(0)) is not Action.DRAW


def test_the_rules_are_imported_without_the_bots_and_the_bots_without_the_coach():
    script = (
        "import sys; sys.path = {path!r}; import boneyard.core.match, boneyard.records.reader\n"
        "assert not {{'boneyard.bots', 'boneyard.records.typed'}} & sys.modules.keys()\n"
        "view = boneyard.new_game('dominoes', 'block', seed=1, leader=0).view(0)\n"
        "boneyard.bot('medium').choose(view)\n"
        "assert not {{'boneyard.coach', 'boneyard.luck'}} & sys.modules.keys()\n"
    )
    subprocess.run([sys.executable, "-c", script.format(path=sys.path)], check=True)
