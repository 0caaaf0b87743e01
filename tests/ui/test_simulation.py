"""Whatever goes wrong, no move is lost and every device ends with the same table."""

import os
import random

from tests.ui.cheats import FOUND_OUT, TRICKS, Cheat
from tests.ui.curve import CURVE
from tests.ui.fakes import FakeHost, started
from tests.ui.party import standing
from tests.ui.simulation import Simulation, opened
from tests.ui.stored import rounds_in, set_aside_in

LAGS = {1: 3, 4: 40, 7: 400, 9: 40}  # milliseconds, by the last digit of the seed
SLOW_REPEATS = 2, 5, 11, 14, 15  # each plays a game that a quicker seed plays too


def pytest_generate_tests(metafunc):
    option = metafunc.config.option
    if metafunc.function is test_a_cheat_is_found_out_or_gains_nothing:
        seeds = range(len(TRICKS) * (20 if option.long else 1))
    else:
        seeds = range(1_000 if option.long else 20)
        seeds = [n for n in seeds if option.all or n not in SLOW_REPEATS]
    metafunc.parametrize(("seed", "lag"), [(n, LAGS.get(n % 10, 0)) for n in seeds])


def test_a_table_ends_with_all_devices_agreeing(seed, lag, monkeypatch):
    monkeypatch.setattr(os, "urandom", random.Random(seed).randbytes)
    (simulation := Simulation(seed, lag)).run()

    seated = [tab for tab in simulation.tabs if (place := opened(tab).place) and place.me]
    # An old browser that the table would not go back for is told so, and has no seat.
    seated = [tab for tab in seated if not opened(tab).place.table.has_lost_appeal]
    table = opened(seated[0]).place.table
    assert {standing(opened(tab).place.table) for tab in seated} == {standing(table)}
    assert table.is_over
    assert not (table.latest.verdict and table.latest.verdict.fault), "an honest player is blamed"
    assert not any(set_aside_in(each.saves) for each in simulation.tabs)

    if not simulation.may_fork:
        histories = [rounds_in(started(FakeHost(tab.host.storage)).saves) for tab in seated]
        rounds = [{each.number: each.replayed().moves for each in found} for found in histories]
        assert all(each == rounds[0] for each in rounds)
        assert len(rounds[0]) == len(table.latest.match.points_by_round)
        assert simulation.made
        for number, moves in simulation.made:
            stands = rounds[0][number][: len(moves)]
            is_replaced = stands[:-1] == moves[:-1] and (number, stands) in simulation.made_unsaved
            assert stands == moves or is_replaced


def test_a_cheat_is_found_out_or_gains_nothing(seed, lag, monkeypatch):
    monkeypatch.setattr(os, "urandom", random.Random(seed).randbytes)
    cheat = Cheat(TRICKS[seed % len(TRICKS)], random.Random(seed), monkeypatch)
    (simulation := Simulation(seed, lag, cheat)).run()

    assert cheat.key, "the trick was never played"
    for place in simulation.honest:
        stage = place.table.latest
        culprit = stage.verdict.culprit if stage.verdict else None
        if culprit is not None:
            assert stage.shared.circle.keys[culprit] == CURVE.public_key(cheat.key)
            assert stage.losers == (stage.start.present[culprit],)
        else:
            assert not (cheat.trick in FOUND_OUT and simulation.was_cheated)
    assert not any(set_aside_in(each.saves) for each in simulation.tabs)
