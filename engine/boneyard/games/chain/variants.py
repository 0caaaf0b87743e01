"""The games of bones."""

from dataclasses import replace

from boneyard.core.drawing import NoDrawing, UntilOneFits
from boneyard.core.rules import lead_moves_on, winner_leads
from boneyard.core.scoring import Block, GoingOut, difference, others, others_to_nearest_five
from boneyard.games.chain.rules import ChainRules, Counting

CLASSIC = ChainRules(
    name="classic",
    title="Dominoes",
    summary="The bulletin-board classic, with a Hi-Score.",
    hand_sizes=((2, 7),),
    drawing=UntilOneFits(frozen=2),
    going_out=GoingOut(others),
    blocks=(
        ("lowest", Block(difference)),
        ("highest", Block(difference, scorer=max, has_winner=False)),
    ),
    counting=Counting(frozenset({5, 10}), held=True),
    opening_bonus=25,
    has_hi_score=True,
)

BLOCK = ChainRules(
    name="block",
    title="Block",
    summary="No drawing: play what you were dealt.",
    hand_sizes=((2, 7), (3, 5), (4, 5)),
    drawing=NoDrawing(),
    going_out=GoingOut(others),
    blocks=(("lowest", Block(difference)),),
    target=100,
    next_leader=winner_leads,
)

DRAW = replace(
    BLOCK,
    name="draw",
    title="Draw",
    summary="Stuck? Draw until a bone fits.",
    drawing=UntilOneFits(),
)

MUGGINS = replace(
    DRAW,
    name="muggins",
    title="Muggins",
    summary="Score when the ends add up to fives.",
    going_out=GoingOut(others_to_nearest_five),
    blocks=(("lowest", Block(others_to_nearest_five)),),
    counting=Counting(frozenset(range(5, 50, 5)), double_halves=2),
    target=150,
)

FIVES = replace(
    MUGGINS,
    name="fives",
    title="All Fives",
    summary="Score when up to four ends add up to fives.",
    arms=4,
)

PARTNERS = replace(
    BLOCK,
    name="partners",
    title="Partners",
    summary="Two teams of two, and every bone dealt.",
    players=4,
    teams=2,
    hand_sizes=((4, 7),),
    blocks=(("lowest", Block(others)),),
    next_leader=lead_moves_on,
)

VARIANTS = (CLASSIC, BLOCK, DRAW, MUGGINS, FIVES, PARTNERS)
