"""Random chains, on tables of several shapes."""

import itertools
import random
import statistics
from dataclasses import replace

import pytest

from boneyard.core.moves import Step
from boneyard.games.chain.board import Chain, Join
from boneyard_web.board.shapes import Box
from boneyard_web.board.stage import Stage
from boneyard_web.games.bones.scene import chain_scene, place_of
from boneyard_web.play.contest import GAMES
from boneyard_web.ui.emblems import EMBLEMS
from tests.ui.positions import plays, random_play, worked

ASPECTS = [0.4, 0.7, 1.0, 1.4, 2.2, 3.5]
BONES = GAMES["dominoes"].tiles
VIEW = next(random_play("fives", 0)).view(0)


def lay_out(view, aspect):
    return chain_scene(view, aspect, EMBLEMS).pieces


def grow(seed, arms):
    """A view of each stage of a chain that goes on until no bone fits, often down one arm alone."""
    source = random.Random(seed)
    left = source.sample(BONES, len(BONES))
    favourite = source.choice("WENS????")
    if seed % 3 == 0:  # doubles as early as they can be, so that few are left out
        left.sort(key=lambda bone: bone[0] != bone[1])
    chain, steps = Chain(((),) * arms), ()
    join = Join(*left.pop(source.randrange(len(left))))
    while True:
        chain, steps = chain.joined(join), (*steps, Step(0, join, chain, 0))
        yield replace(VIEW, board=chain, steps=steps)
        ends = source.sample(chain.ends, len(chain.ends))
        ends.sort(key=lambda end: end.arm != favourite)
        found = next(((e, bone) for e in ends for bone in left if e.number in bone), None)
        if found is None:
            return
        end, bone = found
        left.remove(bone)
        join = Join(end.number, sum(bone) - end.number, end.arm)


def halves(piece):
    """Each number, and the middle of its square."""
    return zip(piece.numbers, (piece.centre + piece.facing * s / 2 for s in (-1, 1)), strict=True)


def gap(a, b):
    """Between two squares: negative if they overlap, 0 if they touch."""
    return max(abs((a - b).real), abs((a - b).imag)) - 1


def check_no_overlap(pieces):
    taken = set()
    for piece in pieces:
        for _, middle in halves(piece):
            assert (middle * 2).real % 1 == (middle * 2).imag % 1 == 0
            quarters = {middle + corner / 4 for corner in (1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j)}
            assert not taken & quarters, piece
            taken |= quarters


def check_joins(chain, pieces):
    by_tile = {piece.tile: piece for piece in pieces}
    roots = [chain.first, chain.first, chain.spinner, chain.spinner]
    for root, arm in zip(roots, chain.arms, strict=False):
        for before, join in zip([root, *(join.tile for join in arm)], arm, strict=False):
            a, b = by_tile[before], by_tile[join.tile]
            meeting = [
                (m, n)
                for (m, here), (n, there) in itertools.product(halves(a), halves(b))
                if gap(here, there) == 0 and abs(here - there) < 1.2  # along an edge
            ]
            assert {*meeting} == {(join.inner, join.inner)}, (a, b)
            if join.inner == join.outer:
                assert (a.facing / b.facing).real == 0, (a, b)
                assert ((b.centre - a.centre) / b.facing).real == 0, (a, b)


def check_only_joined_bones_touch(pieces):
    boxes = [(piece.box.grown(0.49), piece.box) for piece in pieces]
    touching = sum(a.meets([b]) for (a, _), (_, b) in itertools.combinations(boxes, 2))
    assert touching == len(pieces) - 1


def check_in_sight(pieces, stage):
    camera, size = stage.frame().camera, stage.size
    for _, middle in itertools.chain(*map(halves, pieces)):
        at, margin = camera.to_screen(middle, size), camera.scale / 2
        assert margin <= at.real <= size.real - margin
        assert margin <= at.imag <= size.imag - margin


@pytest.mark.parametrize("arms", [2, 4])
@pytest.mark.parametrize("aspect", ASPECTS)
def test_bones_never_overlap_and_like_numbers_touch(aspect, arms, seeds):
    lengths, stage = [], Stage(lambda: 0.0)
    stage.resize(Box(0, 0, 400 * aspect, 400))
    for seed in seeds(25, 250):
        *_, view = grow(seed + round(aspect * 10_000), arms)
        chain, pieces = view.board, lay_out(view, aspect)
        assert len(pieces) == 1 + sum(map(len, chain.arms))
        check_no_overlap(pieces)
        check_joins(chain, pieces)
        check_only_joined_bones_touch(pieces)
        stage.show(chain_scene(view, aspect, EMBLEMS))
        check_in_sight(pieces, stage)
        lengths.append(len(pieces))
    assert max(lengths) == 28


