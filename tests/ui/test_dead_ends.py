"""Where nobody can play again, the table makes the draws and passes that are left."""

import pytest

from boneyard.core.inference import is_dead_end
from boneyard.core.moves import Action
from boneyard.records.reader import read_round
from boneyard.records.writer import write_round
from boneyard_web.play.audit import audit
from tests.engine.test_dead_ends import CLOSING, HANDS
from tests.ui import company
from tests.ui.player import make, reload, result, saved, sit, status
from tests.ui.positions import arranged, first, seated
from tests.ui.tree import click, find_all, text_of

*_EARLIER, _LAST = CLOSING.split()


def about_to_close(game):
    """The player's 0-6 will leave blanks at both ends, with every blank laid."""
    return arranged(game, *HANDS[::-1], moves=" ".join(_EARLIER), leader=1)


def closed_by_the_player(game, *names, **options):
    app = sit(seated(played := about_to_close(game), *names), **options)
    if names[1:]:
        click(app, "Show my hand")
    make(app, played.parse(_LAST))
    return app


def test_the_last_bone_is_seen_and_then_the_passes_come_at_once():
    app = closed_by_the_player("block", speed="normal")
    assert status(app).endswith("Nobody can play again.")
    app.host.advance(699)
    assert len(saved(app).round.moves) == 10
    app.host.advance(1)
    assert saved(app).round.moves[10:] == (Action.PASS, Action.PASS)
    assert "Blocked: nothing left could fit." in text_of(result(app))


def test_the_boneyard_is_drawn_first_and_the_record_is_a_legal_one():
    app = closed_by_the_player("draw", speed="normal")
    app.host.advance(700)
    played = saved(app).round
    assert played.moves[10:] == (*[Action.DRAW] * 14, Action.PASS, Action.PASS)
    assert read_round(write_round(played)) == played
    assert audit(saved(app)).passed
    assert "so all of it was drawn" in text_of(result(reload(app)))


def test_people_who_share_a_device_need_not_hand_it_round_and_see_no_tile_until_the_end():
    app = closed_by_the_player("draw", "Ann", "Bo")
    while app.screen.turn != "over":
        assert not find_all(app, data_tile=True) + find_all(app, "button", "Show my hand")
        assert not any(step.drawn for step in app.screen.state.view.steps)
        app.host.step()
    assert saved(app).round.outcome.reason == "blocked"


def test_the_closing_bone_can_be_taken_back_until_the_round_is_over():
    app = closed_by_the_player("draw", speed="normal")
    click(app, "Undo")
    app.host.advance(5000)  # while it asks whether to go unrated
    click(app, "Undo")
    app.host.advance(5000)
    assert len(saved(app).round.moves) < 10
    assert app.screen.turn == "player"


def test_in_classic_dominoes_the_pass_is_still_the_players():
    app = closed_by_the_player("dominoes")
    app.host.settle()
    assert app.screen.state.view.legal_moves == (Action.PASS,)
    click(app, "Pass")
    assert "Blocked: nobody can play." in text_of(result(app))


@pytest.mark.parametrize(
    ("game", "players"), [("draw", 3), ("fives", 2), ("partners", 4), ("cuban", 4), ("scored", 2)]
)
def test_a_game_that_is_opened_at_a_dead_end_comes_to_its_result(game, players):
    played = first(game, lambda p: p.turn == 0 and is_dead_end(p.view(0)), players)
    app = sit(seated(played))
    app.host.settle()
    assert saved(app).round.outcome.reason == "blocked"


def test_a_player_who_is_stuck_while_play_may_go_on_makes_their_own_pass():
    played = first("block", lambda p: p.turn == 0 and p.legal_moves == (Action.PASS,))
    app = sit(seated(played))
    app.host.settle()
    assert (app.screen.turn, saved(app).round) == ("player", played)


@pytest.mark.usefixtures("seeded_secrets")
def test_at_a_sealed_table_each_device_makes_its_own(monkeypatch):
    by_hand, take_turn = [], company.take_turn

    def noted(app, source):
        by_hand.append(is_dead_end(app.screen.state.view))
        take_turn(app, source)

    monkeypatch.setattr(company, "take_turn", noted)
    for seed in range(40):
        company.play_round(apps := company.company("draw"), seed)
        if apps[0].screen.state.view.outcome.reason == "blocked":
            break
    assert not any(by_hand)
    for app in apps:
        assert "nothing left could fit" in text_of(result(app))
