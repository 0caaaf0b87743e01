"""Nothing is fixed: not the set, the seats, who moves next, or how a match is won."""

import copy
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import Enum
from types import FunctionType

import pytest

import boneyard
from boneyard.core.deals import shuffled
from boneyard.core.goals import Goal
from boneyard.core.match import Match
from boneyard.core.round import Round
from boneyard.core.tiles import is_uniform
from boneyard.games import variants
from boneyard.games.chain.rules import ChainRules
from boneyard.games.chain.variants import BLOCK, DRAW
from boneyard.records.formats import FIRST_KEYS
from boneyard.records.reader import read_round
from boneyard.records.writer import write_round
from tests.engine.tables import TABLES, after, random_game

TWELVES = replace(DRAW, name="twelves", highest=12, hand_sizes=((2, 15), (8, 9)))


@pytest.fixture
def twelves(monkeypatch):
    monkeypatch.setattr(variants, "VARIANTS", (*variants.VARIANTS, TWELVES))


@pytest.mark.usefixtures("twelves")
def test_numbers_of_two_digits_are_played_and_recorded():
    first = [(10, 10), *(tile for tile in TWELVES.tiles if tile not in [(10, 10), (10, 12)])]
    deal = [*first[:15], (10, 12), *first[15:]]
    played = after(Round.dealt(TWELVES, deal, leader=0), "10-10 12-10")
    assert [str(move) for move in played.moves] == ["10-10", "10-12"]
    assert read_round(write_round(played)) == played
    assert boneyard.read_record(write_round(played).replace("-", "|")).record() == write_round(
        played
    )


@pytest.mark.usefixtures("twelves")
@pytest.mark.parametrize("players", [2, 8])
def test_a_large_set_at_a_large_table_is_played_by_the_expert(players):
    positions = list(random_game(TWELVES.at_table(players), 1))
    assert read_round(write_round(positions[-1])) == positions[-1]
    played = next(each for each in positions[10:] if len(each.legal_moves) > 1)
    assert boneyard.bot("expert", seed=1).choose(played.view(played.turn)) in played.legal_moves


@dataclass(frozen=True, kw_only=True)
class Anticlockwise(ChainRules):
    """And a double earns another move."""

    def next_seat(self, seat):
        return (seat - 1) % self.players

    def goes_on(self, step, _after):
        return is_uniform(getattr(step.move, "tile", (0, 1)))


def test_who_moves_next_is_the_variants_choice():
    rules = Anticlockwise(**vars(BLOCK.at_table(4)))
    *_, played = random_game(rules, 1)
    pairs = list(zip(played.steps, played.steps[1:], strict=False))
    again = [rules.goes_on(step, None) for step, _ in pairs]
    assert any(again)
    assert [(a.seat - b.seat) % 4 for a, b in pairs] == [0 if each else 1 for each in again]


def streak(rounds):
    """Rounds won in a row. A win by the other side wipes them out."""
    totals = 0, 0
    for points in filter(any, rounds):
        totals = tuple(total + 1 if won else 0 for total, won in zip(totals, points, strict=True))
    return totals


def lowest_after(totals, rounds, target):
    lowest = (side for side, total in enumerate(totals) if total == min(totals))
    return tuple(lowest) if rounds >= target else ()


def match_of(goal, target, earlier):
    """Seat 0 wins its last round."""
    games = (list(random_game(replace(BLOCK, goal=goal), seed))[-1] for seed in range(50))
    return Match(next(played for played in games if played.points[0]), target, earlier)


def test_a_match_can_be_won_by_a_run_of_wins():
    broken = match_of(Goal(add_up=streak), 3, ((9, 0), (9, 0), (0, 9), (9, 0)))
    assert (broken.totals, broken.is_over) == ((2, 0), False)
    assert match_of(Goal(add_up=streak), 3, ((0, 9), (9, 0), (9, 0))).winners == (0,)


def test_a_match_can_be_won_by_the_lowest_total_after_so_many_rounds():
    assert not match_of(Goal(winners=lowest_after), 3, ((500, 0),)).is_over
    assert match_of(Goal(winners=lowest_after), 2, ((500, 0),)).winners == (1,)


def changeable(value, path):
    """The paths to all within a value that could be changed."""
    if isinstance(value, tuple | frozenset):
        for index, item in enumerate(value):
            yield from changeable(item, f"{path}[{index}]")
    elif is_dataclass(value) and value.__dataclass_params__.frozen:
        with pytest.raises((AttributeError, TypeError)):
            value.anything = 1
        for field in fields(value):
            yield from changeable(getattr(value, field.name), f"{path}.{field.name}")
    elif not isinstance(value, int | str | range | Enum | FunctionType | None):
        yield f"{path}: {type(value).__name__}"


@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
def test_nothing_can_be_changed_through_a_view(rules):
    *_, played = random_game(rules, 1)
    for position in played.rewound(6), played:
        assert list(changeable(position.view(0), "view")) == []


@pytest.mark.parametrize("game", ["dominoes", "deltas"])
def test_a_copy_of_a_game_goes_its_own_way(game):
    original = boneyard.new_game(game, seed=3)
    twin, record = copy.deepcopy(original), original.record()
    twin.play(original.legal_moves()[0])
    assert original.record() == record != twin.record()


@pytest.mark.parametrize(
    "retype", [str.upper, lambda text: text.replace("-", "|"), lambda text: f"Hello\n{text}"]
)
def test_the_strict_reader_takes_only_what_the_writer_writes(retype):
    record = write_round(Round.dealt(BLOCK, shuffled(BLOCK, 1)))
    assert write_round(read_round(record)) == record
    with pytest.raises(ValueError, match=r"^line \d"):
        read_round(retype(record))


@pytest.mark.parametrize("rules", [rules for rules in TABLES.values() if rules.block])
def test_the_usual_blocked_rule_may_be_named_in_any_game_that_can_be_blocked(rules):
    usual = boneyard.new_game(rules.game, rules.name, seed=1).record()
    assert boneyard.new_game(rules.game, rules.name, seed=1, blocked="lowest").record() == usual
    assert boneyard.read_record(f"blocked: lowest\n{usual}").record() == usual


def test_format_1_has_no_more_keys():
    """In a released record any other key is a note, so a new house rule needs a new format."""
    assert " ".join(FIRST_KEYS) == "format game rules blocked players leader deal moves"


def test_two_players_are_recorded_where_more_are_usual(monkeypatch):
    usually_four = replace(BLOCK, name="fours", players=4)
    monkeypatch.setattr(variants, "VARIANTS", (*variants.VARIANTS, usually_four))
    record = boneyard.new_game("dominoes", "fours", players=2).record()
    assert len(boneyard.read_record(record).points) == 2
