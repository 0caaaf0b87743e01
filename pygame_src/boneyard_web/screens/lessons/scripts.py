"""Each lesson's deal, its moves, and what is said before each of the player's."""

from dataclasses import replace
from typing import NamedTuple

from boneyard.core.phrases import Phrase, phrase
from boneyard.core.round import AnyRound, Round
from boneyard_web.play.contest import GAMES


class Lesson(NamedTuple):
    title: Phrase
    games: Phrase  # that it is for
    game: str
    hands: tuple[str, ...]  # by seat, and shorter than the game's own. The player has the first
    stock: str  # what comes next in the deal
    leader: int | None
    moves: str
    words: tuple[Phrase, ...]  # for each of the player's moves, and then for the end
    next_game: str  # to go on to

    def dealt(self) -> AnyRound:
        listed = " ".join([*self.hands, self.stock]).split()
        deal = [tuple(map(int, word.split("-"))) for word in listed]
        players, size = len(self.hands), len(self.hands[0].split())
        rules = replace(GAMES[self.game].at_table(players), hand_sizes=((players, size),))
        return Round.dealt(rules, deal + [t for t in rules.tiles if t not in deal], self.leader)


LESSONS = {
    "dominoes": Lesson(
        phrase("First bones"),
        phrase("Dominoes, Block and Draw"),
        "draw",
        ("3-5 2-6 1-4 3-4", "5-5 3-6 0-2 2-2"),
        "0-1 5-6 1-6",
        1,
        "5-5 5-3 3-6 6-2 2-0 draw 0-1 draw 5-6 1-4 draw 6-1 4-3",
        (
            phrase("Be first to play all your bones. Like joins like, so play 3-5 on a five."),
            phrase("You may play at either end. They are now 5 and 6: play 2-6."),
            phrase("You have no 5 and no blank. When nothing fits, press Draw."),
            phrase("That one fits, so you must play it: 0-1."),
            phrase(
                "Sol had to draw, so Sol had no 5 and no 1. That is worth remembering. Play 1-4."
            ),
            phrase("Play your last bone, 3-4, to go out."),
            phrase("Going out scores the pips left in the other hand."),
        ),
        "dominoes",
    ),
    "deltas": Lesson(
        phrase("Triangles"),
        phrase("Delta-Ominos and scored triangles"),
        "deltas",
        ("1-2-2 3-3-4", "0-0-0 2-2-5"),
        "1-2-3 2-3-3 0-4-4 0-5-5",
        None,
        "2-1-2@1,0 2-5-2@2,0 draw draw 3-3-2@0,1 draw 3-3-4@-1,1",
        (
            phrase(
                "Tiles meet edge to edge, and corners must match. Choose 1-2-2, then its place."
            ),
            phrase("Your 3-3-4 needs an edge of two threes, and there is none. Press Pick Tile."),
            phrase("A pick takes your whole turn. Now place 2-3-3, to make that edge yourself."),
            phrase("There is the edge that you needed. Place 3-3-4, your last tile."),
            phrase("The first to place every tile wins. Plan places for your own."),
        ),
        "deltas",
    ),
    "fives": Lesson(
        phrase("Counting fives"),
        phrase("Muggins and All Fives"),
        "fives",
        ("5-5 4-5 3-5 1-5", "5-6 1-4 2-6 0-1"),
        "",
        0,
        "5-5 5-6 5-4 4-1 5-3 6-2 1-5",
        (
            phrase("You score when the ends add up to 5, 10, 15 and so on. Lead 5-5, for 10."),
            phrase("A double at an end counts both halves: 10 + 6. Cover it with 4-5, for 6 + 4."),
            phrase(
                "In All Fives the first double now opens two more arms. Play 3-5, for 6 + 1 + 3."
            ),
            phrase("Your 1-5 fits in two places. Put it on the 1, for 2 + 5 + 3."),
            phrase("Going out adds the other hand’s pips, to the nearest 5."),
        ),
        "fives",
    ),
    "partners": Lesson(
        phrase("With a partner"),
        phrase("Partners, Cuban, Dominican, Jamaican and Brazilian"),
        "partners",
        ("1-3 4-6 3-6 0-0", "0-1 0-2 4-4 5-5", "6-6 2-6 3-5 5-6", "1-6 2-4 0-5 1-1"),
        "",
        2,
        "6-6 6-1 1-3 pass 6-2 2-4 4-6 pass 3-5 5-0 0-0 0-1 6-5",
        (
            phrase(
                "Luna is your partner, and led sixes, so may have more. Leave them open: play 1-3."
            ),
            phrase("Nobody draws, and Sol passed on 6 and 3. Leave the same again: play 4-6."),
            phrase("Luna has one bone left. Keep the six open, and be rid of a double: play 0-0."),
            phrase("When either partner goes out, both win, and score the other team’s pips."),
        ),
        "partners",
    ),
    "trains": Lesson(
        phrase("Trains"),
        phrase("Mexican Train"),
        "train",
        ("5-12 3-12 9-12 5-5 5-8", "3-7 0-1 0-2 1-2 9-10"),
        "0-4",
        0,
        "12-5@0 draw pass 12-3@1 3-7@1 12-9@M 9-10@M 5-5@0 5-8@0",
        (
            phrase("Every train starts from the engine, 12. Choose 5-12, then your own train."),
            phrase("Sol could not play, so that train is marked and open to you. Put 3-12 on it."),
            phrase("The Mexican train is always open, and saves your own run. Start it with 9-12."),
            phrase("After a double you go again. Put 5-5 on your train."),
            phrase("A double must be covered before anything else. Play 5-8."),
            phrase("Pips left in a hand count against it, and the lowest total wins."),
        ),
        "train",
    ),
}
