"""Each day's deal. All of it is SHA-256, since `random` may change between Pythons."""

from collections.abc import Generator
from datetime import date
from hashlib import sha256

from boneyard import bots
from boneyard.core.match import hi_score_change
from boneyard.core.round import AnyRound, Round
from boneyard.core.rules import AnyRules
from boneyard.core.tiles import spell
from boneyard_web.daily.attempts import Ending
from boneyard_web.daily.seeds import SEEDS
from boneyard_web.daily.week import WEEK, game_of
from boneyard_web.play.contest import slug, verdict_for, winners_alone

SEAT = 0


def seed_of(day: date) -> int:
    seeds = SEEDS[WEEK[day.weekday()]].split()
    return int(seeds[day.toordinal() // len(WEEK) % len(seeds)])


def dealt(rules: AnyRules, seed: int) -> AnyRound:
    def place(tile: tuple[int, ...]) -> bytes:
        return sha256(f"daily {slug(rules)} {seed} {spell(tile)}".encode()).digest()

    return Round.dealt(rules, sorted(rules.tiles, key=place))


def deal_of(day: date) -> AnyRound:
    return dealt(game_of(day), seed_of(day))


def ending_of(played: AnyRound) -> Ending | None:
    if (outcome := played.outcome) is None:
        return None
    rules, (own, theirs, *_partners) = played.rules, outcome.points
    if rules.has_hi_score:
        margin = hi_score_change(played, SEAT) or 0
    elif rules.target:
        margin = (own - theirs) * rules.goal.sign
    else:
        margin = len(played.hands[1]) - len(played.hands[SEAT])
    return Ending(verdict_for(SEAT, winners_alone(played)), margin)


def played_by_experts(played: AnyRound, seed: int) -> Generator[None, None, AnyRound]:
    """Play the round out with the expert in every seat, yielding after each piece of work."""
    while played.turn is not None:
        for move in bots.think(bots.Bot("expert", seed), played.view(played.turn)):  # noqa: B007
            yield None
        played = played.after(move)
    return played
