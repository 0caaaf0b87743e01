"""Does the rating find a player's strength? `rating.py finds [PLAYERS]`, `real GAME MATCHES`.

`finds` draws results from the logistic curve, for players whose strength is known.
`real` has medium play easy, at the usual table and at others. From the first, the rating says how
often it should win at the rest, which tests how partners, sides and lengths are weighed.
"""

import sys
from collections.abc import Iterator
from math import log10
from random import Random
from statistics import fmean, median

from boneyard.bots import Bot
from boneyard.core.deals import shuffled
from boneyard.core.levels import LEVELS
from boneyard.core.match import Match
from boneyard.core.round import Round
from boneyard.rating import Encounter, Rating
from boneyard_web.play import ladder
from boneyard_web.play.contest import GAMES, Conditions, Result
from boneyard_web.play.rated import edge_in
from boneyard_web.storage.climb import Climb

MARKS = (1, 5, 10, 20, 40, 80, 160)
TABLES = {"two players": ("fives", 2), "four players": ("fives", 4), "partners": ("partners", 4)}


def career(true: float, game: str, seats: int, source: Random) -> Iterator[Rating]:
    """After each match, against whichever level is nearest to their rating."""
    rules, climb = GAMES[game].at_table(seats), Climb()
    size, edge = seats // rules.sides, edge_in(game, rules.target, rules.sides)
    while True:
        now = climb.rating.value
        met = min(LEVELS, key=lambda each: abs(ladder.strength(game, each) - now))
        odds = 10 ** (edge * (true - ladder.strength(game, met)) / size / 400)
        is_won = source.random() < odds / (odds + rules.sides - 1)
        table = Conditions(((met,) * size,) * (rules.sides - 1), (met,) * (size - 1), rules.target)
        result = Result("", game, met, "won" if is_won else "lost", 0, None, table)
        climb = climb.after(result, "")
        yield climb.rating


def careers(game: str, seats: int, players: int, matches: int) -> list[tuple[float, list[Rating]]]:
    """Their strengths are spread evenly from 1200 to 1800."""
    source, found = Random(1), []
    for n in range(players):
        true = 1200 + 600 * (n + 0.5) / players
        ratings = career(true, game, seats, source)
        found.append((true, [next(ratings) for _ in range(matches)]))
    return found


def finds(players: int) -> None:
    print("The median error after so many matches:", *MARKS)
    for name, (game, seats) in TABLES.items():
        found = careers(game, seats, players, MARKS[-1])
        errors = [median(abs(r[n - 1].value - true) for true, r in found) for n in MARKS]
        settled = median(1 + sum(each.is_provisional for each in r) for _true, r in found)
        last = [(r[-1].value - true, r[-1].deviation) for true, r in found]
        print(f"{name}:", *(f"{error:.0f}" for error in errors), end="; ")
        print(f"settled by match {settled:.0f}; at the end, the mean error is", end=" ")
        print(f"{fmean(error for error, _ in last):+.0f}, and", end=" ")
        print(f"{fmean(abs(e) < 2 * doubt for e, doubt in last):.0%} are within two deviations")


def share(game: str, levels: list[str], target: int | None, matches: int) -> float:
    """Of the wins, for the first of those levels, which sits in each seat by turns."""
    rules, source, shares = GAMES[game].at_table(len(levels)), Random(1), []
    for n in range(matches):
        seat = n % len(levels)
        bots = [Bot(levels[other - seat], source.getrandbits(32)) for other in range(len(levels))]
        match = Match(Round.dealt(rules, shuffled(rules, source.getrandbits(64))), target)
        while not match.is_over:
            if (turn := match.round.turn) is None:
                match = match.next_round(shuffled(match.next_rules, source.getrandbits(64)))
            else:
                played = match.round
                match = match.at(played.after(bots[turn].choose(played.view(turn))))
        winners = match.winners or range(rules.sides)
        shares.append((rules.side(seat) in winners) / len(winners))
    return fmean(shares)


def real(game: str, matches: int) -> None:
    rules = GAMES[game]
    size, target = rules.players // rules.sides, rules.target
    usual = ["medium", "easy"] * size
    won = share(game, usual, target, matches)
    gap = 400 * log10(won / (1 - won))
    print(f"At the usual table medium wins {won:.0%}, which is {gap:.0f} points above easy.")
    tables = [(usual, length) for length in rules.lengths if length != target]
    crowds = (seats for seats in (3, 4, 8) if seats in rules.player_counts)
    tables += [(["medium", *["easy"] * (seats - 1)], target) for seats in crowds]
    for levels, length in tables:
        sides = rules.at_table(len(levels)).sides
        own, *rivals = (
            [gap * (each == "medium") for each in levels[n::sides]] for n in range(sides)
        )
        expected = Encounter.at_table(rivals, own[1:], 0, edge_in(game, length, sides)).chance(gap)
        won = share(game, levels, length, matches)
        print(f"{' '.join(levels)}, to {length}: expected {expected:.0%}, won {won:.0%}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["finds", *players]:
            finds(int(players[0]) if players else 1000)
        case ["real", game, matches]:
            real(game, int(matches))
        case _:
            sys.exit(__doc__)
