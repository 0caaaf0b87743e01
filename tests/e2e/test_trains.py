"""Mexican Train under a finger and on a keyboard."""

import pytest
from playwright.sync_api import expect

from tests.e2e.tabletop import (
    Fingers,
    hand,
    middle,
    moves,
    quickly,
    rest,
    sit,
    target,
    tile,
)
from tests.ui.positions import first, plays, seated, two_trains

COLOURS = "(halves) => halves.map((half) => getComputedStyle(half).backgroundImage)"


def siding(page, train):
    return page.locator(f'[data-train="{train}"]')


@pytest.mark.parametrize("size", [(360, 640), (844, 340), (1440, 900)], ids=str)
def test_all_nine_trains_show_with_their_ends_and_a_bone_goes_where_it_lies(phone, size):
    played = first("train", lambda p: p.turn == 0 and p.board.marked and plays(p)[2:], 8)
    phone.set_viewport_size({"width": size[0], "height": size[1]})
    for play in plays(played)[:3]:
        sit(phone, seated(played), speed="slow")
        for end in phone.locator(".siding .end").all():
            expect(end).to_be_in_viewport(ratio=0.999)
        expect(phone.locator(".siding .end")).to_have_count(9)
        expect(phone.locator("[data-hub]")).to_have_count(int(size[0] > 1000))
        bone = tile(phone, "{}-{}".format(*play.tile))
        fingers, place = Fingers(phone), middle(siding(phone, str(play).partition("@")[2]))
        fingers.slide((middle(bone), place), lift=False)
        rest(phone)
        assert middle(phone.locator("#carried > *")) == pytest.approx(place, abs=2)
        expect(phone.locator("[data-aimed-at]")).to_have_attribute(
            "data-train", str(play).partition("@")[2]
        )
        fingers.send("End")
        assert moves(phone, "train")[len(played.moves)] == str(play)


def test_a_double_tap_plays_nothing_and_a_swipe_along_a_train_shows_it_whole(phone):
    sit(phone, seated(two_trains()))
    fingers, place = Fingers(phone), middle(tile(phone, "5-12"))
    with quickly(phone):
        fingers.slide((place, place))
        fingers.slide((place, place))
    expect(target(phone, "12-5@0")).to_be_attached()
    phone.keyboard.press("Escape")
    place = middle(siding(phone, 1))
    fingers.slide((place, place + 90))
    expect(phone.get_by_role("dialog")).to_contain_text("Sol’s train")
    assert moves(phone, "train") == []


def test_the_trains_follow_the_board_as_the_hand_shrinks(phone):
    sit(phone, seated(first("train", lambda p: p.turn == 0 and len(p.hands[0]) == 11 and plays(p))))
    before = phone.locator("#board").bounding_box()
    phone.locator("[data-playable]").first.tap()
    phone.locator(".target").first.tap()
    expect(phone.locator("[data-tile]")).to_have_count(10)
    rest(phone)
    board, own = (each.bounding_box() for each in (phone.locator("#board"), siding(phone, 0)))
    assert board["height"] > before["height"]
    assert own["y"] + own["height"] == pytest.approx(board["y"] + board["height"], abs=5)


def test_keys_type_two_digit_numbers_line_up_and_choose_a_train(desktop):
    sit(desktop, seated(two_trains()), speed="slow")
    desktop.keyboard.press("l")
    assert hand(desktop)[0].endswith("-12")
    desktop.keyboard.type("121 ")
    expect(target(desktop, "12-1@0")).to_be_focused()
    desktop.keyboard.press("ArrowRight")
    desktop.keyboard.press("Enter")
    assert moves(desktop, "train")[0] == "12-1@M"


def test_pips_are_coloured_whatever_the_usual_option_and_ten_to_twelve_differ(phone):
    sit(phone, seated(two_trains()))
    halves = phone.locator('[data-tile="10-12"] i, [data-tile="1-11"] i')
    inks = {paint.split("rgb(")[1].split(")")[0] for paint in halves.evaluate_all(COLOURS)}
    assert len(inks) == 4
