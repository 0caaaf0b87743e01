"""Each lesson's deal, its moves, and what is said before each of the player's.

{name} is the seat after the player's, and {partner} the one opposite.
"""

from dataclasses import replace
from typing import NamedTuple

from boneyard.core.phrases import Phrase, phrase
from boneyard.core.round import AnyRound, Round
from boneyard_web.play.contest import GAMES


class Lesson(NamedTuple):
    title: Phrase  # games that are alike share one
    game: str  # whose rules it is played by, and which it leads on to
    hands: tuple[str, ...]  # by seat, and shorter than the game's own. The player has the first
    stock: str  # what comes next in the deal
    leader: int | None
    moves: str
    words: tuple[Phrase, ...]  # for each of the player's moves, and then for the end

    def dealt(self) -> AnyRound:
        return set_deal(self.game, self.hands, self.stock, self.leader)


def set_deal(
    game: str, hands: tuple[str, ...], stock: str = "", leader: int | None = None
) -> AnyRound:
    """The tiles that are not named come last."""
    deal = [tuple(map(int, word.split("-"))) for word in " ".join([*hands, stock]).split()]
    players, size = len(hands), len(hands[0].split())
    rules = replace(GAMES[game].at_table(players), hand_sizes=((players, size),))
    return Round.dealt(rules, deal + [tile for tile in rules.tiles if tile not in deal], leader)


_BONES = phrase(
    "These tiles are bones, and their dots are pips. Like joins like: play 3-5 on a five."
)
_DOUBLE = phrase(
    "A bone with like halves, such as 5-5, is a double. Play at either end: put 2-6 on the six."
)
_DRAW = phrase("You have no 5 and no blank, which is a half with no pips. Press Draw.")
_FITS = phrase("That one fits, so you must play it: 0-1.")
_GO_OUT = phrase("The first to play every bone goes out, and wins. Play 3-4.")
_PIPS_LEFT = phrase("Going out scores the pips left in the other hand.")
_FIRST_BONES = Lesson(
    phrase("First bones"),
    "dominoes",
    ("3-5 2-6 1-4 3-4", "5-5 3-6 0-2 2-2"),
    "0-1 5-6 1-6",
    None,
    "5-5 5-3 3-6 6-2 2-0 draw 0-1 draw 5-6 1-4 draw 6-1 4-3",
    (
        _BONES,
        _DOUBLE,
        _DRAW,
        _FITS,
        phrase("Ends that add up to 5 or 10 earn a bonus, if you win. Play 1-4, for 6 + 4."),
        _GO_OUT,
        phrase("Going out scores the pips left in the other hand, and your bonuses."),
    ),
)
_THEY_DREW = phrase(
    "{Name} had to draw, and so had no 5 and no 1. That is worth remembering. Play 1-4."
)

_LEAD_TEN = phrase("You score when the ends add up to 5, 10, 15 and so on. Lead 5-5, for 10.")
_BOTH_HALVES = phrase(
    "A double at an end counts both halves: 10 + 6. Cover it with 4-5, for 6 + 4."
)
_NEAREST_FIVE = phrase("Going out adds the other hand’s pips, to the nearest 5.")


def _with_a_partner(game: str, scoring: Phrase) -> Lesson:
    return Lesson(
        phrase("With a partner"),
        game,
        ("1-3 4-6 3-6 0-0", "0-1 0-5 4-4 5-5", "6-6 2-6 2-3 5-6", "1-6 2-4 0-2 1-1"),
        "",
        None,
        "6-6 6-1 1-3 pass 6-2 2-4 4-6 pass 3-2 2-0 0-0 0-5 6-5",
        (
            phrase(
                "{partner} is your partner, and led sixes, so may have more. "
                "Leave them open: play 1-3."
            ),
            phrase("Nobody draws, and {name} passed on 6 and 3. Leave the same again: play 4-6."),
            phrase(
                "{partner} has one bone left. Keep the six open, and be rid of a double: play 0-0."
            ),
            scoring,
        ),
    )


_LOSERS_PIPS = phrase("When either partner goes out, both win, and score the other team’s pips.")

