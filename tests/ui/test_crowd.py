"""Crowds at the public queue. tests/benchmarks/strangers.py reports on larger ones."""

import pytest

from tests.ui.crowd import Weather, gather


def check(outcome):
    assert max(outcome.tables.values()) == 2
    assert all(len(each.begun_at) <= 1 >= each.most_at_once for each in outcome.people)
    assert outcome.most_in_a_minute <= 2


@pytest.mark.parametrize("weather", [Weather(), Weather(("nostr",)), Weather(("ntfy",))])
@pytest.mark.parametrize("minutes", [0.01, 3])
def test_nobody_is_paired_twice_and_nobody_calls_more_than_twice_a_minute(weather, minutes):
    check(gather(16, minutes, weather=weather))


@pytest.mark.long
@pytest.mark.parametrize("minutes", [0.01, 10])
def test_two_hundred_people_over_lossy_relays(minutes):
    check(outcome := gather(200, minutes))
    assert len(outcome.waits) > 160
