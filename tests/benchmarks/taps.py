"""How many of a player's actions are draws and passes that leave no choice.

.venv/bin/python -m tests.benchmarks.taps

Both sides lay a random tile whenever one fits, so the games are the same on every run.
"""

from collections import Counter
from unittest.mock import patch

from boneyard_web.play.snapshot import is_without_choice
from tests.ui.player import make, sit
from tests.ui.positions import random_play, seated
from tests.ui.tree import click, find_all

ROUNDS = 100


def count(game, seed, answer, **options):
    """The player's actions in one round. To answer the offer is one."""
    start, *_, end = random_play(game, seed)
    counts = Counter()
    with patch("boneyard.bots.think", lambda _, view: iter([end.moves[len(view.steps)]])):
        app = sit(seated(start), **options)
        while app.screen.turn != "over":
            if answer and find_all(app, "div.offer"):
                click(app, answer)
                counts["actions"] += 1
            elif app.screen.turn == "player":
                view = app.screen.state.view
                counts.update(actions=1, forced=is_without_choice(view.legal_moves))
                make(app, end.moves[len(view.steps)])
            else:
                app.host.step()
    return counts


def main():
    print("game | player | actions a round | of them forced | most forced")
    players = {
        "by hand": (None, {}),
        "accepts the offer, in their first game": ("Yes", {}),
        "after that": (None, {"auto_draw": True}),
    }
    for game in "dominoes", "deltas":
        for name, (answer, options) in players.items():
            rounds = [count(game, seed, answer, **options) for seed in range(ROUNDS)]
            total, most = sum(rounds, Counter()), max(each["forced"] for each in rounds)
            means = (f"{total[what] / ROUNDS:.1f}" for what in ("actions", "forced"))
            print(game, name, *means, most, sep=" | ", flush=True)


if __name__ == "__main__":
    main()
