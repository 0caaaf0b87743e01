"""Verify passes an honest round, fails one that was tampered with, and shows nothing hidden."""

import re
from dataclasses import replace

import pytest

from boneyard.core.round import Round
from boneyard_web.play.audit import audit
from boneyard_web.play.contest import GAMES
from tests.ui.fakes import played_out
from tests.ui.player import choose, dialog, reload, sit
from tests.ui.positions import fork, seated, starter, stuck
from tests.ui.stored import dealt, finished, key_of, next_round, tab
from tests.ui.tree import click, find, find_all, text_of


def verified(app):
    choose(app, "Fair deal")
    click(app, "Verify")
    return dialog(app)


def tampered(contest, **changes):
    return replace(contest, match=contest.match.at(replace(contest.round, **changes)))


@pytest.mark.parametrize("game", GAMES)
def test_an_honest_round_passes_at_every_move(game):
    contest = dealt(1, game)
    while not contest.round.outcome:
        assert audit(contest).passed
        contest = played_out(contest, moves=1)
    assert audit(contest) == (contest.fingerprint, len(contest.round.steps), True, True)


def test_each_round_of_a_match_has_a_seal_of_its_own():
    first = finished(1, "block")
    assert audit(second := next_round(first)).passed
    assert second.fingerprint != first.fingerprint


def test_it_opens_with_an_answer_and_claims_no_check_until_one_is_made():
    app = sit(contest := seated(fork()))
    choose(app, "Fair deal")
    assert text_of(find(find(app, "dialog"), "h3")) == "Yes, the deal is fair."
    assert not find(app, "div.audit").children
    assert contest.fingerprint in text_of(find(find(app, "dialog"), "details", open=None))


def test_during_a_round_it_checks_the_moves_so_far_and_names_no_tile():
    words = verified(sit(contest := seated(fork())))
    assert "The deal is the one that was sealed.After 4 moves, every tile" in words
    assert contest.salt not in words
    assert not re.search(r"\d-\d", words)


def test_after_a_round_it_also_gives_the_salt_and_the_deal():
    words = verified(sit(contest := finished(1)))
    assert f"After {len(contest.round.steps)} moves" in words
    assert f"printf %s '{contest.salt} " in words


def test_it_fails_when_the_saved_boneyard_has_been_reordered():
    app = sit(contest := seated(fork()))
    storage, key = app.host.storage, key_of(contest)
    storage.spoil(key, storage.texts[key].replace("2-2 0-4", "0-4 2-2"))
    words = verified(app := reload(app))
    assert "No: this round fails the check." in words
    assert [text_of(line) for line in find_all(app, "li.error")] == [
        "The deal is not the one that was sealed."
    ]
    assert "Yes" not in words
    assert "no tile was swapped" not in words


def test_it_fails_when_a_draw_is_not_from_the_top(monkeypatch):
    honest = Round._after_move
    app = sit(seated(stuck()))

    def from_the_bottom(played, seat, move):
        stock = played.stock[::-1] if move == "draw" else played.stock
        return honest(replace(played, stock=stock), seat, move)

    monkeypatch.setattr(Round, "_after_move", from_the_bottom)
    app.press("d")
    assert "No: this round fails the check." in verified(app)
    assert text_of(find(app, "li.error")) == "The tiles in play do not follow from the deal."


def test_it_fails_for_a_swapped_tile_whether_held_or_played_and_for_a_reordered_boneyard():
    contest = seated(played := fork(moves="6-6"))
    (mine, theirs), (top, *stock) = played.hands, played.stock
    swapped = tampered(contest, hands=(mine, (top, *theirs[1:])), stock=(theirs[0], *stock))
    exchanged = tampered(contest, hands=(theirs, mine))
    for cheat in (
        swapped,
        tampered(played_out(exchanged, moves=1), hands=played.hands),
        tampered(contest, stock=(*stock, top)),
    ):
        assert audit(cheat)[2:] == (True, False)


def test_it_fails_for_another_starter():
    contest = seated(played := starter())
    assert not audit(tampered(contest, board=played.rules.new_board(played.stock[:1]))).passed


def test_a_check_does_not_stand_for_a_deal_that_another_tab_has_made_since():
    app = sit(contest := finished(1, "block"))
    verified(app)
    other, _ = tab(app.host.storage)
    assert other.shelf.load("block") == contest
    assert other.shelf.save(next_round(contest))
    app.saves.store.refresh()
    assert not find(app, "div.audit").children
