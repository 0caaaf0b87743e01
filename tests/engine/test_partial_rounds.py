"""A round that is played from what one device knows, and settled once the rest is shown."""

from dataclasses import replace
from random import Random

import pytest

from boneyard.core.deals import face_down, shuffled
from boneyard.core.drawing import Moment
from boneyard.core.events import Awaited, Opening, Shown
from boneyard.core.match import Match
from boneyard.core.moves import Action
from boneyard.core.refusals import FalseMoveError, IllegalMoveError, SetupError
from boneyard.core.round import Round
from boneyard.core.tiles import FACE_DOWN, face_up
from boneyard.games.chain.board import Join
from boneyard.games.chain.variants import BLOCK, DRAW, PARTNERS
from boneyard.games.triangles.variants import CLASSIC as DELTAS
from boneyard.records.writer import write_round
from tests.engine.tables import TABLES, after, begun, is_long, random_game, tiles


def told(partial, deal, *seats):
    """After it is shown what those seats may see."""
    owed = sorted({slot for seat in seats for slot in partial.owed_to(seat)})
    return partial.after_all(Shown(slot, (deal[slot],)) for slot in owed)


def known_to(partial):
    drawn = (step.drawn for step in partial.steps)
    return set(face_up((*partial.deal, *partial.stock, *drawn, *sum(partial.hands, ()))))


@pytest.mark.parametrize("name", TABLES)
def test_each_device_has_the_views_of_the_whole_round_and_no_other_tile(name, seeds):
    rules, random = TABLES[name], Random(name)
    everyone = range(rules.players)
    for seed in seeds(1 if is_long(rules) else 2, 12):
        dealt, *positions, end = random_game(rules, seed + random.randrange(99))
        # Each seat alone, one with a computer, and somebody who only watches.
        for seats in (*zip(everyone), random.sample(everyone, 2)[: rules.players - 1], ()):
            partial = begun(dealt, *seats)
            starters = dealt.deal[rules.players * rules.hand_size :][: rules.starters]
            seen = set(starters)
            for whole, move in zip((dealt, *positions), end.moves, strict=True):
                partial = told(partial, dealt.deal, *seats)
                seen.update(*(whole.hands[seat] for seat in seats))
                assert known_to(partial) == seen
                assert (partial.turn, partial.points) == (whole.turn, whole.points)
                assert all(partial.view(seat) == whole.view(seat) for seat in seats)
                is_public = whole.turn in seats or (whole.opening and not whole.steps)
                assert partial.legal_moves == (whole.legal_moves if is_public else ())
                partial = partial.after(move)
            assert (partial.awaits, partial.outcome) == (Awaited.DEAL, None)
            assert partial.ending == end.outcome.reason
            assert partial.after(Shown(0, end.deal)) == end


def blamed(played, shown):
    with pytest.raises(FalseMoveError) as caught:
        played.after(shown)
    return caught.value.seat, caught.value.number, str(caught.value)


