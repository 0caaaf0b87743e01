# Run natively by test_same_engine.py, and also appended to the page's main module.

import json

import boneyard


def replay(record):
    """The legal moves before each move, the outcome, and what seeded bots would have played."""
    head, moves = record.split("moves:")
    game, legal, choices = boneyard.read_record(head), [], []
    for move in moves.split():
        legal.append([str(option) for option in game.legal_moves()])
        view = game.view(game.turn)
        choices += [str(boneyard.bot(level, seed=7).choose(view)) for level in ("easy", "medium")]
        game.play(move)
    outcome = {name: getattr(game.outcome, name) for name in ("reason", "winner", "points")}
    return json.dumps({"legal": legal, "outcome": outcome, "choices": choices})


def expert_move(record):
    game = boneyard.read_record(record)
    return str(boneyard.bot("expert", seed=7).choose(game.view(game.turn)))


async def start():
    import js  # noqa: PLC0415 - only the page has these
    from pyodide.ffi import create_proxy  # noqa: PLC0415

    js.replay, js.expert_move = create_proxy(replay), create_proxy(expert_move)
