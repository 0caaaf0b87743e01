"""When the table shows that nobody can play again."""

import random
from dataclasses import replace

import pytest

from boneyard.core.deals import shuffled
from boneyard.core.inference import is_closed, is_dead_end, lacking
from boneyard.core.moves import Action
from boneyard.core.round import Round
from tests.engine.tables import TABLES, after, is_long, table
from tests.ui.positions import first, plays

# Once these are laid, both ends are blanks and all seven blanks are on the table.
CLOSING = "0-0 0-1 1-2 2-0 0-3 3-4 4-0 0-5 5-6 6-0"
HANDS = "0-0 1-2 0-3 0-4 5-6 1-1 2-2", "0-1 0-2 3-4 0-5 0-6 3-3 4-4"


@pytest.mark.parametrize("game", ["block", "draw"])
def test_every_bone_that_would_fit_is_on_the_table(game):
    *earlier, last = CLOSING.split()
    played = table(game, *HANDS, moves=" ".join(earlier), leader=0)
    assert not is_dead_end(played.view(0))
    view = after(played, last).view(0)
    assert (is_closed(view), is_dead_end(view)) == (True, True)


def test_a_seat_that_alone_knows_that_it_is_stuck_is_at_no_dead_end():
    played = table(
        "block", "6-6 5-6 4-6 3-3", "0-0 0-1 1-1 1-2", moves="6-6 pass 6-5 pass 6-4 pass"
    )
    assert played.legal_moves == (Action.PASS,)
    assert not is_dead_end(played.view(0))


def test_what_fits_may_lie_asleep_if_passes_have_shown_that_nobody_holds_it():
    def is_proved_by_passes(played):
        view = played.view(0)
        return not played.outcome and is_dead_end(view) and not is_closed(view)

    played = first("cuban", is_proved_by_passes)
    assert played.rules.plays(played.board, played.stock, 0)
    assert not played.rules.plays(played.board, sum(played.hands, ()), 0)


def on_the_table(view, *numbers):
    """As if every bone with one of those numbers had been laid."""

    def without(tiles):
        return tuple(tile for tile in tiles if set(tile).isdisjoint(numbers))

    return replace(view, hand=without(view.hand), unseen=without(view.unseen))


def test_another_seats_train_keeps_the_round_alive():
    """Seat 0's train needs a 0, which seat 1 holds, and seat 0 has shown that it has none."""
    hands = "0-9 1-1", "0-3 2-9"
    played = table("train", *hands, engine=9, left=0, moves="9-0@0 9-2@M pass", set="9")
    assert not is_dead_end(on_the_table(played.view(1), 9, 2))
    assert is_dead_end(on_the_table(played.view(1), 9, 2, 0))


def test_a_coop_is_dead_only_when_all_of_its_ends_are():
    played = first("chicken", lambda p: len(p.board.open_numbers) > 2)
    _one, *others = numbers = played.board.open_numbers
    assert not is_dead_end(on_the_table(played.view(0), *others))
    assert is_dead_end(on_the_table(played.view(0), *numbers))


def positions(rules, seed):
    """With a draw only when it is forced."""
    played, source = Round.dealt(rules, shuffled(rules, seed)), random.Random(seed)
    while played.outcome is None:
        yield played
        played = played.after(source.choice(plays(played) or played.legal_moves))


@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
def test_it_is_public_and_only_forced_moves_follow_it(rules, seeds):
    for seed in seeds(1, 10) if is_long(rules) else seeds(6, 60):
        was_dead = False
        for played in positions(rules, seed):
            is_stuck = not plays(played)
            if not (is_stuck or was_dead or len(played.steps) % 5 == 0):
                continue
            views = [played.view(seat) for seat in (0, rules.players - 1)]
            [is_dead] = {is_dead_end(view) for view in views}
            assert is_dead or not was_dead
            if was_dead := is_dead:
                assert (is_stuck, len(played.legal_moves)) == (True, 1)
            assert lacking(views[0], played.turn).isdisjoint(played.hands[played.turn])
