"""The games of bones that are laid in one chain."""

from dataclasses import replace

from boneyard.core.drawing import NoDrawing, UntilOneFits
from boneyard.core.goals import SIX_LOVE, lead_moves_on, winner_leads, winner_leads_unless_wiped
from boneyard.core.house_rules import BLOCKED
from boneyard.core.phrases import phrase
from boneyard.core.scoring import (
    Block,
    GoingOut,
    Why,
    all_hands,
    blocker_or_next,
    difference,
    lightest_hand,
    nothing,
    one_point,
    others,
    others_to_nearest_five,
)
from boneyard.games.chain import house_rules as house
from boneyard.games.chain.feats import Feats
from boneyard.games.chain.rules import ChainRules, Counting

CLASSIC = ChainRules(
    name="classic",
    title=phrase("Dominoes"),
    summary=phrase("The bulletin-board classic, with a Hi-Score."),
    highest=6,
    hand_sizes=((2, 7),),
    drawing=UntilOneFits(frozen=2),
    going_out=GoingOut(others),
    block=Block(difference),
    counting=Counting((5, 10), held=True),
    opening_bonus=25,
    has_hi_score=True,
    is_classic=True,
    house_rules=(house.BLOCKED_OR_TIED,),
)

BLOCK = ChainRules(
    name="block",
    title=phrase("Block"),
    summary=phrase("No drawing: play what you were dealt."),
    highest=6,
    hand_sizes=((2, 7), (3, 5), (4, 5)),
    drawing=NoDrawing(),
    going_out=GoingOut(others),
    block=Block(difference),
    target=100,
    next_leader=winner_leads,
    house_rules=(BLOCKED, house.HAND, house.TEAMS),
)

DRAW = replace(
    BLOCK,
    name="draw",
    title=phrase("Draw"),
    summary=phrase("Stuck? Draw until a bone fits."),
    drawing=UntilOneFits(),
    house_rules=(*BLOCK.house_rules, house.DRAWING),
)

MUGGINS = replace(
    DRAW,
    name="muggins",
    title=phrase("Muggins"),
    summary=phrase("Score when the ends add up to fives."),
    going_out=GoingOut(others_to_nearest_five),
    block=Block(others_to_nearest_five),
    counting=Counting(range(5, 1000, 5), double_halves=2),
    target=150,
)

FIVES = replace(
    MUGGINS,
    name="fives",
    title=phrase("All Fives"),
    summary=phrase("Score when up to four ends add up to fives."),
    arms=4,
)

PARTNERS = replace(
    BLOCK,
    name="partners",
    title=phrase("Partners"),
    summary=phrase("Two teams of two, and every bone dealt."),
    players=4,
    teams=2,
    hand_sizes=((4, 7),),
    block=Block(others),
    next_leader=lead_moves_on,
    house_rules=(BLOCKED, house.SCORING, house.REDEAL),
)

CUBAN = replace(
    PARTNERS,
    name="cuban",
    title=phrase("Cuban"),
    summary=phrase("Partners with double nines, and 15 bones asleep."),
    highest=9,
    hand_sizes=((4, 10),),
    is_anticlockwise=True,
    block=Block(others, lightest_hand),
    calls=(phrase("¡Me pegué!"), phrase("¡Se trancó!")),
    next_leader=winner_leads,
)

DOMINICAN = replace(
    CUBAN,
    name="dominican",
    title=phrase("Dominican"),
    summary=phrase("Partners to 200, with capicúa and pase corrido."),
    highest=6,
    hand_sizes=((4, 7),),
    going_out=GoingOut(all_hands),
    block=Block(all_hands, blocker_or_next),
    feats=Feats(first_pass=(50, 25), all_passed=25, out_on_both_ends=(Why.CAPICUA, 25)),
    calls=(phrase("¡Dominó!"), phrase("¡Tranque!")),
    target=200,
    house_rules=(BLOCKED, house.BONUSES, house.REDEAL),
)

JAMAICAN = replace(
    DOMINICAN,
    name="jamaican",
    title=phrase("Jamaican"),
    summary=phrase("Partners to six-love: one loss wipes the score."),
    going_out=GoingOut(one_point),
    block=Block(one_point, lightest_hand),
    feats=Feats(),
    calls=(phrase("Domino!"), phrase("Game blocked!")),
    target=6,
    has_set_lengths=True,
    goal=SIX_LOVE,
    next_leader=winner_leads_unless_wiped,
    house_rules=(BLOCKED, house.LOVE, house.REDEAL),
)

BRAZILIAN = replace(
    DOMINICAN,
    name="brazilian",
    title=phrase("Brazilian"),
    summary=phrase("Partners to six, with more for a lá-e-lô."),
    going_out=GoingOut(nothing),
    block=Block(one_point, lightest_hand),
    feats=Feats(
        out=(Why.BATIDA, 1),
        out_on_a_double=(Why.CARROCA, 2),
        out_on_both_ends=(Why.LA_E_LO, 3),
        out_on_a_double_at_both_ends=(Why.CRUZADA, 4),
    ),
    calls=(phrase("Bati!"), phrase("Jogo fechado!")),
    target=6,
    house_rules=(BLOCKED, house.REDEAL),
)

VARIANTS = (CLASSIC, BLOCK, DRAW, MUGGINS, FIVES, PARTNERS, CUBAN, DOMINICAN, JAMAICAN, BRAZILIAN)
