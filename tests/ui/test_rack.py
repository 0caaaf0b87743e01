"""How much room the hand takes in the least windows."""

import pytest

from boneyard_web.board.shapes import Box
from boneyard_web.board.stage import Stage
from boneyard_web.games.kinds import look_of
from boneyard_web.play.contest import GAMES
from boneyard_web.screens.table.hand import rack_for


@pytest.mark.parametrize("window", [(320, 454), (320, 568), (568, 280), (640, 280), (740, 280)])
@pytest.mark.parametrize("game", GAMES)
def test_a_hand_as_it_is_dealt_scrolls_only_if_its_fingers_widths_cannot_fit(game, window):
    rules = GAMES[game]
    rack = rack_for(rules.hand_size, look_of(rules).proportions, window)
    assert rack.scrolls == (game == "cuban" and window == (568, 280))
    assert min(rack.button_width, rack.button_height) >= 44


def test_a_chain_is_laid_out_for_the_board_that_it_will_have_once_the_hand_has_shrunk():
    stage = Stage(lambda: 0)
    stage.resize(Box(0, 0, 320, 115), lent=45)
    assert stage.aspect == 2
    stage.resize(Box(0, 0, 320, 160))
    assert stage.aspect == 2
