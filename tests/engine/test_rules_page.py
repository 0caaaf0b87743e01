"""The rules page says what the engine does."""

import re
from pathlib import Path

import pytest

from boneyard.games.chain.variants import BRAZILIAN, DOMINICAN

PAGE = (Path(__file__).parents[2] / "web" / "rules.html").read_text("utf-8")


@pytest.mark.parametrize("rules", [DOMINICAN, BRAZILIAN], ids=lambda rules: rules.name)
def test_going_out_on_both_ends_is_paid_as_pictured_and_only_if_they_differ(rules):
    figure = re.search(f'(?s)id="rules-{rules.name}".*?</figure>', PAGE)[0]
    *chain, low, high = map(int, re.findall(r'data-pips="(\d)"', figure))
    prize = rules.feats.for_going_out((low, high), [chain[0], chain[-1]])
    assert prize == rules.feats.out_on_both_ends
    assert re.search(rf"two different numbers are the two ends.* {prize[1]}\.", figure)
    assert rules.feats.for_going_out((low, high), [low, low]) == rules.feats.out
    assert "does not count when both ends show the same number" in figure
