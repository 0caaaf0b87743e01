"""A clumsy thumb, seeded: slips, doubles and near misses make the move aimed at, or none."""

import cmath
import random
from collections import Counter

import pytest

from boneyard.core.moves import Action
from boneyard.core.tiles import spell
from tests.e2e.tabletop import (
    Fingers,
    button,
    camera,
    hand,
    middle,
    quickly,
    rest,
    saved,
    sit,
    target,
    tile,
)
from tests.ui.positions import random_play, seated

SIZES = [(360, 640), (844, 390), (768, 1024)]
TABLES = [("dominoes", []), ("deltas", []), ("fives", ["Ann", "Bo"]), ("scored", ["Ann", "Bo"])]


class Thumb:
    def __init__(self, page, source):
        self._page, self._source, self._fingers = page, source, Fingers(page)

    def off(self, most):
        return cmath.rect(self._source.uniform(0, most), self._source.uniform(0, cmath.tau))

    def tap(self, place, *, miss, slip, repeats=True):
        """It lands up to `miss` pixels off, slips up to `slip`, and often comes down again."""
        start = place + self.off(miss)
        self._fingers.slide((start, start + self.off(slip)))
        for _ in range(self._source.choice([0, 1, 1, 2]) * repeats):
            rest(self._page)
            with quickly(self._page, self._source.uniform(60, 220)):
                again = place + (start - place) / 2 + self.off(2)
                self._fingers.slide((again, again + self.off(3)))
        rest(self._page)


def try_for(move, page, thumb, is_made):
    """One attempt at a move, as a player makes it: the tile, and then its place."""
    if isinstance(move, Action):
        # Draws in a row are meant to be quick, so there a second tap is a second draw.
        repeats = move is Action.PASS or page.get_by_role("button", name="Pick Tile").count()
        thumb.tap(middle(target(page, move)), miss=16, slip=10, repeats=repeats)
        return
    chosen = tile(page, spell(move.tile))
    if chosen.get_attribute("aria-pressed") != "true":
        chosen.scroll_into_view_if_needed()
        thumb.tap(middle(chosen), miss=18, slip=0 if page.locator("[data-scrolls]").count() else 30)
    if not is_made() and chosen.get_attribute("aria-pressed") == "true":
        target(page, move).focus()  # which brings it into view
        _, unit = camera(page)
        thumb.tap(middle(target(page, move)), miss=0.85 * unit, slip=14)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.long) for n in range(1, 6))]
)
@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.sampled(1)
def test_sloppy_gestures_make_no_other_move_and_show_no_covered_hand(phone, size, seed):
    phone.set_viewport_size({"width": size[0], "height": size[1]})
    source, tries = random.Random(f"{size}{seed}"), Counter()
    thumb = Thumb(phone, source)
    for game, people in TABLES:
        positions = [
            p for p in random_play(game, source.randrange(10**6)) if p.turn == 0 and p.steps
        ]
        for played in source.sample(positions, 3):
            sit(phone, seated(played, *people, level="easy"))
            move, made = source.choice(played.legal_moves), len(played.steps)

            def since(game=game, made=made):
                return saved(phone, game).round.steps[made:]

            if people:
                assert hand(phone) == []
                thumb.tap(middle(button(phone, "Show my hand")), miss=16, slip=10)
                assert (since(), len(hand(phone))) == ((), len(played.hands[0]))
            try_for(move, phone, thumb, since)
            phone.wait_for_function("() => document.documentElement.dataset.turn !== 'computer'")
            own = [step.move for step in since() if people or step.seat == 0]
            assert own in ([], [move]), f"{game}, after {made} moves"
            now = saved(phone, game).round
            assert now.deal == played.deal, "the result was skipped"
            assert {*hand(phone)} <= {spell(held) for held in now.hands[0]}
            tries[bool(own)] += 1
    assert tries[True] > 2 * tries[False], "most sloppy tries should still do what was meant"
