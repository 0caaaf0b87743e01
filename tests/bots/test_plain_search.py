"""A family of games with no tuned model is played, coached and judged by its own rules."""

from dataclasses import dataclass, replace
from random import Random

import pytest

from boneyard.bots import Bot, think
from boneyard.bots.search import plain
from boneyard.coach.hints import advise
from boneyard.coach.reasons import reasons
from boneyard.coach.verdicts import judge
from boneyard.core.levels import LEVELS
from boneyard.core.round import Round
from boneyard.games.chain.variants import DRAW
from boneyard.games.chain.voids import voids
from boneyard.games.variants import VARIANTS
from boneyard.luck import luck_of
from tests.bots.meanings import NAMES, Position, is_true
from tests.bots.positions import choices, dealt_otherwise, finish, prepared, rounds, true_world
from tests.bots.second_search import solved
from tests.engine.sevens import SEVENS
from tests.engine.tables import TABLES, after, legal, random_game, tiles


def untuned(rules):
    """The same game, in a class of its own."""
    family = dataclass(frozen=True, kw_only=True)(type("Untuned", (type(rules),), {}))
    return family(**vars(rules) | {"base": None})


GAMES = {f"{rules.game}-{rules.name}": untuned(rules) for rules in VARIANTS}
GAMES |= {"runs": untuned(TABLES["dominoes-train-8-run=yes"]), "sevens": SEVENS}
every_game = pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)


@pytest.fixture
def little_work(monkeypatch):
    monkeypatch.setattr(plain, "_BUDGET_OF_A_LAP", 4_000)
    monkeypatch.setattr("boneyard.luck._WORK_FOR_THE_DEAL", 20_000)
    monkeypatch.setattr("boneyard.luck._WORK_FOR_THE_DRAWS", 20_000)


def test_in_sevens_the_ends_must_add_up():
    start = with_no_boneyard(SEVENS, "2-6 0-0 3-3  1-4 2-5 6-6")
    assert legal(after(start, "2-6")) == ["1-4@E", "5-2@W"]
    with pytest.raises(ValueError, match="add up to seven"):
        after(start, "2-6 6-6")


@every_game
def test_a_subclass_gets_the_plain_search_whose_lines_end_as_the_round_does(rules, seeds):
    for seed in seeds(2, 20):
        *positions, end = random_game(rules, seed)
        start = Random(seed).choice(positions) if seed else positions[0]
        ahead = prepared(start.view(start.turn))
        assert type(ahead) is plain.PlainLookahead
        line = ahead.start(true_world(start))
        for step in end.steps[len(start.steps) :]:
            assert (line.seat, line.board, line.ending) == (step.seat, step.board, None)
            line = ahead.after(line, step.move)
        gains = [rules.goal.sign * (b - a) for a, b in zip(start.points, end.points, strict=True)]
        assert ahead.result(line, line.ending) == (end.outcome.winner, gains[: rules.sides])


@every_game
@pytest.mark.usefixtures("little_work")
def test_every_level_offers_only_legal_moves_and_goes_by_its_view_alone(rules):
    random = Random(1)
    for state in random.sample(found := choices(rules, 1), min(2, len(found))):
        view, other = state.view(state.turn), dealt_otherwise(state, random) or state
        for level in LEVELS:
            moves = list(think(Bot(level, 1), view))
            assert set(moves) <= set(view.legal_moves)
            assert moves[-1] == Bot(level, 1).choose(other.view(state.turn))


@every_game
def test_every_reason_is_true(rules, seeds):
    said = set()
    for state in (state for seed in seeds(1, 10) for state in list(rounds(rules, seed))[-25:]):
        at = Position(state)
        ahead = prepared(at.view)
        for move in state.legal_moves[:3]:
            rivals = [rival for rival in state.legal_moves if rival != move]
            for reason in reasons(ahead, move, rivals, NAMES):
                assert is_true(reason, at, move, rivals), reason
                said.add(reason.code)
    assert said


def with_no_boneyard(rules, hands):
    """For the win alone. Seat 0 leads, and can tell the other hand from its own."""
    rules, first = replace(rules, target=None, hand_sizes=((2, 3),)), tiles(hands)
    deal = [*first, *(tile for tile in rules.tiles if tile not in first)]
    return replace(Round.dealt(rules, deal, leader=0), stock=())


def test_the_expert_finds_a_forced_win_that_a_model_of_the_plain_chain_would_miss():
    hands = "2-6 5-6 6-6  2-2 2-4 0-6"
    start, as_a_chain = with_no_boneyard(SEVENS, hands), with_no_boneyard(DRAW, hands)
    worths = {str(move): solved(start.after(move), 0) for move in start.legal_moves}
    assert worths == {"2-6": 1, "5-6": 0, "6-6": 0}
    assert str(Bot("expert", 1).choose(start.view(0))) == "2-6"
    assert str(Bot("medium", 1).choose(start.view(0))) == "6-6"
    assert str(Bot("expert", 1).choose(as_a_chain.view(0))) == "6-6"


@pytest.mark.usefixtures("little_work")
def test_sevens_has_hints_reviews_and_luck():
    state = choices(SEVENS, 2)[0]
    view = state.view(state.turn)
    assert {advice.move for advice in advise(view, NAMES)} <= set(view.legal_moves)
    verdict = finish(judge(view, view.legal_moves[0], NAMES))
    assert {rated.move for rated in verdict.ranking} == set(view.legal_moves)
    *_, end = random_game(SEVENS, 2)
    mine, theirs = (finish(luck_of(end, seat)) for seat in (0, 1))
    assert mine.stake > 0
    assert mine.in_all.size == pytest.approx(-theirs.in_all.size)


def test_a_seat_is_never_said_to_lack_a_number_that_it_holds():
    found = 0
    for state in (state for seed in range(10) for state in rounds(SEVENS, seed)):
        lacked = voids(state.view(0), 1)
        assert not any(number in bone for number in lacked for bone in state.hands[1])
        found += len(lacked)
    assert found