@pytest.mark.parametrize("arms", [2, 4])
@pytest.mark.parametrize("aspect", ASPECTS)
def test_a_laid_bone_never_moves_but_once_for_a_late_spinner(aspect, arms, seeds):
    for seed in seeds(6, 30):
        for before, after in itertools.pairwise(grow(seed, arms)):
            laid = lay_out(after, aspect)
            assert laid[-1].tile == after.steps[-1].move.tile
            assert laid[-1].centre == place_of(before, after.steps[-1].move, aspect).centre
            if before.board.spinner == after.board.spinner:
                assert {*lay_out(before, aspect)} < {*laid}
            if after.board.spinner is None:  # a layout that the finished chain will not show
                check_no_overlap(laid)


@pytest.mark.parametrize("size", [360 + 330j, 450 + 190j, 768 + 660j, 1120 + 640j, 2000 + 1100j])
def test_nothing_is_outside_the_table_nor_any_place_for_a_bone(size, seeds):
    longest = (worked("longest chain", moves) for moves in range(41))
    games = (random_play(game, seed) for game in ("dominoes", "fives") for seed in seeds(2, 8))
    stage = Stage(lambda: 0.0)
    stage.resize(Box(0, 0, size.real, size.imag))
    for played in itertools.chain(longest, *games):
        scene = chain_scene(played.view(0), stage.aspect, EMBLEMS)
        stage.show(scene)
        check_in_sight(scene.pieces, stage)
        assert stage.camera.scale >= 9, "pips can no longer be counted"
        places = tuple(place_of(played.view(0), play, stage.aspect) for play in plays(played))
        stage.show(scene._replace(places=places))
        check_in_sight(places, stage)


@pytest.mark.parametrize("aspect", ASPECTS)
def test_the_place_offered_for_a_bone_is_free_and_beside_the_chain_as_it_lies(aspect, seeds):
    for game, seed in itertools.product(("dominoes", "fives"), seeds(6, 40)):
        for played in itertools.islice(random_play(game, seed), 1, 14):
            laid = lay_out(played.view(0), aspect)
            for play in plays(played):
                place = place_of(played.view(0), play, aspect)
                check_no_overlap([*laid, place])
                like = [at for p in laid for n, at in halves(p) if n == play.inner]
                assert any(gap(at, middle) == 0 for at in like for _, middle in halves(place))


@pytest.mark.parametrize("aspect", ASPECTS)
def test_the_places_at_different_ends_never_overlap(aspect, seeds):
    for seed in seeds(3, 20):
        for view in grow(seed, 4):
            laid = lay_out(view, aspect)
            for left in (bone for bone in BONES if bone not in {piece.tile for piece in laid}):
                ends = (end for end in view.board.ends if end.number in left)
                joins = (Join(end.number, sum(left) - end.number, end.arm) for end in ends)
                check_no_overlap([*laid, *(place_of(view, join, aspect) for join in joins)])


def first_turns(view, aspect):
    """Of each of a first-laid spinner's arms: 1 for clockwise, -1 for the other way, or 0."""
    facings = {piece.tile: piece.facing for piece in lay_out(view, aspect)}
    for way, arm in zip((-1, 1, -1j, 1j), view.board.arms, strict=True):
        turns = ((facings[join.tile] / way).imag for join in arm if join.inner != join.outer)
        yield next(filter(None, turns), 0)


@pytest.mark.parametrize("aspect", ASPECTS)
def test_no_more_than_two_arms_turn_alike_so_four_make_no_hooked_cross(aspect, seeds):
    views = (view for seed in seeds(60, 300) for *_, view in [grow(seed, 4)])
    turns = [[*first_turns(v, aspect)] for v in views if v.board.first == v.board.spinner]
    assert max(each.count(way) for each in turns for way in (1, -1)) == 2


@pytest.mark.parametrize(
    ("game", "players", "size", "median", "worst_tenth"),
    [
        ("fives", 2, 360 + 340j, 26, 22),
        ("fives", 4, 264 + 340j, 22, 19),
        ("fives", 2, 510 + 240j, 24, 19),
        ("fives", 4, 310 + 260j, 20, 17),
        ("dominoes", 2, 360 + 340j, 28, 24),
        ("partners", 4, 264 + 340j, 23, 20),
    ],
)
def test_bones_stay_large_on_a_phone(game, players, size, median, worst_tenth):
    """In pixels to half a bone, just before the last move."""
    stage, scales = Stage(lambda: 0.0), []
    stage.resize(Box(0, 0, size.real, size.imag))
    for seed in range(60):
        *_, played, _ = random_play(game, seed, players)
        stage.show(chain_scene(played.view(0), stage.aspect, EMBLEMS))
        scales.append(stage.camera.scale)
    assert statistics.median(scales) >= median
    assert statistics.quantiles(scales, n=10)[0] >= worst_tenth
