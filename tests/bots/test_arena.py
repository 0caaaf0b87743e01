"""`boneyard arena`, and the arithmetic behind it."""

import re
from random import Random

import pytest

from boneyard.core.refusals import SetupError
from boneyard.games.chain.variants import CLASSIC
from boneyard_cli.arena_games import Pairing, heaviest, interval
from boneyard_cli.main import main
from tests.engine.tables import table


def arena(capsys, words):
    assert main(["arena", *words.split()]) == 0
    return capsys.readouterr().out.splitlines()


def test_medium_clearly_beats_easy_and_any_number_of_jobs_gives_the_same_score(capsys):
    alone = arena(capsys, "medium easy --games 200 --jobs 1")
    assert alone[0] == "Dominoes, 2 players, 200 games"
    assert float(re.search(r"interval: ([\d.]+)%", alone[1])[1]) > 50
    assert arena(capsys, "medium easy --games 200 --jobs 2")[:2] == alone[:2]


def test_medium_clearly_beats_easy_at_triangles(capsys):
    lines = arena(capsys, "medium easy --game deltas --games 100 --jobs 1")
    assert float(re.search(r"interval: ([\d.]+)%", lines[1])[1]) > 50


def test_each_deal_is_played_from_every_side(capsys):
    lines = arena(capsys, "medium easy --rules fives --players 3 --games 4 --jobs 1")
    assert lines[0] == "All Fives, 3 players, 6 matches to 150"
    assert lines[1].endswith("par is 33.3%)")


def test_a_player_that_meets_its_own_moves_scores_par_on_every_deal():
    class Mirror(Pairing):
        def player(self, name, seed):
            return super().player(name, 0)

    assert {Mirror(CLASSIC, "random", "random", 0).play(deal).score for deal in range(20)} == {0.5}


def test_a_player_of_no_known_name_is_refused():
    with pytest.raises(SetupError, match="ismcts"):
        Pairing(CLASSIC, "medium", "ismcts", 0).play(0)


def test_the_baseline_lays_its_heaviest_tile():
    state = table("classic", "6-6 0-0 0-1", "1-6 5-6 4-5", moves="6-6")
    assert {str(heaviest(state.view(1), Random(seed))) for seed in range(9)} == {"6-5"}


@pytest.mark.parametrize("deals", [5, 30, 200])
def test_the_interval_holds_the_truth_95_times_in_100(deals):
    random, held = Random(1), 0
    for _ in range(1000):
        scores = [((random.random() < 0.7) + (random.random() < 0.7)) / 2 for _ in range(deals)]
        _, low, high = interval(scores)
        held += low <= 0.7 <= high
    assert held >= 935
    assert deals < 200 or held <= 970


def test_bad_options_name_their_cause(capsys):
    assert main(["arena", "easy", "easy", "--rules", "partners", "--players", "3"]) == 1
    assert "Partners is for 4 players, not 3" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        main(["arena", "easy", "easy", "--games", "0"])
    assert "'0' is not a whole number from 1" in capsys.readouterr().err