@pytest.mark.parametrize("name", TABLES)
def test_a_false_move_passes_on_trust_and_the_deal_then_names_its_maker(name, seeds):
    rules, random, lies = TABLES[name], Random(name), 0
    for seed in seeds(2, 20):
        dealt, *positions, _ = random_game(rules, seed)
        whole = random.choice(positions[: len(positions) // 2])
        watched = begun(dealt).after_all(whole.moves)
        plays = rules.plays(whole.board, whole.view(whole.turn).unseen, whole.turn)
        stuck = Moment(False, len(whole.stock), whole.draws)
        actions = [action for action in Action if not rules.refusal(whole.board, action, stuck)]
        for lie in (move for move in (*plays[:2], *actions) if move not in whole.legal_moves):
            found = blamed(watched.after(lie), Shown(0, dealt.deal))
            assert found[:2] == (whole.turn, len(whole.steps) + 1)
            lies += 1
    assert lies


@pytest.mark.parametrize("rules", [DELTAS, DRAW], ids=["deltas", "draw"])
def test_drawn_tiles_may_be_shown_late_and_in_any_order(rules, seeds):
    for seed in seeds(4, 40):
        random = Random(seed)
        dealt, *positions, _ = random_game(rules, seed)
        partial = begun(dealt, 0)
        for whole in positions:
            partial = partial.after(whole.moves[-1])
            owed = partial.owed_to(0)
            assert len(partial.view(0).hand) >= len(whole.hands[0]) - len(owed)
            assert partial.view(0).hand_sizes == whole.view(0).hand_sizes
            if random.random() < 0.4:
                random.shuffle(owed)
                partial = partial.after_all(Shown(slot, (dealt.deal[slot],)) for slot in owed)
                assert partial.view(0) == whole.view(0)


def deal_of(rules, text):
    first = tiles(text)
    return (*first, *(tile for tile in rules.tiles if tile not in first))


SHORT = replace(DRAW, hand_sizes=((2, 3),))
DEAL = deal_of(SHORT, "5-5 1-2 0-3  5-6 4-4 2-3  1-1 6-6 0-0")


def at_seat_0(moves=""):
    return after(begun(Round.dealt(SHORT, DEAL), 0), moves)


def test_a_round_says_what_it_awaits():
    unopened = Round.dealt(SHORT, face_down(SHORT))
    assert (unopened.awaits, unopened.turn) == (Awaited.OPENING, None)
    assert unopened.owed_to(1) == [3, 4, 5]
    with pytest.raises(IllegalMoveError, match="cannot begin until its first tile is known"):
        unopened.after(Join(5, 5))
    assert unopened.after(Opening(1, (4, 4))).awaits is Awaited.MOVE
    assert unopened.after(Shown(0, DEAL[:6])).opening == (0, (5, 5))
    assert Round.dealt(SHORT, face_down(SHORT), leader=1).turn == 1
    assert Round.dealt(DELTAS, face_down(DELTAS)).awaits is Awaited.STARTER
    drawn = at_seat_0("5-5 5-6 draw")
    assert (drawn.turn, drawn.owed_to(0), drawn.legal_moves) == (0, [6], ())
    assert drawn.hands[0] == ((1, 2), (0, 3), FACE_DOWN)
    assert drawn.after(Shown(6, ((1, 1),))).legal_moves == (Action.DRAW,)
    assert list(random_game(SHORT, 1))[-1].awaits is None


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("5-5 5-1 1-2 2-1", "1-2 is not in your hand"),  # it is on the table
        ("5-5 5-0 draw", "cannot draw while a bone in your hand fits"),
        ("5-5 5-3 3-0 0-0 5-6", "5-6 is not in your hand"),
        ("5-5 5-1 draw", "cannot draw while"),
        ("5-5 1-2", "1-2 is not in your hand"),  # it is in the other
        ("5-5 4-4", "fits no end"),
        ("5-5 pass", "bones to draw"),
        ("1-2", "must open with the highest double, 5-5"),
    ],
)
def test_what_is_impossible_on_what_is_known_is_refused(moves, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        at_seat_0(moves)


@pytest.mark.parametrize(
    "opening",
    [(1, (5, 5)), (1, (4, 4)), (0, (6, 6)), (0, (1, 2)), (2, (6, 6)), (1, (7, 7)), (1, ())],
)
def test_an_opening_that_cannot_be_is_refused(opening):
    with pytest.raises(IllegalMoveError, match="does not open the round"):
        Round.dealt(SHORT, face_down(SHORT)).after_all([Shown(0, DEAL[:3]), Opening(*opening)])


def test_what_is_known_already_may_be_told_again_but_not_otherwise():
    played = at_seat_0("5-5")
    assert played.after_all([Opening(0, (5, 5)), Shown(0, DEAL[:3])]) == played
    with pytest.raises(IllegalMoveError, match="does not open"):
        played.after(Opening(1, (6, 6)))
    for shown in Shown(0, ((4, 4),)), Shown(-1, ((4, 4),)), Shown(27, ((4, 4), (3, 3))):
        with pytest.raises(SetupError, match="of the deal"):
            played.after(shown)
    with pytest.raises(SetupError, match="1-2 is dealt more than once"):
        played.after(Shown(9, ((1, 2),)))
    with pytest.raises(SetupError, match="7-7 is not in the set"):
        played.after(Shown(9, ((7, 7),)))


def test_a_draw_with_a_bone_that_fits_is_found_out():
    cause = "you cannot draw while a bone in your hand fits"
    assert blamed(at_seat_0("5-5 draw"), Shown(0, DEAL)) == (1, 2, cause)


def test_a_tile_that_was_laid_from_nowhere_is_found_out_when_it_is_drawn():
    played = at_seat_0("5-5 5-4 draw")
    assert blamed(played, Shown(6, ((4, 5),))) == (1, 2, "4-5 is not in your hand")


def test_a_false_opening_is_laid_to_the_seat_that_claimed_it_or_that_hid_a_higher_tile():
    unopened = Round.dealt(SHORT, face_down(SHORT))
    assert blamed(unopened.after(Opening(1, (6, 6))), Shown(0, DEAL))[:2] == (1, 0)
    assert blamed(unopened.after(Opening(1, (4, 4))), Shown(0, DEAL))[:2] == (0, 0)


def test_a_hand_that_should_have_been_dealt_again_is_found_out():
    rules = PARTNERS.at_table(redeal="yes")
    deal = deal_of(rules, "6-6 0-1 0-2 0-3 0-4 0-5 0-6  0-0 1-1 2-2 3-3 4-4")
    unopened = Round.dealt(rules, face_down(rules))
    assert blamed(unopened.after(Opening(0, (6, 6))), Shown(0, deal))[:2] == (1, 0)
    with pytest.raises(SetupError, match="must be dealt again"):
        unopened.after(Shown(7, deal[7:14]))


def test_a_partial_round_is_rewound_with_what_it_has_learned_and_has_no_record():
    played = told(at_seat_0("5-5 5-6 draw"), DEAL, 0)
    assert played.rewound(3) == played
    assert played.rewound(1).after_all(played.moves[1:]) == played
    with pytest.raises(ValueError, match="needs the whole deal"):
        write_round(played)


def test_a_match_goes_on_only_once_its_round_is_settled():
    dealt, *_, end = random_game(BLOCK, 1)
    match = Match(begun(dealt, 0).after_all(end.moves), target=100)
    with pytest.raises(IllegalMoveError, match="not over"):
        match.next_round(face_down(BLOCK))
    following = match.at(match.round.after(Shown(0, end.deal))).next_round(face_down(BLOCK))
    whole = Match(end, target=100).next_round(shuffled(BLOCK, 2))
    assert (following.totals, following.round.turn) == (whole.totals, whole.round.turn)
