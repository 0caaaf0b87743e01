"""What a key means on each layout, and which presses come too soon to have been meant."""

import random

import pytest

from boneyard_web.board.presses import ENTER, Control, Press, Presses, Sight
from boneyard_web.board.shapes import Box
from boneyard_web.ui.keys import meaning


@pytest.mark.parametrize(
    ("key", "code", "shifted", "meant"),
    [
        ("D", "KeyD", True, "d"),
        ("d", "KeyH", False, "d"),  # Dvorak
        ("q", "KeyA", False, "q"),  # French
        ("(", "Digit5", False, "5"),
        ("-", "Digit6", False, "6"),
        ("é", "Digit2", False, "2"),
        ("5", "Digit5", True, "5"),
        ("?", "KeyM", True, "?"),
        (")", "Minus", False, "-"),
        ("в", "KeyD", False, "d"),  # Russian
        ("В", "KeyD", True, "d"),
        ("?", "Digit7", True, "?"),
        (";", "KeyQ", False, "q"),  # Greek
        ("٣", "Digit3", False, "3"),  # Arabic
        ("Process", "KeyP", False, "p"),  # an input method
        ("+", "NumpadAdd", False, "+"),
        ("+", "Equal", True, "+"),
        ("%", "Digit5", True, "%"),
        ("3", "Numpad3", False, "3"),
        ("Enter", "Enter", False, "Enter"),
        (" ", "Space", False, " "),
    ],
)
def test_a_key_goes_by_its_latin_letter_or_digit_and_otherwise_by_position(
    key, code, shifted, meant
):
    assert meaning(key, code, shifted=shifted) == meant


BONE = Control("a bone", "my turn", Box(80, 60, 124, 140))
NEIGHBOUR = Control("the next bone", "my turn", Box(124, 60, 168, 140))
NEXT_ROUND = Control("Next round", "over", Box(0, 60, 400, 140))
HAND = [BONE, NEIGHBOUR]
FIRST = Press(1000, "finger", BONE, 120 + 100j)


def after(first):
    presses = Presses()
    assert presses.admit(first, HAND)
    return presses


@pytest.mark.parametrize(
    ("second", "acts"),
    [
        (FIRST._replace(when=1050), True),
        (Press(1050, "finger", NEXT_ROUND, 160 + 110j), False),
        (Press(2100, "finger", NEXT_ROUND, FIRST.place), False),
        (Press(2200, "finger", NEXT_ROUND, FIRST.place), True),
        (Press(1100, "finger", NEXT_ROUND, 164 + 100j), True),
        (Press(1100, ENTER, NEXT_ROUND), True),
        (Press(1900, "finger", BONE._replace(meaning="my next turn"), FIRST.place), False),
        (Press(1400, "finger", NEIGHBOUR, 146 + 100j), True),
        (Press(1400, "finger", NEIGHBOUR, 126 + 100j), False),
        (Press(1400, "finger", NEIGHBOUR._replace(box=BONE.box), 100 + 100j), False),
    ],
)
def test_a_repeat_acts_only_on_what_was_there_before_the_first_press(second, acts):
    assert after(FIRST).admit(second) == acts


def test_a_miss_may_be_put_right_at_once():
    presses = after(Press(1000, "finger", Control(None, "my turn"), 120 + 143j))
    assert presses.admit(Press(1200, "finger", BONE, 120 + 138j))


def test_steady_tapping_gets_through():
    presses = Presses()
    taps = (Press(when, "", Control("Pick", when), 1j) for when in range(0, 2500, 200))
    assert [tap.when for tap in taps if presses.admit(tap)] == [0, 1200, 2400]


def test_a_bounce_is_measured_from_the_end_of_a_long_press_or_a_drag():
    presses = after(FIRST)
    presses.ended(3000, 300 + 100j)
    assert not presses.admit(Press(3100, "finger", NEXT_ROUND, 300 + 100j))
    assert not presses.admit(Press(3100, "finger", NEXT_ROUND, FIRST.place))


def test_on_a_slow_phone_a_repeat_is_timed_from_when_the_answer_showed():
    presses = after(Press(1000, "2", Control(None, "my turn")))
    presses.ended(1900)
    assert [presses.admit(Press(when, ENTER, NEXT_ROUND)) for when in (1100, 3000, 3100)] == [
        False,
        False,
        True,
    ]


def test_a_mouse_that_has_been_away_clicks_afresh():
    presses = after(FIRST)
    presses.hovered(FIRST.place + 3)
    assert not presses.admit(again := FIRST._replace(when=1200, on=NEXT_ROUND))
    presses.hovered(FIRST.place + 60)
    assert presses.admit(again)


@pytest.mark.parametrize("key", ["5", "d", ENTER])
def test_enter_belongs_to_the_key_before_it(key):
    presses = after(Press(1000, key, Control(None, "my turn")))
    assert not presses.admit(Press(2000, ENTER, BONE))
    assert presses.admit(Press(2200, ENTER, BONE))


def test_one_letter_may_follow_another_at_once():
    presses = after(Press(1000, "d", Control(None, "my turn")))
    assert not presses.admit(Press(1100, "d", Control(None, "after a draw")))
    assert presses.admit(Press(1100, "p", Control(None, "after a draw")))


@pytest.mark.parametrize(
    ("press", "acts"),
    [
        (Press(5200, "finger", NEXT_ROUND, FIRST.place), False),
        (Press(4990, "finger", NEXT_ROUND, FIRST.place), False),  # the page was busy
        (Press(5300, "finger", NEXT_ROUND, FIRST.place), True),
        (Press(5100, "finger", NEXT_ROUND, 300 + 100j), True),  # nothing else was there
        (Press(5100, "finger", BONE, FIRST.place), True),
        (Press(5100, "finger", NEIGHBOUR._replace(box=BONE.box), FIRST.place), False),
        (Press(5100, ENTER, NEXT_ROUND), False),
        (Press(5100, ENTER, BONE), True),
    ],
)
def test_what_has_only_just_taken_anothers_place_cannot_be_pressed(press, acts):
    presses = Presses()
    presses.surprised(Sight(5000, HAND, focus=BONE))
    assert presses.admit(press) == acts


@pytest.mark.parametrize("seed", range(20))
def test_a_thumb_presses_what_it_saw_or_nothing_however_the_page_changes(seed):
    source, presses, acted = random.Random(seed), Presses(), 0

    def shuffled():
        turn, names = source.random(), source.sample(range(9), 9)
        boxes = (Box(50 * n, 0, 50 * n + 50, 50) for n in range(9))
        return [Control(name, turn, box) for name, box in zip(names, boxes, strict=True)]

    page = shuffled()
    for when in range(0, 400_000, 4000):
        slot = source.randrange(9)
        aimed_at, is_surprised = page[slot], source.random() < 0.3
        if is_surprised:
            presses.surprised(Sight(when - source.uniform(0, 299), page))
            page = shuffled()
        gaps = [] if is_surprised else [source.uniform(50, 1000)]
        for gap in [0, *gaps]:
            place = page[slot].box.centre + complex(*(source.uniform(-15, 15) for _ in "xy"))
            if presses.admit(Press(when + gap, "finger", page[slot], place), page):
                assert page[slot] == aimed_at
                page, acted = shuffled(), acted + 1
            else:
                assert is_surprised or gap
    assert acted > 50