LESSONS = {
    "dominoes": _FIRST_BONES,
    "block": _FIRST_BONES._replace(
        game="block",
        hands=("3-5 2-6 2-4 3-4", "5-5 0-3 0-6 1-1"),
        stock="",
        moves="5-5 5-3 3-0 pass 0-6 6-2 pass 2-4 pass 4-3",
        words=(
            _BONES,
            phrase("You have no 5 and no blank, which is a half with no pips. Press Pass."),
            _DOUBLE,
            phrase(
                "Nobody draws, and {name} passed on 5 and 2. That is worth remembering. Play 2-4."
            ),
            _GO_OUT,
            _PIPS_LEFT,
        ),
    ),
    "draw": _FIRST_BONES._replace(
        game="draw", words=(_BONES, _DOUBLE, _DRAW, _FITS, _THEY_DREW, _GO_OUT, _PIPS_LEFT)
    ),
    "deltas": Lesson(
        phrase("Triangles"),
        "deltas",
        ("1-2-2 3-3-4", "0-0-0 2-2-5"),
        "1-2-3 2-3-3 0-4-4 0-5-5",
        None,
        "2-1-2@1,0 2-5-2@2,0 draw draw 3-3-2@0,1 draw 3-3-4@-1,1",
        (
            phrase(
                "Tiles meet edge to edge, and corners must match. Choose 1-2-2, then its place."
            ),
            phrase("Your 3-3-4 needs a free edge of 3 and 3, or of 3 and 4. Press Pick Tile."),
            phrase("A pick takes your whole turn. Now place 2-3-3, to make an edge of 3 and 3."),
            phrase("There is the edge that you needed. Place 3-3-4, your last tile."),
            phrase(
                "The first to place every tile wins. Use one tile to make a place for the next."
            ),
        ),
    ),
    "scored": Lesson(
        phrase("Triangles"),
        "scored",
        ("2-3-3 0-1-2", "3-3-5 1-2-5"),
        "2-2-3 1-2-3 0-2-2",
        None,
        "3-3-5@0,0 3-3-2@1,0 draw 2-2-3@1,-1 draw 3-1-2@0,-1 draw 2-2-0@2,-1 0-1-2@3,-1",
        (
            phrase(
                "Tiles meet edge to edge, and corners must match. Choose 2-3-3, then its place."
            ),
            phrase(
                "A tile scores its three numbers. Yours fits nowhere: press Draw, which costs 5."
            ),
            phrase("You may draw up to three times in a turn, and still play. Place 1-2-3, for 6."),
            phrase("Now your last tile fits. Place 0-1-2, to go out."),
            phrase("Going out adds 25, and the numbers left in the other hand."),
        ),
    ),
    "fives": Lesson(
        phrase("Counting fives"),
        "fives",
        ("5-5 4-5 3-5 1-5", "5-6 1-4 2-6 0-4"),
        "",
        0,
        "5-5 5-6 5-4 4-1 5-3 6-2 1-5",
        (
            _LEAD_TEN,
            _BOTH_HALVES,
            phrase(
                "In All Fives the first double now opens two more arms. Play 3-5, for 6 + 1 + 3."
            ),
            phrase("Your 1-5 fits in two places. Put it on the 1, for 2 + 5 + 3."),
            _NEAREST_FIVE,
        ),
    ),
    "muggins": Lesson(
        phrase("Counting fives"),
        "muggins",
        ("5-5 4-5 3-6", "5-6 2-4 2-6"),
        "",
        0,
        "5-5 5-6 5-4 4-2 6-3",
        (
            _LEAD_TEN,
            _BOTH_HALVES,
            phrase("The ends make 8, which scores nothing. Play 3-6, for 3 + 2."),
            _NEAREST_FIVE,
        ),
    ),
    "partners": _with_a_partner("partners", _LOSERS_PIPS),
    "cuban": _with_a_partner("cuban", _LOSERS_PIPS),
    "dominican": _with_a_partner(
        "dominican",
        phrase(
            "The team that goes out scores the pips in all four hands. "
            "{partner}’s last bone matched two different ends: a capicúa, which adds 25."
        ),
    ),
    "jamaican": _with_a_partner(
        "jamaican",
        phrase(
            "The team that goes out scores 1, whatever the pips. "
            "Win six rounds while the other team wins none: that is six-love."
        ),
    ),
    "brazilian": _with_a_partner(
        "brazilian",
        phrase(
            "The team that goes out scores 1, or more for a special bone. "
            "{partner}’s last matched two different ends: a lá-e-lô, which scores 3."
        ),
    ),
    "trains": Lesson(
        phrase("Trains"),
        "train",
        ("5-12 3-12 9-12 5-5 5-8", "3-7 0-1 0-2 1-2 9-10"),
        "0-4",
        0,
        "12-5@0 draw pass 12-3@1 3-7@1 12-9@M 9-10@M 5-5@0 5-8@0",
        (
            phrase("Every train starts from the engine, 12-12. Choose 5-12, then your own train."),
            phrase(
                "{Name} could not play, so that train is marked and open to you. Put 3-12 on it."
            ),
            phrase("Anyone may add to the Mexican train. Start it with 9-12."),
            phrase("After a double you go again. Put 5-5 on your train."),
            phrase("A double must be covered before anything else. Play 5-8."),
            phrase("Pips left in a hand count against it, and the lowest total wins."),
        ),
    ),
    "chicken": Lesson(
        phrase("Feet"),
        "chicken",
        ("5-9 2-9 5-5 3-5 3-8", "1-9 7-9 5-6 4-5 0-0"),
        "",
        0,
        "9-5 9-1 9-2 9-7 5-5 5-6 5-3 5-4 3-8",
        (
            phrase("The engine, 9-9, needs a bone on each of its four sides. Play 5-9."),
            phrase("Nothing else may be played until all four are there. Play 2-9."),
            phrase("Now any end is open. A double calls for a chicken foot: play 5-5."),
            phrase("The next three bones must all join that double, as its toes. Play 3-5."),
            phrase("The foot is filled, and each toe is a new end. Go out with 3-8."),
            phrase("Pips left in a hand count against it, and the double blank counts 50."),
        ),
    ),
}
