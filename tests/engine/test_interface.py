"""The public names, and what they do with the wrong arguments."""

import hashlib

import pytest

import boneyard
from boneyard.core import seal


def test_the_interface_is_small():
    assert boneyard.__all__ == ["Game", "bot", "new_game", "read_record"]
    public = {name for name in dir(boneyard.new_game("deltas")) if not name.startswith("_")}
    assert public == {"turn", "points", "outcome", "legal_moves", "play", "view", "record"}


def test_a_seed_repeats_a_deal_and_no_seed_does_not():
    def deal(seed):
        return boneyard.new_game("dominoes", seed=seed).record()

    assert deal(0) == deal(0) != deal(1)
    assert deal(None) != deal(None)


def test_the_options_of_a_record_are_keywords():
    game = boneyard.new_game("dominoes", rules="draw", players=3, leader=2)
    assert (game.turn, game.points) == (2, (0, 0, 0))
    assert "players: 3\nleader: 2\n" in game.record()
    assert "blocked: highest\n" in boneyard.new_game("dominoes", blocked="highest").record()
    assert "blocked" not in boneyard.new_game("dominoes", blocked="lowest").record()


@pytest.mark.parametrize(
    "value", [[], {}, b"x", 2.0, -1.5, object()], ids=lambda v: type(v).__name__
)
@pytest.mark.parametrize("key", ["game", "rules", "seed", "players", "leader", "blocked"])
def test_a_wrong_type_of_option_is_a_value_error(key, value):
    with pytest.raises(ValueError, match=key.removesuffix("s")):
        boneyard.new_game(**{"game": "dominoes", key: value})


@pytest.mark.parametrize("value", [None, 66, True, ["6-6"], (6, 6), {}], ids=repr)
def test_a_wrong_type_of_move_seat_or_record_is_a_value_error(value):
    game = boneyard.new_game("dominoes", seed=7)
    before = game.record()
    for call, cause in ((game.play, "a move is"), (game.view, "seats are")):
        with pytest.raises(ValueError, match=cause):
            call(value)
    with pytest.raises(ValueError, match="text or bytes"):
        boneyard.read_record(value)
    assert game.record() == before


@pytest.mark.parametrize("text", ["", "6", "6-6 6-3", "six", "1-2-3@0,0", "6" * 10**6], ids=len)
def test_text_that_is_not_one_move_is_refused(text):
    with pytest.raises(ValueError, match=r"not a tile|not one move|too long"):
        boneyard.new_game("dominoes").play(text)


def test_the_list_of_legal_moves_is_the_callers_own():
    game = boneyard.new_game("dominoes", seed=7)
    game.legal_moves().clear()
    game.play(game.legal_moves()[0])
    assert "after 1 move" in repr(game)


def test_a_fingerprint_is_the_hash_of_the_text_in_its_check_command():
    salt, deal = seal.new_salt(), [(1, 2), (0, 6)]
    assert seal.check_command(salt, deal) == f"printf %s '{salt} 1-2 0-6' | sha256sum"
    assert seal.fingerprint(salt, deal) == hashlib.sha256(f"{salt} 1-2 0-6".encode()).hexdigest()
    assert salt != seal.new_salt()
