"""Glicko-2, and the tables that are more than one player against another."""

from random import Random

import pytest

from boneyard.rating import Encounter, Rating


def test_glickmans_worked_example():
    games = Encounter(1400, 1, 30), Encounter(1550, 0, 100), Encounter(1700, 0, 300)
    after = Rating(1500, 200, 0.06).after(*games)
    assert after.value == pytest.approx(1464.06, abs=0.01)  # he rounds as he goes
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_table_for_two_is_a_plain_game():
    assert Encounter.at_table([[1620]], [], 1) == pytest.approx(Encounter(1620, 1))
    assert Encounter(1500, 1).chance(1900) == pytest.approx(10 / 11)


@pytest.mark.parametrize("edge", [0.15, 1, 2])
@pytest.mark.parametrize(("sides", "partners"), [(2, 0), (3, 0), (4, 0), (8, 0), (2, 1)])
def test_among_equals_an_even_share_moves_nothing(sides, partners, edge):
    rivals = [[1500] * (partners + 1)] * (sides - 1)
    even = Encounter.at_table(rivals, [1500] * partners, 1 / sides, edge)
    assert Rating().after(even).value == pytest.approx(1500)


def test_the_chances_of_all_the_sides_add_up_to_one():
    source = Random(1)
    for _ in range(50):
        seats, edge = source.choice([1, 2]), source.uniform(0.1, 2)
        sides = [[source.uniform(900, 2100) for _ in range(seats)] for _ in range(4)]
        chances = (
            Encounter.at_table([s for s in sides if s is not side], side[1:], 0, edge).chance(
                side[0]
            )
            for side in sides
        )
        assert sum(chances) == pytest.approx(1)


def test_a_strong_partner_makes_a_win_worth_less_and_a_loss_cost_more():
    def after(partner, score):
        return Rating(1500, 80).after(Encounter.at_table([[1300, 1300]], [partner], score)).value

    assert 1500 < after(1800, 1) < after(1300, 1)
    assert after(1800, 0) < after(1300, 0) < 1500


def test_no_run_of_results_breaks_it():
    source = Random(2)
    for wins in 0, 0.5, 1:
        rating = Rating()
        for _ in range(2000):
            score = float(source.random() < wins)
            rivals = [[source.uniform(800, 2200)]] * source.randint(1, 7)
            before = rating
            rating = rating.after(Encounter.at_table(rivals, [], score, source.uniform(0.1, 2)))
            assert rating.value >= before.value if score else rating.value <= before.value
            assert 0 < rating.deviation < 400
        upset = rating.after(Encounter(1500, 1 - wins, bearing=2))
        assert upset.volatility == pytest.approx(0.06, abs=0.02)
